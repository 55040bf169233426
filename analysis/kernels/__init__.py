"""The base that all compiled code uses: records, seeds, hand shapes, rankings and betting rules.

A kernel is a function that Numba compiles, and whose machine code is cached on disk (see
`compiler`). Kernels take numbers, arrays and flat records, and do no I/O. Sets of cards and of
seats are bit masks, and every random number is a function of a seed. Kernels check neither array
bounds nor the legality of an action, so their callers must.
"""

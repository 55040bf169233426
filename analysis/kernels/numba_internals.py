"""The private parts of Numba that the kernels use. No other file may import them.

A release of Numba may move or change any of these without notice. After an upgrade,
tests/analysis/kernels/test_numba_internals.py says which of them has gone.
"""

from numba.core.caching import FunctionCache
from numba.core.cgutils import get_or_insert_function
from numba.core.serialize import dumps
from numba.cpython.unsafe.numbers import trailing_zeros

__all__ = ["FunctionCache", "dumps", "get_or_insert_function", "trailing_zeros"]

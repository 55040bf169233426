"""Reads and writes hands in PokerStars' layout, which other rooms and converters copy.

The reader makes one pass over a hand's English lines, and rejects the hand at an unknown line that
may have moved chips. The writer makes the demo's cash hands.
"""

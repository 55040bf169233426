"""A hand's shape: its ranks, and which of its cards share a suit.

No ranking cares which suit is which, so tables are indexed by shape. That turns 2,598,960
five-card hands into some 300,000 rows. Holds of fewer cards have shapes in the same numbering.
"""

from functools import cache
from itertools import product
from math import comb

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.numba_internals import trailing_zeros

MAX_CARDS = 5


def _number_suit_patterns() -> NDArray[np.int64]:
    """For each number of cards, map their suits (as base-4 digits) to a pattern number."""
    patterns = np.zeros((MAX_CARDS + 1, 4**MAX_CARDS), np.int64)
    for size in range(MAX_CARDS + 1):
        numbers: dict[tuple[int, ...], int] = {}
        for digits, suits in enumerate(product(range(4), repeat=size)):
            pattern = tuple(suits.index(suit) for suit in suits)
            patterns[size, digits] = numbers.setdefault(pattern, len(numbers))
    return patterns


_PATTERN = _number_suit_patterns()
_PATTERNS = _PATTERN.max(axis=1) + 1
# The combinatorial number system, for ranks in rising order that may repeat.
_RANK_STEP = np.array([[comb(rank + at, at + 1) for rank in range(13)] for at in range(MAX_CARDS)])
_FIRST = np.cumsum([0] + [comb(12 + size, size) * _PATTERNS[size] for size in range(MAX_CARDS + 1)])

SHAPES = int(_FIRST[-1])
HOLD_SHAPES = int(_FIRST[-2])


@kernel
def shape_of(cards: int) -> int:
    size = ranks = suits = 0
    while cards:
        card = trailing_zeros(cards)
        cards &= cards - 1
        ranks += _RANK_STEP[size, card >> 2]
        suits = suits * 4 + (card & 3)
        size += 1
    return int(_FIRST[size] + ranks * _PATTERNS[size] + _PATTERN[size, suits])


@kernel
def lowest_bit(bits: int) -> int:
    return int(trailing_zeros(bits))


@kernel
def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@kernel
def pick(cards: int, positions: int) -> int:
    """The cards at the given positions, counting from the lowest card as bit 0."""
    picked = 0
    while positions:
        picked |= cards & -cards & -(positions & 1)
        cards &= cards - 1
        positions >>= 1
    return picked


@kernel
def _fill_shapes(hands: NDArray[np.int64], positions: int, shapes: NDArray[np.int32]) -> None:
    for at in range(len(hands)):
        shapes[at] = shape_of(pick(hands[at], positions))


def shapes_of(hands: NDArray[np.int64], positions: int = 2**MAX_CARDS - 1) -> NDArray[np.int32]:
    """The shape of each hand, or of the part of it at `positions`."""
    shapes = np.empty(len(hands), np.int32)
    _fill_shapes(hands, positions, shapes)
    return shapes


@cache
def all_hands(size: int) -> NDArray[np.int64]:
    """All hands of that many cards, in rising order."""
    hands = np.zeros(1, np.int64)
    for held in range(size):
        hands = np.concatenate([hands[: comb(top, held)] | 1 << top for top in range(52)])
    hands.flags.writeable = False
    return hands


def all_catches(size: int, seen: int) -> NDArray[np.int64]:
    """Every way to draw that many cards from those not `seen`."""
    catches: NDArray[np.int64] = all_hands(size)[all_hands(size) & seen == 0]
    return catches

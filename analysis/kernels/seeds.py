"""Randomness without state: every number is a function of a seed and a key.

Two play-outs with one seed therefore deal each seat the same cards and use the same random numbers,
whatever was chosen before, and their difference is far less noisy than either one.
"""

import numpy as np

from analysis.kernels.compiler import kernel


@kernel
def branch(seed: int, key: int) -> int:
    """Returns a new 63-bit seed, made by the SplitMix64 mixing function."""
    bits = np.uint64(seed) + np.uint64(key + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@kernel
def below(seed: int, limit: int) -> int:
    """A whole number from 0 to limit - 1, for limits under 2**31."""
    return ((seed >> 31) * limit) >> 32


@kernel
def fraction(seed: int) -> float:
    return (seed >> 10) / (1 << 53)


@kernel
def random_cards(count: int, dead: int, seed: int) -> int:
    """Returns `count` random cards from outside `dead`, which must leave enough of them."""
    cards = 0
    attempt = 0
    while count > 0:
        card = 1 << below(branch(seed, attempt), 52)
        attempt += 1
        if not card & (dead | cards):
            cards |= card
            count -= 1
    return cards

"""How the cards that a player has seen shift the opponent's range, and each player's draws."""

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Singles
from analysis.kernels.seeds import branch, random_cards
from analysis.kernels.shapes import count_bits, lowest_bit, shape_of
from analysis.strategy.lookahead.clustering import RANKS, SUITS
from analysis.strategy.lookahead.passes import CLASSES

# A class stands for many hands, so none is ever quite ruled out.
_LEAST_CLEAR = 1e-4
# Draws of one or two cards are counted. Larger ones are sampled this many times.
_SAMPLED_DRAWS = 3_000


@kernel
def clear_of(avoids: Singles, dead: int) -> Singles:
    """By round and class: the chance that a hand has none of the dead cards."""
    rounds, classes = avoids.shape[0], avoids.shape[3]
    clear = np.ones((rounds, classes), np.float32)
    for rank in range(RANKS):
        seen = count_bits(dead >> SUITS * rank & 15)
        if seen:
            for round_ in range(rounds):
                for label in range(classes):
                    clear[round_, label] *= max(avoids[round_, rank, seen, label], _LEAST_CLEAR)
    return clear


@kernel
def bunched(avoids: Singles, left: Singles) -> Singles:
    """As `clear_of`, up to a factor, for a deck in which each rank is left with those chances.

    Players fold bad cards, so those who stay hold and catch good ones more often.
    """
    rounds, classes = avoids.shape[0], avoids.shape[3]
    weights, powers = np.log(left / left.mean()), np.zeros((rounds, classes), np.float32)
    for round_ in range(rounds):
        for rank in range(RANKS):
            for label in range(classes):
                powers[round_, label] += (
                    SUITS * (1 - avoids[round_, rank, 1, label]) * weights[rank]
                )
    return np.exp(powers)


@kernel
def catches(
    of_shape: NDArray[np.uint8], round_: int, hold: int, count: int, dead: int, in_deck: Singles
) -> Singles:
    """The chance of each class after drawing to `hold`. `in_deck` weighs the cards by rank."""
    chances = np.zeros(CLASSES)
    unseen = ~dead & ((1 << 52) - 1)
    if count == 0:
        chances[of_shape[shape_of(hold), round_ + 1]] = 1
    for first in range(52 * (0 < count <= 2)):
        for second in range(first if count == 1 else 0, first + (count == 1)):
            caught = 1 << first | 1 << second
            if caught & unseen == caught:
                weight = in_deck[first >> 2] * (in_deck[second >> 2] if count == 2 else 1)
                chances[of_shape[shape_of(hold | caught), round_ + 1]] += weight
    for attempt in range(_SAMPLED_DRAWS * (count > 2)):
        caught = left = random_cards(count, dead, branch(0, attempt))
        weight = 1.0
        while left:
            weight *= in_deck[lowest_bit(left) >> 2]
            left &= left - 1
        chances[of_shape[shape_of(hold | caught), round_ + 1]] += weight
    shares: Singles = (chances / chances.sum()).astype(np.float32)
    return shares


def ranks_held(avoids: Singles, round_: int, range_: Singles) -> Singles:
    """By rank: how many cards a hand of the range has, on average."""
    held: Singles = SUITS * (1 - avoids[round_, :, 1, : len(range_)] @ range_ / range_.sum())
    return held

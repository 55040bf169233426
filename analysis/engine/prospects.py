"""What a hand, and each hold of it, is worth in Omaha once the board is dealt out.

On the turn every river is counted. On the flop the cards to come are sampled, so that each unseen
card is the turn, the river and each replacement equally often, and all holds meet the same cards.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel, large_kernel
from analysis.kernels.omaha import NO_STANDING, RIVER, Standings, standing_of_pair, texture_of
from analysis.kernels.seeds import below, branch
from analysis.kernels.shapes import MAX_CARDS, count_bits, lowest_bit

# Indexed by the positions of the cards kept (a bit mask, as in `shapes.pick`), and by measure.
Prospects: TypeAlias = NDArray[np.float32]

# The measures: rough chances of winning the half against a usual hand, a strong one and a weak one.
USUAL, NUTS, ANY = MEASURES = range(3)
WHOLE_HAND = (1 << MAX_CARDS) - 1
# For each measure, this is the standing that wins one time in four.
_QUARTER = (170.0, 25.0, 600.0)
_MEASURES, _PARTS = len(MEASURES), 4096


@kernel
def new_prospects() -> Prospects:
    return np.zeros((WHOLE_HAND + 1, _MEASURES), np.float32)


@kernel
def chance_at(standing: float, measure: int) -> float:
    quarter = np.float32(_QUARTER[measure])
    root = quarter / (quarter + np.float32(standing))
    return root * root  # type: ignore[return-value]


@kernel
def positions_of(hand: int, hold: int) -> int:
    positions = 0
    for at in range(MAX_CARDS):
        positions |= (hand & -hand & hold != 0) << at
        hand &= hand - 1
    return positions


@kernel
def _list_cards(cards: int, numbers: NDArray[np.int64]) -> int:
    count = 0
    while cards:
        numbers[count] = lowest_bit(cards)
        cards &= cards - 1
        count += 1
    return count


@large_kernel
def weigh_holds(
    standings: Standings, hand: int, board: int, seen: int, passes: int, prospects: Prospects
) -> None:
    """Fills `prospects` for every hold or, from the turn on, for the whole hand alone.

    On the flop it goes through the unseen cards `passes` times, in another order each time.
    """
    own, deck = np.empty(MAX_CARDS, np.int64), np.empty(2 * 52, np.int64)
    _list_cards(hand, own)
    unseen = _list_cards((1 << 52) - 1 & ~(hand | board | seen), deck)
    to_come = RIVER - count_bits(board)
    may_draw = to_come > 1
    draws, room = MAX_CARDS * may_draw, 48 * (passes if may_draw else 1)
    # Each array holds best standings, and its last axis is the sample. `kept` is for two kept
    # cards, by hold. `mixed` is for a kept card with a new one, by the kept card's position and the
    # number drawn. `fresh` is for two new cards, by the number drawn.
    kept = np.full((WHOLE_HAND + 1, room), NO_STANDING, np.int16)
    mixed = np.full((MAX_CARDS, MAX_CARDS + 1, room), NO_STANDING, np.int16)
    fresh = np.full((MAX_CARDS + 1, room), NO_STANDING, np.int16)
    sample = 0
    for pass_ in range(passes if may_draw else 1):
        for at in range(1, unseen if may_draw else 0):
            other = below(branch(hand ^ board << 5, 64 * pass_ + at), at + 1)
            deck[at], deck[other] = deck[other], deck[at]
        for at in range(unseen):
            deck[unseen + at] = deck[at]
        for first in range(unseen if to_come else 1):
            whole, new = board, first + to_come
            for at in range(first, new):
                whole |= 1 << deck[at]
            texture = texture_of(whole)
            for one in range(MAX_CARDS):
                for other in range(one):
                    found = standing_of_pair(standings, texture, own[one], own[other])
                    kept[1 << one | 1 << other, sample] = found
                best = NO_STANDING
                for at in range(draws - 1):
                    best = min(best, standing_of_pair(standings, texture, own[one], deck[new + at]))
                    mixed[one, at + 1, sample] = best
            best = NO_STANDING
            for at in range(1, draws):
                for other in range(at):
                    found = standing_of_pair(standings, texture, deck[new + at], deck[new + other])
                    best = min(best, found)
                fresh[at + 1, sample] = best
            sample += 1
    _take_means(kept, mixed, fresh, sample, may_draw, prospects)


@kernel
def _lower_to(standings: NDArray[np.int16], others: NDArray[np.int16]) -> None:
    for at in range(len(standings)):
        standings[at] = min(standings[at], others[at])


@kernel
def _take_means(
    kept: NDArray[np.int16], mixed: NDArray[np.int16], fresh: NDArray[np.int16], samples: int,
    may_draw: bool, prospects: Prospects,
) -> None:  # fmt: skip
    final = np.empty(kept.shape[1], np.int16)
    for hold in range(WHOLE_HAND + 1):
        count = MAX_CARDS - count_bits(hold)
        for at in range(len(final)):
            final[at] = fresh[count, at]
        for one in range(MAX_CARDS):
            if hold >> one & 1:
                _lower_to(kept[hold], kept[hold ^ 1 << one])
                if may_draw:
                    _lower_to(final, mixed[one, count])
        if may_draw or hold == WHOLE_HAND:
            _lower_to(final, kept[hold])
            for measure in range(_MEASURES):
                # Integers are used because their sum compiles to vector instructions.
                total = np.int32(0)
                for at in range(samples):
                    total += np.int32(chance_at(final[at], measure) * np.float32(_PARTS))
                prospects[hold, measure] = total / samples / _PARTS

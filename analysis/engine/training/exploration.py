"""Exploration: a copy ("fork") of a table takes another option, and meets the same cards.

The other seats' decisions are weighted so that the table and its fork together count as the
baseline's play. A non-standard ("odd") size counts as the play of someone who has no other size, so
that the replies to every size are learned against a sound range.
"""

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables
from analysis.engine.outputs import (
    pick_option,
    read_losses,
)
from analysis.engine.training.turns import NO_TURN, Seating, Settings, Tables, Turn
from analysis.kernels.compiler import kernel
from analysis.kernels.records import Records
from analysis.kernels.seeds import below, branch, fraction
from analysis.kernels.shapes import count_bits
from analysis.kernels.sizes import ODD_SIZE
from analysis.kernels.table import (
    FOLD,
    OPTIONS,
)

# An exploration is mostly of options that lose less than this, in the values' scale.
_NEAR_MISS, _ANY_MISS = 0.12, 0.04
AN_ODD_HOLD = -1
# An odd size is tried in proportion to its share plus this, since every hand must have a value.
_ANY_HAND = 0.15
# In the other seats' weights, an odd size counts for at most the first number, and any hand is
# taken to bet it as often as the second.
_ODD_SIZES_WEIGHT, _LEAST_ODD_SHARE = 0.7, 3e-4


@kernel
def choose_an_odd_hold(cards: CardTables, natural_draw: int, turn: Turn, seed: int) -> None:
    """Picks a humanly wrong hold: mostly of the natural size, and one card from the best."""
    count = natural_draw
    if count == 0 or fraction(branch(seed, 0)) < 0.4:
        count = 1 + below(branch(seed, 1), cards.hand_size - 1)
    hold = turn.holds[count]
    for swap in range(1 + (fraction(branch(seed, 2)) < 0.3)):
        leaves = one_of(hold, branch(seed, 3 + 2 * swap))
        hold ^= leaves | one_of(turn.holds[0] & ~hold, branch(seed, 4 + 2 * swap))
    turn.holds[count], turn.odd_hold = hold, count


@kernel
def one_of(cards: int, seed: int) -> int:
    for _ in range(below(seed, count_bits(cards))):
        cards &= cards - 1
    return cards & -cards


@kernel
def _exploration(turn: Turn, may_fold: bool, chances: NDArray[np.float32]) -> None:
    """Fills `chances`, favouring options that lose little and that the baseline seldom plays."""
    read_losses(turn.values, turn.legal, chances)
    total = 0.0
    for option in range(OPTIONS):
        is_open = turn.legal >> option & 1 and (turn.drawing or may_fold or option != FOLD)
        near = np.exp(max(-chances[option] / _NEAR_MISS, -20.0)) + _ANY_MISS
        chances[option] = near * (1.05 - turn.shares[option]) if is_open else 0
        total += chances[option]
    for option in range(OPTIONS):
        chances[option] /= total


@kernel
def weigh_for_others(seating: Seating, seat: int, weight: float) -> None:
    for other in range(len(seating.weight)):
        seating.weight[other] *= weight if other != seat else 1.0


@kernel
def _weight_of(turn: Turn, option: int, explored: float, deviations: float) -> float:
    """Returns the option's importance weight.

    That is its chance under the baseline with rare deviations, over the chance that the table or a
    fork takes it.
    """
    share = turn.shares[option]
    return float((share + (1 - share) * explored * deviations) / (share + (1 - share) * explored))


@kernel
def _fork(now: Tables, source: int, count: int, twin: int, option: int, weight: float) -> int:
    now.tables[count], now.seatings[count] = now.tables[source], now.seatings[source]
    fork = now.seatings[count]
    fork.last_turn, fork.twin, fork.explores = NO_TURN, twin, option
    weigh_for_others(fork, now.tables[count].turn, weight)
    return count + 1


@kernel
def fork_some(
    settings: Settings,
    now: Tables,
    active: NDArray[np.int64],
    turns: Records[Turn],
    first_turn: int,
    count: int,
) -> int:
    """Copies some tables to the places from `count`, to explore. Returns the new count."""
    chances = np.zeros(OPTIONS, np.float32)
    for at in range(len(active)):
        turn, seating = turns[at], now.seatings[active[at]]
        if not turn.is_baseline or count == len(now.tables):
            continue
        # A fold's value is known, unless there are prizes and the hand goes on.
        table = now.tables[active[at]]
        _exploration(turn, table.prizes[0] > 0 and count_bits(table.live) > 2, chances)
        seed, odd = branch(seating.seed, 1000 + first_turn + at), settings.odd_holds * turn.drawing
        chance = min(settings.exploration[turn.street] * np.sqrt(turn.weight), 0.8)
        option = pick_option(chances, fraction(branch(seed, 0)))
        option = AN_ODD_HOLD if fraction(branch(seed, 1)) < odd else option
        if fraction(seed) < chance and option != turn.taken:
            weight = settings.slips
            if option != AN_ODD_HOLD:
                weight = _weight_of(turn, option, chance * (1 - odd) * chances[option], weight)
            count = _fork(now, active[at], count, first_turn + at, option, weight)
        tried = _ANY_HAND + turn.sole_share
        often = settings.odd_sizes * tried * np.sqrt(min(seating.weight[turn.seat], 1.0))
        if turn.sizes[ODD_SIZE] and fraction(branch(seed, 2)) < often and count < len(now.tables):
            weight = _ODD_SIZES_WEIGHT * (turn.sole_share + _LEAST_ODD_SHARE) / tried
            count = _fork(now, active[at], count, first_turn + at, ODD_SIZE, weight)
        explored = chance * (1 - odd) * chances[turn.taken]
        weigh_for_others(seating, turn.seat, _weight_of(turn, turn.taken, explored, settings.slips))
    return count

"""The trainer's inner loop: play hands, and try every option at each decision on the way."""

import numpy as np
from numpy.typing import NDArray

from analysis.strategy.baseline import Baseline, bucket_of, deal, play_out, take
from analysis.strategy.chance import below, branch
from analysis.strategy.kernel import kernel
from analysis.strategy.situations import situation_of
from analysis.strategy.slips import choose_with_slips
from analysis.strategy.table import (
    CALL,
    DRAWING,
    FOLD,
    OPTIONS,
    OVER,
    RAISE,
    TABLE,
    Table,
    allowed,
    owed,
)

# In big bets, and enough to rule it out. Left free, self-play limps first in with its best hands
# to trap, which gains little and makes poor advice. A small blind who is not the button may limp.
_OPEN_LIMP_HANDICAP = 0.5


@kernel
def _result(baseline: Baseline, tables: Table, option: int, seed: int) -> float:
    """One play-out of an option at `tables[0]`, in big bets. `tables[1]` is scratch."""
    tables[1] = tables[0]
    take(baseline, tables[1], option, seed)
    return float(play_out(baseline, tables[1], tables[0].turn, seed) / tables[0].big_bet)


@kernel
def _try_options(baseline: Baseline, tables: Table, seed: int, gains: NDArray[np.float64]) -> None:
    """What each option gains over the plainest one: calling, or the natural draw."""
    table = tables[0]
    bucket = bucket_of(baseline, table)
    drawing = table.phase == DRAWING
    plain = int(baseline.natural_draw[table.street, bucket]) if drawing else CALL
    anchor = _result(baseline, tables, plain, seed)
    for option in range(OPTIONS):
        if drawing:
            playable = baseline.sensible[table.street, bucket, option] != 0
        else:
            playable = allowed(table, option) == option
        gains[option] = 0.0
        if playable and option != plain:
            gains[option] = _result(baseline, tables, option, seed) - anchor
    first_in = table.street == 0 and not drawing and not table.entered and owed(table) > 0
    if first_in and table.turn > table.big_blind_seat:
        gains[FOLD] += _OPEN_LIMP_HANDICAP
        gains[RAISE] += _OPEN_LIMP_HANDICAP


@kernel
def play_hands(
    baseline: Baseline,
    starts: Table,
    slips: NDArray[np.float64],
    parents: NDArray[np.int64],
    tallies: NDArray[np.float32],
    visits: NDArray[np.int64],
    hands: int,
    seed: int,
) -> None:
    """Add each option's result to `tallies[row, bucket]`, whose last entry counts the visits.

    A row's results also go to its parent and grandparent.
    """
    tables = np.zeros(2, TABLE)
    gains = np.zeros(OPTIONS)
    for hand in range(hands):
        hand_seed = branch(seed, hand)
        tables[0] = starts[below(branch(hand_seed, -20), len(starts))]
        table = tables[0]
        mood = slips[below(branch(hand_seed, -21), len(slips))]
        deal(baseline, table, hand_seed)
        step = 0
        while table.phase != OVER:
            step += 1
            _try_options(baseline, tables, branch(hand_seed, -30 - step), gains)
            situation, bucket = situation_of(table), bucket_of(baseline, table)
            visits[situation] += 1
            row = baseline.row[situation]
            while row >= 0:
                for option in range(OPTIONS):
                    tallies[row, bucket, option] += gains[option]
                tallies[row, bucket, OPTIONS] += 1
                row = parents[row]
            take(baseline, table, choose_with_slips(baseline, table, mood, hand_seed), hand_seed)

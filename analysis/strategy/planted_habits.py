"""The habits that can be planted in simulated players.

Where the baseline means one option, a player takes another at odds that depend on the stage and the
kind of hand. A single draw counts as the last of three.
"""

from collections.abc import Mapping

import numpy as np

from analysis.kernels.records import Record, array_field, new_record
from analysis.kernels.table import (
    CALL,
    DRAW_STAGES,
    FOLD,
    LATER_BET_STAGES,
    OPTIONS,
    RAISE,
    STAGES,
)

# Kinds of hand, as people tell them apart: made and strong; made but rough; one card short; further
# short; and busted, though standing pat or out of draws.
STRONG, ROUGH, SHORT_DRAW, LONG_DRAW, BUSTED = KINDS = range(5)
DRAWS = SHORT_DRAW, LONG_DRAW

# Added to a kind when there is a bet to call: many who bet a hand would not raise with it.
FACING = len(KINDS)


class PlantedHabit(Record):
    # The odds of a deviation, indexed by stage, kind of hand, option meant and option taken. All
    # sizes count as one RAISE.
    odds = array_field(np.float32, STAGES, 2 * FACING, OPTIONS, OPTIONS)


def planted_habit(
    deviations: Mapping[tuple[int, int, int], float], kinds: tuple[int, ...] = tuple(KINDS)
) -> PlantedHabit:
    """Returns a habit with these chances, keyed by (stage, meant, taken), whatever they cost."""
    planted = new_record(PlantedHabit)
    chances = np.zeros(planted.odds.shape)
    for (stage, meant, taken), chance in deviations.items():
        chances[stage, [*kinds, *(kind + FACING for kind in kinds)], meant, taken] = chance
    planted.odds[:] = chances / np.maximum(1 - chances.sum(axis=3, keepdims=True), 1e-12)
    return planted


SOUND = planted_habit({})
# This player never folds a draw after the first or the second draw.
CHASER = planted_habit({(stage, FOLD, CALL): 1.0 for stage in LATER_BET_STAGES[:-1]}, kinds=DRAWS)
# This player throws one card too many, one time in three.
OVER_DRAWER = planted_habit({(stage, n, n + 1): 1 / 3 for stage in DRAW_STAGES for n in (0, 1, 2)})
# This player calls with a third of the hands that should be folded before the first draw.
LOOSE = planted_habit({(0, FOLD, CALL): 1 / 3})
# This player misses most bets and raises after a draw.
PASSIVE = planted_habit({(stage, RAISE, CALL): 0.8 for stage in LATER_BET_STAGES})

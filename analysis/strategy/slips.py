"""How people stray from the baseline.

`slips[stage, meant, taken]` is the chance of taking one option where the baseline picks another.
Slips give every action some likelihood in a range, lead the trainer into spots that the baseline
alone would never reach, and are the habits of the simulated players.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.strategy.baseline import Baseline, choose, dice
from analysis.strategy.chance import branch, fraction
from analysis.strategy.kernel import kernel
from analysis.strategy.situations import STAGES, stage_of
from analysis.strategy.table import CALL, DRAWING, FOLD, OPTIONS, RAISE, Table, allowed

Slips: TypeAlias = NDArray[np.float64]


def slips_from(strays: dict[tuple[int, int, int], float]) -> Slips:
    """Slips with these chances by (stage, meant, taken), and otherwise true to the baseline."""
    slips = np.zeros((STAGES, OPTIONS, OPTIONS))
    for where, chance in strays.items():
        slips[where] = chance
    slips += np.eye(OPTIONS) * (1 - slips.sum(axis=2, keepdims=True))
    return slips


def human_slips(*, loose_entry: float = 0.04, limping: float = 0.08) -> Slips:
    """Mostly calls that should be folds or raises, and draws that are one card off."""
    strays: dict[tuple[int, int, int], float] = {}
    for stage in range(0, STAGES, 2):
        strays |= {
            (stage, FOLD, CALL): 0.05 if stage else loose_entry,
            (stage, RAISE, CALL): 0.08 if stage else limping,
            (stage, CALL, RAISE): 0.015,
            (stage, FOLD, RAISE): 0.005,
            (stage, CALL, FOLD): 0.01,
            (stage, RAISE, FOLD): 0.001,
        }
    for stage in range(1, STAGES, 2):
        for meant in range(OPTIONS):
            for taken in set(range(OPTIONS)) - {meant}:
                near = abs(taken - meant) == 1
                strays[stage, meant, taken] = (0.02 if taken else 0.008) if near else 0.001
    return slips_from(strays)


@kernel
def choose_with_slips(baseline: Baseline, table: Table, slips: Slips, seed: int) -> int:
    meant = choose(baseline, table, seed)
    roll = fraction(branch(dice(table, seed), -2))
    stage = stage_of(table)
    for taken in range(OPTIONS):
        roll -= slips[stage, meant, taken]
        if roll < 0:
            drawing = table.phase == DRAWING
            return int(min(taken, baseline.hand_size)) if drawing else allowed(table, taken)
    return meant

"""Simulated players: the baseline with a planted habit, or rules of thumb."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.table import CALL, DRAWING, FOLD, RAISE, allowed
from analysis.strategy.planted_habits import SOUND, planted_habit
from tests.benchmarks.rule_of_thumb import notes_for, rule_bet, rule_hold

DRAWS, LATER = (1, 3, 5), (2, 4, 6)
# By stage and the option meant: the option taken instead, and how often.
HABITS = {
    "chasing": {(stage, FOLD): (CALL, 1) for stage in LATER[:2]},
    "over-drawing": {(stage, n): (n + 1, 1 / 3) for stage in DRAWS for n in (0, 1, 2)},
    "under-drawing": {(stage, n): (n - 1, 1 / 3) for stage in DRAWS for n in (1, 2, 3)},
    # With the next best hold.
    "wrong-hold": {(stage, n): (n, 1 / 3) for stage in DRAWS for n in (1, 2, 3)},
    "loose-entry": {(0, FOLD): (CALL, 0.3)},
    "tight-entry": {(0, meant): (FOLD, 0.3) for meant in (CALL, RAISE)},
    "limping": {(0, RAISE): (CALL, 0.6)},
    "paying-off": {(6, FOLD): (CALL, 1)},
    "over-folding": {(stage, CALL): (FOLD, 0.3) for stage in LATER},
    "missed-value": {(stage, RAISE): (CALL, 0.6) for stage in LATER},
    "over-betting": {(stage, CALL): (RAISE, 0.3) for stage in LATER},
}
SOFT = {(0, FOLD): (CALL, 0.3), (0, RAISE): (CALL, 0.5)} | {
    (stage, meant): (CALL, 0.5) for stage in LATER for meant in (FOLD, RAISE)
}


class Player(NamedTuple):
    habit: str | None = None
    # Plays by rules of thumb, and has no other habit.
    by_rules: bool = False


def at_the_table(game, player):
    """The player as `SimulatedTable` takes one."""
    if player.by_rules:
        notes = notes_for(game)
        return lambda table, _: (
            rule_hold(notes, table)
            if table.phase == DRAWING
            else allowed(table, rule_bet(notes, table))
        )
    strays = HABITS[player.habit].items() if player.habit else ()
    chances = {(*meant, taken): chance for meant, (taken, chance) in strays}
    return planted_habit(chances) if chances else SOUND


def mean_and_error(values):
    """With the half-width of the 95% interval."""
    return float(np.mean(values)), float(1.96 * np.std(values) / len(values) ** 0.5)

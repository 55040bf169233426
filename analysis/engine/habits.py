"""Describes a style as named habits, such as limping, and how often a player shows each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.engine.styles import TENDENCIES
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.table import (
    CALL,
    DRAW_STAGES,
    FOLD,
    LATER_BET_STAGES,
    MAX_DRAWS,
    OPTIONS,
    RAISE,
)
from analysis.strategy.holds import Ints

Flags = NDArray[np.bool_]


class HabitSpots(NamedTuple):
    """The facts that say which habits can show at a decision. Each array is indexed by decision."""

    stage: Ints
    faces_a_bet: Flags
    # Whether the hand can stand pat, whether it is strong, and whether betting it is a bluff.
    is_made: Flags
    is_strong: Flags
    would_bluff: Flags
    natural_draw: Ints


class Habit(NamedTuple):
    where: Callable[[HabitSpots], Flags]
    # The habit is to take these options in place of the others.
    options: Sequence[int]
    # The options that it can replace, if not all the others.
    instead_of: Sequence[int] = ()


def _entry(spots: HabitSpots) -> Flags:
    return np.equal(spots.stage, 0)


def _later_bets(spots: HabitSpots) -> Flags:
    return np.isin(spots.stage, LATER_BET_STAGES)


def _facing(spots: HabitSpots) -> Flags:
    return _later_bets(spots) & spots.faces_a_bet


def _unopened(spots: HabitSpots) -> Flags:
    return _later_bets(spots) & ~spots.faces_a_bet


def _on_the_end(spots: HabitSpots) -> Flags:
    return np.equal(spots.stage, 2 * MAX_DRAWS)


def _short_draw(spots: HabitSpots) -> Flags:
    return ~spots.is_made & np.equal(spots.natural_draw, 1)


def _long_draw(spots: HabitSpots) -> Flags:
    return ~spots.is_made & (spots.natural_draw > 1)


def _rough(spots: HabitSpots) -> Flags:
    return spots.is_made & ~spots.is_strong


def _draws(spots: HabitSpots, *, made: bool) -> Flags:
    return np.isin(spots.stage, DRAW_STAGES) & np.equal(spots.is_made, made)


_GOING_ON, _NOT_RAISING = (CALL, RAISE), (FOLD, CALL)
_PAT, _DRAWING, _LONG_DRAWS = (0,), range(1, OPTIONS), range(2, OPTIONS)

HABITS = {
    "loose-entry": Habit(_entry, _GOING_ON),
    "tight-entry": Habit(_entry, [FOLD]),
    "limping": Habit(_entry, _NOT_RAISING),
    "light-raises": Habit(_entry, [RAISE]),
    "calling-down": Habit(lambda s: _facing(s) & s.is_made, _GOING_ON),
    "long-shots": Habit(lambda s: _facing(s) & _long_draw(s), _GOING_ON),
    "calling-on": Habit(lambda s: _facing(s) & _short_draw(s), _GOING_ON),
    "paying-off": Habit(lambda s: _facing(s) & _on_the_end(s) & ~s.is_made, _GOING_ON),
    "big-folds": Habit(lambda s: _facing(s) & s.is_strong, [FOLD]),
    "early-folds": Habit(lambda s: _facing(s) & _long_draw(s), [FOLD]),
    "giving-up": Habit(lambda s: _facing(s) & ~s.is_strong & ~_long_draw(s), [FOLD]),
    "passivity": Habit(lambda s: _unopened(s) & s.is_strong, _NOT_RAISING),
    "not-raising": Habit(lambda s: _facing(s) & s.is_strong, _NOT_RAISING),
    "not-raising-light": Habit(lambda s: _facing(s) & ~s.is_strong, _NOT_RAISING),
    "checking-rough": Habit(lambda s: _unopened(s) & _rough(s), _NOT_RAISING),
    "checking-draws": Habit(lambda s: _unopened(s) & ~s.is_made & ~s.would_bluff, _NOT_RAISING),
    "not-bluffing": Habit(lambda s: _unopened(s) & s.would_bluff, _NOT_RAISING),
    "fast-play": Habit(lambda s: _unopened(s) & s.is_strong, [RAISE]),
    "over-raising": Habit(lambda s: _facing(s) & s.is_strong, [RAISE]),
    "raising-light": Habit(lambda s: _facing(s) & ~s.is_strong, [RAISE]),
    "thin-bets": Habit(lambda s: _unopened(s) & _rough(s), [RAISE]),
    "bluffing": Habit(lambda s: _unopened(s) & ~s.is_made, [RAISE]),
    "snowing": Habit(lambda s: _draws(s, made=False), _PAT),
    "not-snowing": Habit(lambda s: _draws(s, made=False), _DRAWING),
    "rough-pats": Habit(lambda s: _draws(s, made=True), _PAT),
    "breaking": Habit(lambda s: _draws(s, made=True), _DRAWING),
    "rough-draws": Habit(lambda s: _draws(s, made=False), [1], _LONG_DRAWS),
    "extra-cards": Habit(lambda s: _draws(s, made=False), _LONG_DRAWS, [1]),
    "wild-draws": Habit(lambda s: np.isin(s.stage, DRAW_STAGES), range(3, OPTIONS), [0, 1]),
}


def chances_and_takings(spots: HabitSpots, sound: Floats, played: Floats) -> tuple[Floats, Floats]:
    """Returns the opportunity for each habit, and how much of it the player takes.

    Both are indexed by habit and decision. `sound` has the baseline's shares of the options, and
    `played` the player's.
    """
    chances, takings = np.zeros((2, len(HABITS), len(sound)))
    for at, (where, options, instead_of) in enumerate(HABITS.values()):
        others = [*(instead_of or (option for option in range(OPTIONS) if option not in options))]
        counts = where(spots) & (spots.faces_a_bet if options == [FOLD] else True)
        chances[at] = counts * sound[:, others].sum(axis=1)
        takings[at] = (played - sound)[:, [*options]].sum(axis=1).clip(0, chances[at])
    return chances, takings


def style_terms(styles: Floats) -> Floats:
    """Returns the constant, linear and quadratic terms of each style, along the last axis.

    A habit's log-odds are a weighted sum of these.
    """
    first, second = np.triu_indices(TENDENCIES + 1)
    padded = np.concatenate([np.ones_like(styles[..., :1]), styles], axis=-1)
    terms: Floats = padded[..., first] * padded[..., second]
    return terms

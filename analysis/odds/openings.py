"""The baseline's opening hands by seat, in the groups that players use."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.table import CALL, FOLD, RAISE
from analysis.poker.games import Game
from analysis.poker.hand import Move
from analysis.strategy.solver.solved_game import HEADS_UP, SolvedGame
from analysis.strategy.solver.tree import ROOT
from analysis.strategy.starts import starts_of

_MOVES = {FOLD: Move.FOLD, CALL: Move.CALL, RAISE: Move.RAISE}


@dataclass(frozen=True)
class Row:
    """The hands of a group that are played alike."""

    hands: str
    dealt: float
    # First in, from this seat on. Earlier seats fold, and so do all if it is None.
    play: Move
    first_seat: str | None


@dataclass(frozen=True)
class Opening:
    name: str
    # Its share of all starting hands.
    dealt: float
    # By seat, first in: how often the baseline raises, and how often it only calls.
    raises: list[float]
    limps: list[float]
    rows: list[Row]


def _plays(game: Game, solved: SolvedGame, players: int) -> NDArray[np.int64]:
    """By start and seat: FOLD, CALL or RAISE. Heads-up, the solve is rounded to one of them."""
    starts = starts_of(game)
    if players > 2:
        opens = [solved.opens(starts.shapes, behind) for behind in range(players - 1, 0, -1)]
        return np.where([starts.means(by.astype(float)) > 0.5 for by in opens], RAISE, FOLD).T
    shares = solved.pot(HEADS_UP).solutions[0].shares(ROOT)
    folds, calls, raises = map(starts.means, shares[:, solved.classes.of_shape[starts.shapes, 0]])
    usual = np.where(folds > 0.5, FOLD, np.where(calls > raises, CALL, RAISE))
    return starts.monotone(usual)[:, None]


def _name_hands(names: Sequence[str], chosen: Sequence[bool], is_last: bool) -> str:
    """`names` are a group's starts, from the best."""
    if all(chosen):
        return "all"
    if is_last:
        return "the rest"
    parts = []
    for is_chosen, pairs in groupby(zip(chosen, names, strict=True), key=lambda pair: pair[0]):
        run = [name for _, name in pairs if is_chosen]
        if len(run) <= 2:
            parts += run
        elif run[0] == names[0]:
            parts.append(f"{run[-1]} or better")
        else:
            parts.append(f"{run[0]} to {run[-1].split()[-1]}")
    return ", ".join(parts)


def opening_chart(game: Game, solved: SolvedGame, seats: Sequence[str]) -> list[Opening]:
    """`seats` run from the first to the small blind. The last group is all hands together."""
    starts, plays = starts_of(game), _plays(game, solved, len(seats) + 1)
    boldness = plays.sum(axis=1)

    def rows(members: list[int]) -> list[Row]:
        names, found = [starts.starts[at].name(game) for at in members], []
        levels = sorted(set(boldness[members]), reverse=True)
        for level in levels:
            chosen = boldness[members] == level
            by_seat = plays[members][chosen][0]
            hands = _name_hands(names, chosen.tolist(), level == levels[-1])
            first = seats[by_seat.argmax()] if level else None
            dealt = float(starts.dealt[members] @ chosen)
            found.append(Row(hands, dealt, _MOVES[by_seat[-1]], first))
        return found

    def summed(name: str, members: list[int], rows: list[Row]) -> Opening:
        dealt = starts.dealt[members]
        raises, limps = (np.average(plays[members] == p, 0, dealt) for p in (RAISE, CALL))
        return Opening(name, float(dealt.sum()), raises.tolist(), limps.tolist(), rows)

    everything = [*range(len(starts.starts))]
    groups = {g: [*at] for g, at in groupby(everything, key=lambda at: starts.starts[at].group)}
    chart = [summed(group.name, members, rows(members)) for group, members in groups.items()]
    return [*chart, summed("All hands", everything, [])]

"""The baseline's opening hands by seat, in the groups that players use."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from analysis.engine.evaluation import evaluate
from analysis.engine.networks import Committee
from analysis.engine.ranges import holding
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import new_record
from analysis.kernels.table import BETTING, CALL, FOLD, RAISE, Table, bet, effective_chips
from analysis.poker.games import Game
from analysis.poker.hand import Move
from analysis.strategy.starts import Starts, starts_of

_MOVES = {FOLD: Move.FOLD, CALL: Move.CALL, RAISE: Move.RAISE}
# The networks evaluate this many sample hands of each class of starting hand (a `Start`).
_HANDS_A_START = 12


@dataclass(frozen=True)
class Row:
    """The hands of a group that are played alike."""

    hands: str
    dealt: float
    # This is the play when first in, from `first_seat` on. Earlier seats fold, and all do if it is
    # None.
    play: Move
    first_seat: str | None


@dataclass(frozen=True)
class Opening:
    name: str
    # The group's share of all starting hands.
    dealt: float
    # How often the baseline raises first in from each seat, and how often it only calls.
    raises: list[float]
    limps: list[float]
    rows: list[Row]


def opening_plays(committee: Committee, table: Table) -> tuple[NDArray[np.int64], list[float]]:
    """Returns the baseline's plays when everyone before has folded.

    The array has FOLD, CALL or RAISE for each start and seat. The list has the share of each seat's
    raises that are all-in.
    """
    starts, table, by_seat = starts_of(committee.game), new_record(Table, table), list[Floats]()
    hands, all_ins = starts.spread(_HANDS_A_START), []
    while table.phase == BETTING and len(by_seat) < table.seats - 1:
        found = evaluate(committee, holding(table, hands.ravel(), np.zeros(hands.size, np.int64)))
        shares = found.shares.reshape(*hands.shape, -1).mean(axis=1).T
        raises = shares[RAISE:].sum(axis=0)
        by_seat.append(np.vstack([shares[:RAISE], raises]))
        shoves = shares[RAISE:][found.chips[0, RAISE:] >= effective_chips(table)].sum(axis=0)
        all_ins.append(float(shoves @ starts.dealt / max(raises @ starts.dealt, 1e-9)))
        bet(table, FOLD, 0)
    # The small blind limps with some strong hands too, which a chart has no room to say.
    return np.maximum.accumulate(_rounded(starts, by_seat), axis=1), all_ins


def _rounded(starts: Starts, by_seat: Sequence[Floats]) -> NDArray[np.int64]:
    """Rounds each seat's mixed strategy to one play, indexed by start and seat."""
    plays = np.transpose(
        [
            (starts.monotone(1 - folds) > 0.5) * np.where(calls > raises, CALL, RAISE)
            for folds, calls, raises in by_seat
        ]
    )
    # A hand that enters from one seat enters from every later one.
    entered = np.maximum.accumulate(plays > 0, axis=1)
    return np.where(entered & (plays == FOLD), RAISE, plays)


def _name_hands(names: Sequence[str], chosen: Sequence[bool], is_last: bool) -> str:
    """Names the chosen starts in a few words. `names` are a group's starts, from the best."""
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


def opening_chart(game: Game, plays: NDArray[np.int64], seats: Sequence[str]) -> list[Opening]:
    """Returns the groups, with all hands together last. `seats` end with the small blind."""
    starts, firsts = starts_of(game), (plays > FOLD).argmax(axis=1)
    first_plays = plays[range(len(plays)), firsts]
    boldness = RAISE * (plays > FOLD).sum(axis=1) + first_plays

    def rows(members: list[int]) -> list[Row]:
        names, found = [starts.starts[at].name(game) for at in members], []
        levels = sorted(set(boldness[members]), reverse=True)
        for level in levels:
            chosen = boldness[members] == level
            one = members[chosen.argmax()]
            hands = _name_hands(names, chosen.tolist(), level == levels[-1])
            first = seats[firsts[one]] if level else None
            dealt = float(starts.dealt[members] @ chosen)
            found.append(Row(hands, dealt, _MOVES[first_plays[one]], first))
        return found

    def summed(name: str, members: list[int], rows: list[Row]) -> Opening:
        dealt = starts.dealt[members]
        raises, limps = (np.average(plays[members] == p, 0, dealt) for p in (RAISE, CALL))
        return Opening(name, float(dealt.sum()), raises.tolist(), limps.tolist(), rows)

    everything = [*range(len(starts.starts))]
    groups = {g: [*at] for g, at in groupby(everything, key=lambda at: starts.starts[at].group)}
    chart = [summed(group.name, members, rows(members)) for group, members in groups.items()]
    return [*chart, summed("All hands", everything, [])]

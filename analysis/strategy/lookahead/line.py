"""Follow a hand's public actions: the ranges that they leave, and the solve that has reached them.

A solve is made only when it is needed, and depends on the public line alone.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import inf, log
from typing import Generic, NamedTuple, TypeVar, cast

import numpy as np

from analysis.kernels.ranking_tables import Singles
from analysis.kernels.records import new_record
from analysis.kernels.table import CALL, DRAWING, FOLD, RAISE, Table, act, stage_of
from analysis.poker.hand import Action, Move
from analysis.strategy.lookahead.model import Model
from analysis.strategy.lookahead.sizes import ALL, effective_chips, fill_menu, new_menu
from analysis.strategy.lookahead.slipping import shares_with
from analysis.strategy.lookahead.solving import Point, solve
from analysis.strategy.lookahead.tree import FOLDED, Choice, build_tree
from analysis.strategy.slips import SOUND
from analysis.strategy.tendencies import USUAL, slips_of
from analysis.strategy.walk import option_of

# A player's own size takes the place of a standard one that is within this factor of it.
_ALIKE = log(1.25)
# A round that its solve reaches less often than this is solved again.
_RARE = 0.01
_KEPT_SOLVES = 128
# The next solve assumes that this share of all hands puts money in too, up to that share of the
# range. Without them it would give a narrow range full credit, and any hand could steal with it.
_STRAYS, _MOST_STRAYS = 0.01, 0.2

_Thing = TypeVar("_Thing")


@dataclass(frozen=True)
class Keyed(Generic[_Thing]):
    """An argument that a cache tells apart by its key alone."""

    key: Hashable
    thing: _Thing = field(compare=False)


class Step(NamedTuple):
    """An action other than a fold."""

    before: "SolvedLine"
    point: Point
    option: int
    # By class, how often it is taken; and the chance that a sound player takes it.
    shares: Singles
    chance: float


def choice_of(action: Action, table: Table) -> Choice:
    """Of the action that the table is waiting for."""
    already = int(table.in_round[table.turn]) * (action.move is Move.RAISE)
    return Choice(option_of(action), action.amount - already)


@lru_cache(_KEPT_SOLVES)
def _solved(
    model: Model, first: tuple[Choice, ...], start: Keyed[tuple[Table, Singles]]
) -> Point | None:
    table, ranges = start.thing
    tree = build_tree(table, [*first], model.most_drawn)
    return tree and solve(tree, ranges, model.cards)


class SolvedLine:
    """It never changes. `table` holds no cards, and `ranges` are by seat and class."""

    def __init__(self, model: Model, table: Table, ranges: Singles | None = None) -> None:
        self.model, self.table = model, new_record(Table, table)
        self.ranges = model.dealt if ranges is None else ranges
        # Where the steps begin: at the deal, or for a second opinion at the start of a later stage.
        self.first_table, self.first_ranges = self.table, self.ranges
        self.steps: tuple[Step, ...] = ()
        # The pot grew too large to follow.
        self.is_lost = False
        # Where the latest solve has got to, and how often it gets there.
        self._planned: Point | None = None
        self._reach = 1.0

    @cached_property
    def standard(self) -> list[Choice]:
        count = fill_menu(self.table, ALL, 0, self.model.most_drawn, menu := new_menu())
        return [Choice(*row) for row in menu[:count].tolist()]

    @cached_property
    def shares(self) -> Singles:
        """By standard option and class: what the baseline does. The pot must have a solve."""
        assert self.point
        return shares_with(self.model, self.point, self.ranges, SOUND)

    @cached_property
    def point(self) -> Point | None:
        """With the standard options. None if the pot is too large."""
        planned = self._planned
        if (
            planned
            and planned.field("player") == self.table.turn
            and not planned.field("is_abridged")
        ):
            return planned
        return self._solve(self.standard)

    def point_with(self, choice: Choice, *, beside: bool = False) -> tuple[Point, int] | None:
        """A solve that has that very choice, and its place among the options.

        A size of one's own takes the place of the nearest standard one, since that is how this
        player bets. `beside` keeps the standard one too, unless they are alike.
        """
        choices = [*self.standard]
        at, apart = self._nearest(choice, choices)
        if not apart:
            point = self.point
            return point and (point, self._nearest(choice, point.choices())[0])
        if at < 0 or (beside and apart > _ALIKE):
            choices.append(choice)
        else:
            choices[at] = choice
        point = self._solve(choices := sorted(choices))
        return point and (point, choices.index(choice))

    def _nearest(self, choice: Choice, choices: list[Choice]) -> tuple[int, float]:
        """Its place, and the log of how far apart they are."""
        table = self.table
        if table.phase == DRAWING or choice.code != RAISE:
            codes = [each.code for each in choices]
            return (codes.index(choice.code), 0.0) if choice.code in codes else (-1, inf)
        # No more can be called.
        most = max(effective_chips(table), 1)
        gaps = [
            (abs(log(min(choice.chips, most) / min(chips, most))), at)
            for at, (code, chips) in enumerate(choices)
            if code == RAISE
        ]
        apart, at = min(gaps, default=(inf, -1))
        return at, apart

    def _solve(self, first: list[Choice]) -> Point | None:
        if self.is_lost:
            return None
        key = cast(np.void, self.table).tobytes(), self.ranges.tobytes()
        return _solved(self.model, (*first,), Keyed(key, (self.table, self.ranges)))

    def after(self, choice: Choice) -> "SolvedLine":
        table, seat = self.table, int(self.table.turn)
        line = SolvedLine(self.model, table, self.ranges)
        act(line.table, *choice)
        line.first_table, line.first_ranges = self.first_table, self.first_ranges
        line.steps, line.is_lost, line._reach = self.steps, self.is_lost, self._reach
        planned = self._planned
        if table.phase != DRAWING and choice.code == FOLD:
            # A plan leaves out the turns of those whom it lets only fold.
            if planned and planned.field("player") == seat:
                planned = planned.after(0)
        elif found := self.point_with(choice):
            point, option = found
            shares, limps = point.shares()[option], self._is_a_limp(choice)
            if limps:
                # A solve would limp to trap. People limp with what they might raise or fold.
                shares = shares_with(self.model, point, self.ranges, slips_of(USUAL))[option] + 1e-6
            taken = self.ranges[seat] * shares
            chance, taken = float(taken.sum()), np.maximum(taken / taken.sum(), np.float32(1e-10))
            if table.phase == DRAWING:
                taken = taken @ self.model.cards.forward[table.street, choice.code]
            elif choice.chips and not point.tree.is_whole:
                taken += min(_STRAYS / (chance + _STRAYS), _MOST_STRAYS) * (
                    self.ranges[seat] - taken
                )
            line.ranges = self.ranges.copy()
            line.ranges[seat] = taken
            line.steps += (Step(self, point, option, shares, 0.0 if limps else chance),)
            line._reach, planned = chance * (self._reach if point.node else 1), point.after(option)
            planned = None if limps else planned
        else:
            line.is_lost, planned = True, None
        line._planned = planned if planned and line._can_follow(planned, table) else None
        return line

    def _is_a_limp(self, choice: Choice) -> bool:
        """One that the baseline has no place for."""
        calls = self.table.phase != DRAWING and choice.code == CALL
        return bool(calls and all(each.code != CALL for each in self.standard))

    def _can_follow(self, planned: Point, before: Table) -> bool:
        """Whether a new solve would see no further, and be no more exact."""
        table = self.table
        if planned.field("kind") >= FOLDED:
            return False
        if stage_of(table) != stage_of(before):
            return planned.tree.is_whole and self._reach >= _RARE
        is_down_to_two = int(table.live).bit_count() == 2 and table.live != before.live
        return planned.tree.is_whole or not is_down_to_two

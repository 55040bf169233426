"""A second opinion on a spot: the solver's, from the networks' ranges at the start of its round."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from analysis.engine.ranges import Range
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.table import DRAWING, MAX_SEATS, Choice, live_seats, stage_of
from analysis.review.decision import Method
from analysis.solver.classes import shipped_classes
from analysis.solver.passes import CLASSES
from analysis.solver.solving import Solution, solve
from analysis.solver.tree import build_tree
from analysis.study.position import Position
from analysis.study.range_groups import Value
from analysis.study.spots import LineSpot

# A class that no sampled hand is in keeps this much of a range.
_LEAST_WEIGHT = 1e-6


def second_opinion(spot: LineSpot) -> Position:
    """Returns the solved position, or the networks' own if the pot is too large to solve."""
    position, classes = Position(spot), shipped_classes(spot.game)
    tables = [*(table for table, _ in position.steps), position.table]
    first = [*map(stage_of, tables)].index(stage_of(position.table))
    tree = build_tree(tables[first], [choice for _, choice in position.steps[first:]])
    if not tree:
        return position
    ranges = np.tile(classes.dealt, (MAX_SEATS, 1))
    for seat in live_seats(tables[first]):
        held = position.ranges_along(seat)[first]
        labels = classes.of(held.cards, held.draws)
        ranges[seat] = np.bincount(labels, held.weights, CLASSES) + _LEAST_WEIGHT
    return _SolvedPosition(spot, first, solve(tree, ranges, classes.cards()))


class _SolvedPosition(Position):
    """A position whose shares and values are the solver's, for each hand's class."""

    method = Method.SOLVED

    def __init__(self, spot: LineSpot, first: int, solution: Solution) -> None:
        """The solve begins before the step `first`."""
        super().__init__(spot)
        self._first, self._solution, self._classes = first, solution, shipped_classes(spot.game)
        self._node = solution.tree.line[-1]
        self._choices = solution.tree.choices(self._node)

    @cached_property
    def _own(self) -> Range:
        held, tree = self.ranges_along(self.seat)[self._first], self._solution.tree
        labels, weights = self._classes.of(held.cards, held.draws), held.weights
        for node, (table, choice) in zip(tree.line, self.steps[self._first :], strict=False):
            if table.turn == self.seat:
                shares = self._solution.shares(node)[tree.choices(node).index(choice)]
                weights = weights * (shares[labels] + _LEAST_WEIGHT)
        return replace(held, weights=weights / weights.sum())

    def exploitability(self) -> float:
        return self._solution.exploitability()

    def shares(self) -> dict[str, Floats]:
        labels = self._classes.of(self._own.cards, self._own.draws)
        by_hand = self._solution.shares(self._node)[:, labels].astype(float)
        return dict(zip(map(self._name, self._choices), by_hand, strict=True))

    def _values(self, held: int, dead: int, own: int) -> dict[Choice, Value]:
        """Returns the solver's values.

        Each error is the networks' own, plus their gap to the solver.

        A hold or size that the solve lacks differs from its nearest option as the networks say.
        """
        table, rows = self.table, super()._values(held, dead, own)
        [label] = self._classes.of(np.array([held]), int(table.street))
        shares = self._solution.shares(self._node)[:, label].tolist()
        by_edge = self._solution.values(self.seat)[1][self._solution.tree.edges_of(self._node)]
        values = (by_edge[:, label] + table.paid[self.seat] / table.unit).tolist()
        drawing, keys = table.phase == DRAWING, list[Choice]()
        for choice in self._choices:
            alike = (key for key in rows if key.code == choice.code)
            keys.append(next(alike) if drawing else choice)
        solved = {
            key: replace(rows[key], share=share, value=value)
            for key, share, value in zip(keys, shares, values, strict=True)
        }
        for key, row in rows.items():
            alike = (each for each in keys if each.code == key.code)
            near = min(alike, key=lambda each: abs(each.chips - key.chips), default=None)
            if key not in solved and near and own == key.chips:
                gap = row.value - rows[near].value
                solved[key] = replace(row, share=0.0, value=solved[near].value + gap)
        usual = keys[int(np.argmax(shares))]
        for key, row in solved.items():
            apart = (row.value - solved[usual].value) - (rows[key].value - rows[usual].value)
            error = max(rows[key].error, rows[usual].error) + abs(apart)
            solved[key] = replace(row, error=error * (key != usual))
        return solved

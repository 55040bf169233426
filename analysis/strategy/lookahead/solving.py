"""Solve a tree from its players' ranges, and read the result."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.lanes import aligned_zeros
from analysis.kernels.ranking_tables import Floats, Singles
from analysis.kernels.table import MAX_SEATS
from analysis.strategy.lookahead.passes import (
    CLASSES,
    EVALUATE,
    IMPROVE,
    RESPOND,
    Cards,
    run_passes,
)
from analysis.strategy.lookahead.tree import Choice, Tree

_ONE_PASS = np.ones((1, 2), np.float32)
# The first iterations are left out of the average strategy.
_WARMING_UP, _AT_ONCE = 15, 40
TOLERANCE = 0.0045
# The work is in nodes times iterations.
_MOST_ITERATIONS, _MOST_WORK = 2_000, 4_000_000
# A small tree costs so little that it is solved well past the tolerance.
_SMALL_TREE, _SMALL_TREES_ITERATIONS = 60, 300


class Point(NamedTuple):
    """One line of a solved tree. Ranges are by seat and class, and each sums to 1."""

    tree: Tree
    # By edge and class: how often the option is taken, up to a factor.
    weights: Singles
    node: int = 0

    def field(self, name: str) -> int:
        return int(self.tree.nodes[name][self.node])

    def choices(self) -> list[Choice]:
        return self.tree.choices(self.node)

    def shares(self) -> Singles:
        """By option and class."""
        rows = self.weights[self.tree.edges_of(self.node)] + np.float32(1e-30)
        shares: Singles = rows / rows.sum(axis=0)
        return shares

    def after(self, option: int) -> "Point":
        return self._replace(node=self.tree.child(self.node, option))

    def values(
        self, seat: int, ranges: Singles, cards: Cards, by_edge: Singles | None = None
    ) -> Singles:
        """By the seat's class: the whole hand's result. `by_edge` gets each option's."""
        return self._run(1 << seat, EVALUATE, ranges, cards, by_edge)[0]

    def option_values(self, ranges: Singles, cards: Cards) -> Singles:
        """By option and class, for the player to act."""
        self.values(self.field("player"), ranges, cards, by_edge := np.empty_like(self.weights))
        return by_edge[self.tree.edges_of(self.node)]

    def ranges_onward(self, ranges: Singles, cards: Cards) -> tuple[Singles, Floats]:
        """By edge: the range that it leaves, and the chance of that seat's line from here."""
        _, reach, mass = self._run(0, EVALUATE, ranges, cards, None)
        return reach.reshape(-1, CLASSES), mass

    def exploitability(self, ranges: Singles, cards: Cards) -> float:
        """What a best response gains in the game of classes, as the mean of the seats."""
        gains = [
            ranges[seat]
            @ (
                self._run(1 << seat, RESPOND, ranges, cards, None)[0]
                - self.values(seat, ranges, cards)
            )
            for seat in range(MAX_SEATS)
            if self.field("live") >> seat & 1
        ]
        return float(np.mean(gains))

    def _run(
        self, seats: int, mode: int, ranges: Singles, cards: Cards, out: Singles | None
    ) -> tuple[Singles, Singles, Floats]:
        out = np.empty_like(self.weights) if out is None else out
        return run_passes(
            self.tree.nodes, self.tree.edges, self.node, seats, mode, _ONE_PASS, ranges,
            self.weights, out, *cards,
        )  # fmt: skip


def solve(tree: Tree, ranges: Singles, cards: Cards, tolerance: float = TOLERANCE) -> Point:
    """Until a best response gains less than that share of the pot, or the work is too much."""
    regrets, sums = (aligned_zeros(len(tree.edges) * CLASSES).reshape(-1, CLASSES) for _ in "rs")
    point, done = Point(tree, sums), 0
    players = point.field("live").bit_count()
    # In a mean over many seats, those who seldom enter would hide the others' error.
    enough = tolerance * float(tree.nodes["pot"][0]) / (players - 1)
    while done < _MOST_ITERATIONS and done * len(tree.nodes) < _MOST_WORK:
        counts = np.arange(done, done := max(done * 5 // 4, done + _AT_ONCE), dtype=float) + 1
        steps = [counts**1.5 / (counts**1.5 + 1), (np.maximum(counts - _WARMING_UP, 0) / 100) ** 2]
        table = np.array(steps, np.float32).T.copy()
        run_passes(tree.nodes, tree.edges, 0, -1, IMPROVE, table, ranges, regrets, sums, *cards)
        if done >= _SMALL_TREES_ITERATIONS * (len(tree.nodes) < _SMALL_TREE) and (
            point.exploitability(ranges, cards) < enough
        ):
            break
    return point

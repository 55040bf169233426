"""Solve a tree from its players' ranges, and read the result."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.lanes import aligned_zeros
from analysis.kernels.ranking_tables import Singles
from analysis.kernels.table import MAX_SEATS
from analysis.solver.passes import (
    CLASSES,
    EVALUATE,
    IMPROVE,
    RESPOND,
    Cards,
    run_passes,
)
from analysis.solver.tree import Tree

_ONE_PASS = np.ones((1, 2), np.float32)
# The first iterations are left out of the average strategy.
_WARMING_UP, _AT_ONCE = 15, 40
TOLERANCE = 0.0045
# The work is in nodes times iterations.
_MOST_ITERATIONS, _MOST_WORK = 2_000, 4_000_000
# A small tree costs so little that it is solved well past the tolerance.
_SMALL_TREE, _SMALL_TREES_ITERATIONS = 60, 300


class Solution(NamedTuple):
    tree: Tree
    # The ranges at the root, indexed by seat and class. Each sums to 1.
    ranges: Singles
    cards: Cards
    # How often each class takes each edge's option, before normalising.
    weights: Singles

    def shares(self, node: int) -> Singles:
        """Returns the average strategy at that node, indexed by option and class."""
        rows = self.weights[self.tree.edges_of(node)] + np.float32(1e-30)
        shares: Singles = rows / rows.sum(axis=0)
        return shares

    def values(self, seat: int, mode: int = EVALUATE) -> tuple[Singles, Singles]:
        """Returns the hand's result for each of the seat's classes, at the root and by edge."""
        by_edge = np.zeros_like(self.weights)
        root = run_passes(
            self.tree.nodes, self.tree.edges, 1 << seat, mode, _ONE_PASS, self.ranges,
            self.weights, by_edge, *self.cards,
        )  # fmt: skip
        return root, by_edge

    def exploitability(self) -> float:
        """What a best response gains in the game of classes, as the mean of the seats."""
        gains = [
            self.ranges[seat] @ (self.values(seat, RESPOND)[0] - self.values(seat)[0])
            for seat in range(MAX_SEATS)
            if self.tree.nodes["live"][0] >> seat & 1
        ]
        return max(float(np.mean(gains)), 0.0)


def solve(tree: Tree, ranges: Singles, cards: Cards, tolerance: float = TOLERANCE) -> Solution:
    """Iterates until a best response gains under `tolerance` of the pot, or the work runs out."""
    regrets, sums = (aligned_zeros(len(tree.edges) * CLASSES).reshape(-1, CLASSES) for _ in "rs")
    solution, done = Solution(tree, ranges, cards, sums), 0
    players = int(tree.nodes["live"][0]).bit_count()
    # In a mean over many seats, those who seldom enter would hide the others' error.
    enough = tolerance * float(tree.nodes["pot"][0]) / (players - 1)
    while done < _MOST_ITERATIONS and done * len(tree.nodes) < _MOST_WORK:
        first, done = done, max(done * 5 // 4, done + _AT_ONCE)
        counts = np.arange(first, done, dtype=float) + 1
        steps = [counts**1.5 / (counts**1.5 + 1), (np.maximum(counts - _WARMING_UP, 0) / 100) ** 2]
        table = np.array(steps, np.float32).T.copy()
        run_passes(tree.nodes, tree.edges, -1, IMPROVE, table, ranges, regrets, sums, *cards)
        if done >= _SMALL_TREES_ITERATIONS * (len(tree.nodes) < _SMALL_TREE) and (
            solution.exploitability() < enough
        ):
            break
    return solution

"""A game's whole strategy: solves for pots of two players, and self-play for the rest."""

from typing import NamedTuple

from analysis.kernels.table import Table
from analysis.strategy.baseline import Baseline
from analysis.strategy.solver.public_line import PublicLine
from analysis.strategy.solver.solved_game import SolvedGame


class Strategy(NamedTuple):
    baseline: Baseline
    # Without it, self-play decides everything.
    solved: SolvedGame | None = None

    def follow(self, table: Table) -> PublicLine | None:
        """`table` is a hand before its first action."""
        return PublicLine(self.baseline, self.solved, table) if self.solved else None

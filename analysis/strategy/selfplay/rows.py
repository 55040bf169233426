"""Grow the rows of the strategy table where self-play shows that they are needed.

Each blurred outline has a row from the start, and a sharp one earns its own by coming up often.
A row is then split on a digit of the details when the options' values depend on that digit: that
is where a player who noticed it would gain.
"""

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.strategy.baseline import ROWS, Baseline
from analysis.strategy.selfplay.play import GAIN, SURPRISE_KINDS, WEIGHT, Ledger
from analysis.strategy.situations import DETAILS, SITUATIONS, blurred, stages

_VISITS_FOR_A_ROW = 5_000
# A split must explain this many times the variance of one result, beyond what chance would.
_CLEAR_SPLIT = 16
# Rarer digits share a row.
_DIGIT_SHARE = 0.1
# In weighted results: what a row needs before it is split, and a digit before it counts.
_LEAST_FOR_A_SPLIT, _LEAST_FOR_A_DIGIT = 200, 10
# Chance alone explains one variance for each digit. Half as much again allows for heavy tails.
_BY_CHANCE = 1.5
_TRIES_A_HAND = 3.0
# Rows are explained apart only as blurred, sharp, or split.
_DEEPEST = 2


@kernel
def _best_splits(ledger: Ledger, rows: NDArray[np.int64], out: NDArray[np.float64]) -> None:
    """For each row: the digit of the details that explains most, and how much beyond chance."""
    for at, row in enumerate(rows):
        noise = ledger.noise[row, 0] / ledger.noise[row, 1]
        for place in range(DETAILS):
            explained = 0.0
            for kind in range(SURPRISE_KINDS):
                total = weight = 0.0
                for digit in range(8):
                    part = ledger.surprises[row, place, digit, kind, GAIN]
                    part_weight = ledger.surprises[row, place, digit, kind, WEIGHT]
                    if part_weight > _LEAST_FOR_A_DIGIT:
                        explained += part * part / part_weight - _BY_CHANCE * noise
                        total, weight = total + part, weight + part_weight
                explained -= total * total / weight - _BY_CHANCE * noise if weight else 0
            if explained > max(out[at, 1], _CLEAR_SPLIT * noise):
                out[at, 0], out[at, 1] = place, explained


class Rows:
    """A row borrows from its parent, which always has a lower number."""

    def __init__(self, baseline: Baseline, ledger: Ledger) -> None:
        self._baseline, self._ledger = baseline, ledger
        self.parent = np.full(ROWS, -1)
        self.depth, self.stage, self._born = np.zeros((3, ROWS), np.int64)
        self._visits = np.zeros(ROWS)
        self._sharp = np.zeros(SITUATIONS, bool)
        outlines, baseline.row[:] = np.unique(blurred(), return_inverse=True)
        self.stage[: len(outlines)] = stages()[outlines]
        self.count = len(outlines)

    def _add(self, parent: int, played: int) -> int:
        row, self.count = self.count, self.count + 1
        self.parent[row], self.stage[row], self._born[row] = parent, self.stage[parent], played
        self.depth[row] = min(self.depth[parent] + 1, _DEEPEST)
        return row

    def grow(self, played: int, grown: float) -> None:
        """Add rows, up to the share `grown` of all that there can be."""
        baseline, ledger = self._baseline, self._ledger
        earned = (ledger.situation_visits > _VISITS_FOR_A_ROW) & ~self._sharp
        for situation in np.flatnonzero(earned)[: ROWS - self.count]:
            self._sharp[situation] = True
            baseline.row[situation] = self._add(baseline.row[situation], played)

        used = slice(self.count)
        known = ledger.noise[used, 1] > _LEAST_FOR_A_SPLIT
        rows = np.flatnonzero((baseline.asks[used] == 0) & (self.depth[used] > 0) & known)
        splits = np.zeros((len(rows), 2))
        _best_splits(ledger, rows, splits)
        # Per hand played, so that neither a row's age nor the effort spent on it counts.
        worth = splits[:, 1] / ledger.effort[rows] / (played - self._born[rows])
        for at in np.argsort(-worth, kind="stable")[: np.count_nonzero(worth)]:
            if self.count + 8 > grown * ROWS:
                break
            self._split(rows[at], int(splits[at, 0]), played)

    def _split(self, row: int, place: int, played: int) -> None:
        weights = self._ledger.surprises[row, place, :, :, WEIGHT].sum(axis=1)
        common = weights >= _DIGIT_SHARE * weights.sum()
        if weights[~common].sum() < _DIGIT_SHARE * weights.sum() and common.sum() > 1:
            common[np.flatnonzero(common)[weights[common].argmin()]] = False
        self._baseline.asks[row] = place + 1
        self._baseline.leads_to[row] = self._add(row, played)
        for digit in np.flatnonzero(common):
            self._baseline.leads_to[row, digit] = self._add(row, played)

    def start_epoch(self, played: int) -> None:
        """Have the options tried at every visit to a rare row, and less often at commoner ones."""
        used = slice(self.count)
        self._visits[used] += self._ledger.visits[used].sum(axis=1)
        self._ledger.visits[used] = 0
        often = self._visits[used] / np.maximum(played - self._born[used], 1)
        often[self._baseline.asks[used] > 0] = 0
        scale = 1.0
        for _ in range(20):
            effort = np.minimum(scale / np.sqrt(often + 1e-12), 1)
            scale *= _TRIES_A_HAND / max(float(effort @ often), 1.0)
        self._ledger.effort[used] = effort

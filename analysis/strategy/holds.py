"""What every hold is worth, by backward induction over all hands. It needs only the rankings."""

from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.ranking_tables import Floats
from analysis.kernels.shapes import SHAPES, all_hands, shapes_of
from analysis.poker.games import Game

Ints: TypeAlias = NDArray[np.int64]


def _best(holds: NDArray[np.int32], chance: Floats) -> Ints:
    """Returns each hand's hold with the best chance."""
    best: Ints = np.take_along_axis(holds, chance[holds].argmax(axis=0)[None], 0)[0]
    return best


class Draws:
    """Every shape of a full hand, and the holds that lead from one to another."""

    def __init__(self, game: Game) -> None:
        size, self._draws = game.cards, game.draws
        hands = all_hands(size)
        self.shapes, first, counts = np.unique(
            shapes_of(hands), return_index=True, return_counts=True
        )
        self.examples = hands[first]
        self.dealt = counts / comb(52, size)
        self.holds = np.array([shapes_of(self.examples, keep) for keep in range(2**size)])
        self.cards_drawn = np.array([size - keep.bit_count() for keep in range(2**size)])
        self._reach = np.maximum(self._onto_holds(self.dealt), 1e-300)

    def _onto_holds(self, amounts: Floats) -> Floats:
        spread = np.tile(amounts, len(self.holds))
        return np.bincount(self.holds.ravel(), spread, SHAPES).astype(np.float64)

    def catches(self, labels: Ints, classes: int) -> Floats:
        """Returns the chance that each shape of hold draws to each class.

        `labels` class the hands.
        """
        cells = (self.holds.astype(np.int64) * classes + labels).ravel()
        sums = np.bincount(cells, np.tile(self.dealt, len(self.holds)), SHAPES * classes)
        return sums.reshape(SHAPES, classes) / self._reach[:, None]

    def chances(self, at_showdown: Floats) -> list[Floats]:
        """For each draw, every hold's mean final value when the later draws are played well."""
        by_draw: list[Floats] = []
        value = at_showdown
        for _ in range(self._draws):
            # Values are rounded, so that holds that differ only in their suits' names tie exactly.
            by_draw.insert(0, (self._onto_holds(self.dealt * value) / self._reach).round(9))
            value = by_draw[0][self.holds].max(axis=0)
        return by_draw

    def in_play(self, chances: list[Floats], share: float) -> list[Floats]:
        """How often each hand is held in each round, if that share of the best are played."""
        start = chances[0][self.holds].max(axis=0)
        cut = np.quantile(start, 1 - share, weights=self.dealt, method="inverted_cdf")
        played = self.dealt * (start >= cut)
        rounds = [played / played.sum()]
        for chance in chances:
            held = np.bincount(_best(self.holds, chance), rounds[-1], SHAPES) / self._reach
            rounds.append(self.dealt * held[self.holds].sum(axis=0))
        return rounds

    def best_by_count(self, chance: Floats) -> tuple[Ints, Floats]:
        """For each number of cards drawn, each hand's best positions to keep and their chance."""
        keeps, values = [], []
        for count in range(self.cards_drawn.max() + 1):
            choices = np.flatnonzero(self.cards_drawn == count)
            value = chance[self.holds[choices]]
            keeps.append(choices[value.argmax(axis=0)])
            values.append(value.max(axis=0))
        return np.array(keeps), np.array(values)

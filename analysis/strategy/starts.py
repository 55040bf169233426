"""A game's starting hands, sorted into the starts that a chart tells apart."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.ranking_tables import Floats
from analysis.kernels.shapes import all_hands, shapes_of
from analysis.poker.cards import from_mask
from analysis.poker.games import Game
from analysis.poker.starting_hands import start_of


class Starts:
    def __init__(self, game: Game) -> None:
        hands = all_hands(game.cards)
        self.shapes, first, counts = np.unique(
            shapes_of(hands), return_index=True, return_counts=True
        )
        # By shape in `shapes`: a hand, its share of all deals, and its start's place in `starts`.
        self.examples, self.weights = hands[first], counts / len(hands)
        found = [start_of(game, from_mask(hand)) for hand in self.examples.tolist()]
        self.starts = sorted(set(found))
        places = {start: at for at, start in enumerate(self.starts)}
        self.places = np.array([places[start] for start in found])
        self.dealt = np.bincount(self.places, self.weights)
        self._outranks = np.array(
            [[one == it or one.outranks(it, game) for it in self.starts] for one in self.starts]
        )

    def means(self, by_shape: Floats) -> Floats:
        means: Floats = np.bincount(self.places, by_shape * self.weights) / self.dealt
        return means

    def monotone(self, levels: NDArray[np.int64]) -> NDArray[np.int64]:
        """Each start is played at least as boldly as any that it outranks."""
        while not np.array_equal(raised := (self._outranks * levels).max(axis=1), levels):
            levels = raised
        return levels


starts_of = cache(Starts)

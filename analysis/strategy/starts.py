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
        # For each shape in `shapes`, these have an example hand and its share of all deals.
        # `places` has the index of its start in `starts`.
        self.examples, self.weights = hands[first], counts / len(hands)
        found = [start_of(game, from_mask(hand)) for hand in self.examples.tolist()]
        self.starts = sorted(set(found))
        places = {start: at for at, start in enumerate(self.starts)}
        self.places = np.array([places[start] for start in found])
        self.dealt = np.bincount(self.places, self.weights)
        self._outranks = np.array(
            [[one == it or one.outranks(it, game) for it in self.starts] for one in self.starts]
        )

    def spread(self, count: int) -> NDArray[np.int64]:
        """Returns `count` hands for each start, spread evenly over its hands."""
        order = np.argsort(self.places, kind="stable")
        marks = (
            self.dealt.cumsum()[:, None] - self.dealt[:, None] * (np.arange(count) + 0.5) / count
        )
        hands: NDArray[np.int64] = self.examples[
            order[self.weights[order].cumsum().searchsorted(marks)]
        ]
        return hands

    def monotone(self, shares: Floats) -> Floats:
        """The nearest shares in which no start has less than one that it outranks."""
        most = least = shares
        for _ in self.starts:
            raised = np.where(self._outranks, most, 0).max(axis=1)
            lowered = np.where(self._outranks.T, least, 1).min(axis=1)
            if np.array_equal(raised, most) and np.array_equal(lowered, least):
                break
            most, least = raised, lowered
        return (most + least) / 2


starts_of = cache(Starts)

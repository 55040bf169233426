"""Any draw game's showdown as two tables, one for each half of the pot.

A half that nobody qualifies for goes with the other. When nobody qualifies for either, the first
table settles the pot, so it ranks the hands that do not qualify by the game's last resort. A game
that is never split has a second half that no hand qualifies for.
"""

from functools import cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.ranking_tables import Floats, places
from analysis.kernels.shapes import SHAPES
from analysis.poker.games import Game, Side
from analysis.strategy.baseline import Baseline


class Half(NamedTuple):
    # For each shape of a whole hand. 0 is the best.
    place: NDArray[np.int16]
    # The number of places that qualify.
    qualifying: int


def qualifying_places(game: Game, side: Side) -> int:
    table = places(side.ranking, game.cards)
    return table.count_up_to(side.worst) if side.worst else len(table.values)


@cache
def halves(game: Game) -> tuple[Half, Half]:
    first, *rest = (
        Half(places(side.ranking, game.cards).by_shape, qualifying_places(game, side))
        for side in game.sides
    )
    last_resort = game.without_a_qualifier
    after = places(last_resort.ranking, game.cards).by_shape if last_resort else 0
    place = np.where(first.place < first.qualifying, first.place, first.qualifying + after)
    unclaimed = Half(np.zeros(SHAPES, np.int16), 0)
    return Half(place.astype(np.int16), first.qualifying), rest[0] if rest else unclaimed


def write_places(baseline: Baseline, game: Game) -> None:
    first, second = halves(game)
    baseline.place = first.place
    if second.qualifying:
        baseline.second_place = second.place
        baseline.qualifying = first.qualifying, second.qualifying


@cache
def pat_shapes(game: Game) -> NDArray[np.bool_]:
    """`Game.is_pat`, for every shape."""
    pat = (places(s.ranking, game.cards).shapes_up_to(s.worst_pat) for s in game.ways_to_win)
    return reduce(or_, pat)


def _chance_to_beat(place: NDArray[np.int16], opponent: Floats, out: NDArray[np.bool_]) -> Floats:
    """A tie is half a win, and the opponent's hands that are `out` are never beaten."""
    by_place = np.bincount(place, opponent * ~out)
    chances: Floats = np.clip(1 - opponent[out].sum() - by_place.cumsum() + by_place / 2, 0, 1)
    return chances[place]


class Showdowns:
    """How hands of these shapes fare against an opponent who has each with these chances."""

    def __init__(self, game: Game, shapes: NDArray[np.int32], opponent: Floats) -> None:
        place = [half.place[shapes] for half in halves(game)]
        self._qualifies = [half.place[shapes] < half.qualifying for half in halves(game)]
        self._beats = [_chance_to_beat(each, opponent, np.zeros(len(each), bool)) for each in place]
        # The same, where the opponent also has nothing for the other half.
        self._scoops = [
            _chance_to_beat(each, opponent, other)
            for each, other in zip(place, self._qualifies[::-1], strict=True)
        ]
        self._sides = len(game.sides)

    def by_side(self) -> list[Floats]:
        """The chance of having the better hand, for each of the game's sides."""
        if self._sides == 1:
            return self._beats[:1]
        return [beats * counts for beats, counts in zip(self._beats, self._qualifies, strict=True)]

    def share(self, opponents: int) -> Floats:
        """The mean share of the pot against that many such opponents."""
        first, second = self._qualifies
        won, scooped = ([c**opponents for c in each] for each in (self._beats, self._scoops))
        share: Floats = (
            first * (won[0] + ~second * scooped[0]) / 2
            + second * (won[1] + ~first * scooped[1]) / 2
            + ~(first | second) * scooped[0]
        )
        return share

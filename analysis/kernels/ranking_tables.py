"""A ranking as a table, to rank hands by the million."""

import hashlib
from bisect import bisect_right
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.cache_files import read_cached, write_cached
from analysis.kernels.compiler import cache_folder
from analysis.kernels.shapes import SHAPES, all_hands, shapes_of
from analysis.poker import rankings
from analysis.poker.cards import from_mask
from analysis.poker.rankings import Ranking, Value

Masks: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Singles: TypeAlias = NDArray[np.float32]


class RankingTable(NamedTuple):
    # For each shape of a whole hand, its place at showdown. 0 is the best.
    by_shape: NDArray[np.int16]
    # The value of each place.
    values: list[Value]

    def of(self, hands: Masks) -> NDArray[np.int16]:
        return self.by_shape[shapes_of(hands)]

    def count_up_to(self, value: Value) -> int:
        """Counts the places that are that good or better.

        A prefix stands for every value that has it.
        """
        return bisect_right(self.values, value, key=lambda whole: whole[: len(value)])

    def shapes_up_to(self, value: Value) -> NDArray[np.bool_]:
        """For each shape of a whole hand, whether it is that good or better."""
        return self.by_shape < self.count_up_to(value)


@cache
def ranking_table(ranking: Ranking, cards: int) -> RankingTable:
    """A table takes a second or two to make, so it is kept beside the compiled code."""
    source = Path(rankings.__file__).read_bytes() + f"{ranking.name}{cards}".encode()
    folder = cache_folder()
    path = folder and folder / f"places-{hashlib.sha256(source).hexdigest()[:16]}"
    if path and (kept := read_cached(path)):
        return _from_table(np.frombuffer(kept, np.int64), ranking)
    table = _make_table(ranking, cards)
    if path:
        write_cached(path, table.tobytes())
    return _from_table(table, ranking)


def _make_table(ranking: Ranking, cards: int) -> Masks:
    """Returns one array with each shape's place, followed by one example hand for each place."""
    examples = np.zeros(SHAPES, np.int64)
    examples[shapes_of(all_hands(cards))] = all_hands(cards)
    shapes = np.flatnonzero(examples)
    values = [ranking.value(from_mask(hand)) for hand in examples[shapes].tolist()]
    one_of_each = sorted(dict(zip(values, examples[shapes].tolist(), strict=True)).items())
    place_of = {value: place for place, (value, _) in enumerate(one_of_each)}
    by_shape = np.zeros(SHAPES, np.int64)
    by_shape[shapes] = [place_of[value] for value in values]
    return np.concatenate([by_shape, [hand for _, hand in one_of_each]])


def _from_table(table: Masks, ranking: Ranking) -> RankingTable:
    values = [ranking.value(from_mask(hand)) for hand in table[SHAPES:].tolist()]
    return RankingTable(table[:SHAPES].astype(np.int16), values)

"""The 64 classes of hand that the solver plays in each round, and what draws do to them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.lanes import aligned
from analysis.kernels.ranking_tables import Masks, Singles
from analysis.kernels.shapes import shapes_of
from analysis.poker.games import Game
from analysis.solver.passes import Cards
from analysis.strategy.tables import arrays_in, solver_path


class Classes(NamedTuple):
    """A game's classes of hand.

    Class 0 is the best, and in the last round each beats all later ones.
    """

    # The class of each hand, indexed by its shape and the round.
    of_shape: NDArray[np.uint8]
    # Each class's share of the starting hands.
    dealt: Singles
    # The chance of each class after a draw, indexed by draw, cards drawn and the class before.
    after_draw: Singles

    def of(self, hands: Masks, round_: int) -> NDArray[np.uint8]:
        labels: NDArray[np.uint8] = self.of_shape[shapes_of(hands), round_]
        return labels

    def cards(self) -> Cards:
        forward = self.after_draw / np.maximum(self.after_draw.sum(axis=3, keepdims=True), 1e-9)
        return Cards(aligned(forward), aligned(forward.swapaxes(2, 3)))


@cache
def shipped_classes(game: Game) -> Classes:
    with arrays_in(solver_path(game)) as saved:
        return Classes._make(saved[field] for field in Classes._fields)


def save_classes(classes: Classes, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **classes._asdict())

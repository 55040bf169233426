"""The 64 classes of hand that the solver plays in each round, and what draws do to them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.lanes import aligned
from analysis.kernels.ranking_tables import Masks, Singles
from analysis.kernels.shapes import SHAPES, shapes_of
from analysis.kernels.table import OPTIONS
from analysis.poker.games import Game
from analysis.solver.clustering import hands_in_play, sort_hands
from analysis.solver.passes import CLASSES, Cards
from analysis.strategy.holds import Draws
from analysis.strategy.showdowns import Showdowns
from analysis.strategy.tables import arrays_in, solver_path

# Before the last round, this many classes are for made hands. A high game has few pat hands.
_MADE_LOWS, _MADE_HIGHS = 30, 8
# Deep stacks go in with the very best hands, so those are told apart by whether they beat so many.
_LARGE_CROWD = 25
# Holds are chosen to beat this many opponents: those who bet have more than most.
_TO_BEAT = 3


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


def sort_into_classes(game: Game) -> Classes:
    draws = Draws(game)
    showdowns = Showdowns(game, draws.shapes, hands_in_play(game, draws)[-1])
    chances = np.array(draws.chances(showdowns.share(_TO_BEAT)), np.float32).astype(float)
    keeps = np.array([draws.best_by_count(chance)[0] for chance in chances])
    counts = CLASSES, _MADE_LOWS if game.only_lows else _MADE_HIGHS, CLASSES
    labels, weights = sort_hands(game, draws, keeps, counts, [_LARGE_CROWD])
    of_shape = np.zeros((SHAPES, game.draws + 1), np.uint8)
    of_shape[draws.shapes] = np.transpose(labels)
    after = np.zeros((game.draws, OPTIONS, CLASSES, CLASSES))
    for round_ in range(game.draws):
        catches, label = draws.catches(labels[round_ + 1], CLASSES), labels[round_]
        within = weights[round_] / np.bincount(label, weights[round_])[label]
        for count, hold in enumerate(np.take_along_axis(draws.holds, keeps[round_], 0)):
            np.add.at(after[round_, count], label, catches[hold] * within[:, None])
    dealt = np.bincount(labels[0], draws.dealt, CLASSES).astype(np.float32)
    return Classes(of_shape, dealt, after.astype(np.float16).astype(np.float32))

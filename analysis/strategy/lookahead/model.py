"""What is worked out in advance for a game and a kind of betting, and the file that holds it."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.lanes import aligned
from analysis.kernels.ranking_tables import Singles
from analysis.kernels.table import MAX_SEATS
from analysis.poker.games import Betting, Game
from analysis.strategy.lookahead.classes import Classes
from analysis.strategy.lookahead.passes import CLASSES, KINDS, Cards
from analysis.strategy.lookahead.tree import DEPTHS
from analysis.strategy.tables import read_part

CLASSES_FOLDER = "classes"
# The steps of depth at which pots are solved in advance. Those between are interpolated.
SOLVED_DEPTHS = range(0, DEPTHS, 3)
PARTS_OF_A_POT = 64
# The tables whose deals are valued: their seats, and their stacks in big blinds.
DEAL_SEATS, DEAL_STACKS = (2, 6), (10, 25, 100)


class Leaves(NamedTuple):
    # By draw, solved depth, kind, the second player's class and the first's: what the first wins
    # from there on, in PARTS_OF_A_POT.
    parts: NDArray[np.int16]
    # By DEAL_SEATS, DEAL_STACKS and class: what a starting hand wins, over all the seats.
    deal_values: Singles


class Model:
    def __init__(self, game: Game, betting: Betting, classes: Classes, leaves: Leaves) -> None:
        self.game, self.betting, self.classes, self.leaves = game, betting, classes, leaves
        self.dealt = np.tile(classes.dealt, (MAX_SEATS, 1))
        # In a low single draw, no hand that can stand a raise needs three cards.
        self.most_drawn = 2 if game.draws == 1 and game.only_lows else 3

    @cached_property
    def cards(self) -> Cards:
        after = self.classes.after_draw
        forward = after / np.maximum(after.sum(axis=3, keepdims=True), 1e-9)
        ends = self.natural_ends(forward)
        solved = self.leaves.parts.astype(np.float32) / PARTS_OF_A_POT
        blend = [np.interp(range(DEPTHS), SOLVED_DEPTHS, one) for one in np.eye(len(SOLVED_DEPTHS))]
        first = sum(
            shares.astype(np.float32)[:, None, None, None] * solved[:, at, None]
            for at, shares in enumerate(blend)
        )
        both = np.stack([first, 1 - np.swapaxes(first, -1, -2)], axis=3)
        back, starts = forward.swapaxes(2, 3), ends.swapaxes(1, 2)
        return Cards(aligned(forward), aligned(back), aligned(ends), aligned(starts), aligned(both))

    def natural_ends(self, forward: Singles) -> Singles:
        """By round and class: the chance of each class on the end, after natural draws."""
        ends = [np.eye(CLASSES, dtype=np.float32)]
        for round_ in reversed(range(self.game.draws)):
            ends.insert(0, forward[round_, self.classes.natural[round_], range(CLASSES)] @ ends[0])
        return np.array(ends)


def blank_leaves(game: Game) -> Leaves:
    parts = np.zeros((game.draws, len(SOLVED_DEPTHS), KINDS, CLASSES, CLASSES), np.int16)
    return Leaves(parts, np.zeros((len(DEAL_SEATS), len(DEAL_STACKS), CLASSES), np.float32))


def load_model(game: Game, betting: Betting, path: Path) -> Model:
    """A second opinion is solved to the showdown, and so needs no leaves."""
    classes, has_leaves = read_part(path, Classes, CLASSES_FOLDER), game.looks_ahead(betting)
    leaves = read_part(path, Leaves, betting.slug) if has_leaves else blank_leaves(game)
    return Model(game, betting, classes, leaves)

"""The 64 classes of hand that a look-ahead plays in each round, and what draws do to them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Masks, Singles, ranking_table
from analysis.kernels.shapes import HOLD_SHAPES, SHAPES, count_bits, pick, shape_of
from analysis.kernels.table import OPTIONS
from analysis.poker.games import Game
from analysis.strategy.holds import Draws
from analysis.strategy.lookahead.clustering import avoiding, examples_of, hands_in_play, sort_hands
from analysis.strategy.lookahead.passes import CLASSES
from analysis.strategy.showdowns import Showdowns

# Of a low game's classes before the last round, and of a high one's, where few hands are pat.
_MADE_LOWS, _MADE_HIGHS = 30, 8
# Deep stacks go in with the very best hands, so those are told apart by whether they beat so many.
_LARGE_CROWD = 25
# Holds, and the natural draw, are chosen to beat this many opponents: those who bet have more
# than most.
_TO_BEAT = 3


class Classes(NamedTuple):
    """Class 0 is the best. In the last round each beats all later ones."""

    # By shape and round.
    of_shape: NDArray[np.uint8]
    # Each class's share of the starting hands.
    dealt: Singles
    # By draw, cards drawn and class: the chance of each class after it.
    after_draw: Singles
    # By round, and then as `clustering.avoiding` and `clustering.examples_of` give them.
    avoids: Singles
    examples: Masks
    # By draw and the shape of a hold: what it is worth.
    hold_chance: Singles
    # By draw and class: the number of cards that gives it the best chance.
    natural: NDArray[np.uint8]


@kernel
def best_hold(chances: Singles, cards: int, count: int) -> int:
    """The cards to keep when drawing `count`. `chances` is one draw's `hold_chance`."""
    size, best, most = count_bits(cards), cards, -1.0
    for positions in range((1 << size) * (count > 0)):
        if count_bits(positions) == size - count:
            hold = pick(cards, positions)
            if chances[shape_of(hold)] > most:
                best, most = hold, chances[shape_of(hold)]
    return best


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
    natural = np.zeros((game.draws, CLASSES), np.uint8)
    for round_, chance in enumerate(chances):
        catches, label = draws.catches(labels[round_ + 1], CLASSES), labels[round_]
        within, worth = weights[round_] / np.bincount(label, weights[round_])[label], []
        for count, hold in enumerate(np.take_along_axis(draws.holds, keeps[round_], 0)):
            np.add.at(after[round_, count], label, catches[hold] * within[:, None])
            worth.append(np.bincount(label, within * chance[hold], CLASSES))
        natural[round_] = np.argmax(worth, axis=0)
    order = np.argsort(
        ranking_table(game.ranking, game.cards).by_shape[draws.shapes], kind="stable"
    )
    rounds = [*zip(labels, weights, strict=True)]
    return Classes(
        of_shape,
        np.bincount(labels[0], draws.dealt, CLASSES).astype(np.float32),
        after.astype(np.float16).astype(np.float32),
        np.array([avoiding(draws, *each, CLASSES) for each in rounds], np.float16).astype(
            np.float32
        ),
        np.array([examples_of(draws, order, *each, CLASSES) for each in rounds]),
        chances[:, :HOLD_SHAPES].astype(np.float32),
        natural,
    )

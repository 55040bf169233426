"""Sort a game's hands into classes, for the solver to play. It needs the `train` extra.

Hands that are alike in strength, and in the worth of each draw, share a class. Made hands have the
same classes until the last round, so that standing pat does not blur them.
"""

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

from analysis.kernels.ranking_tables import Floats
from analysis.kernels.shapes import SHAPES
from analysis.kernels.table import OPTIONS
from analysis.poker.games import Game
from analysis.solver.classes import Classes
from analysis.solver.passes import CLASSES
from analysis.strategy.holds import Draws, Ints
from analysis.strategy.showdowns import Showdowns, pat_shapes

# Classes are fitted to a player who draws to this share of the best starting hands, with a little
# weight on all hands.
_PLAYED, _OFF_RANGE = 0.6, 0.05
# A draw this much worse than the hand's best is no option, so its exact chance is ignored.
_HOPELESS = 0.2
# A very strong hand is one that beats this many opponents.
_CROWD = 6
_ROUNDS_OF_FITTING = 24
# Before the last round, this many classes are for made hands. A high game has few pat hands.
_MADE_LOWS, _MADE_HIGHS = 30, 8
# Deep stacks go in with the very best hands, so those are told apart by whether they beat so many.
_LARGE_CROWD = 25
# Holds are chosen to beat this many opponents: those who bet have more than most.
_TO_BEAT = 3


def _cluster(features: list[Floats], weights: Floats, count: int) -> Ints:
    """Weighted k-means. It starts from halvings of the most varied cluster, and needs no seed."""
    points, back = np.unique(np.array(features).T.round(4), axis=0, return_inverse=True)
    weights = np.bincount(back, weights).astype(float)

    def widest(members: Ints) -> tuple[float, Ints, NDArray[np.bool_]]:
        off = points[members] - np.average(points[members], axis=0, weights=weights[members])
        spread = (off**2 * weights[members, None]).sum(axis=0)
        return float(spread.sum()), members, off[:, spread.argmax()] > 0

    parts = [widest(np.arange(len(points)))]
    while len(parts) < min(count, len(points)):
        _, members, above = parts.pop(max(range(len(parts)), key=lambda at: parts[at][0]))
        parts += [widest(members[above]), widest(members[~above])]
    start = [np.average(points[part], axis=0, weights=weights[part]) for _, part, _ in parts]
    means = KMeans(len(parts), init=np.array(start), max_iter=_ROUNDS_OF_FITTING, tol=0)
    labels: Ints = means.fit_predict(points, sample_weight=weights).astype(np.int64)[back]
    return labels


def _best_first(labels: Ints, worth: Floats, weights: Floats) -> Ints:
    means = np.bincount(labels, -worth * weights) / np.bincount(labels, weights)
    ordered: Ints = means.round(9).argsort(kind="stable").argsort()[labels]
    return ordered


def _hands_in_play(game: Game, draws: Draws) -> list[Floats]:
    """Returns how often each hand is held in each round."""
    in_play = [draws.dealt]
    for _ in range(3):
        chances = draws.chances(Showdowns(game, draws.shapes, in_play[-1]).share(2))
        in_play = draws.in_play(chances, _PLAYED)
    return in_play


def _sort_hands(
    game: Game, draws: Draws, in_play: list[Floats], keeps: Ints
) -> tuple[list[Ints], list[Floats]]:
    """Returns each hand's class and how often it is held, as two lists indexed by round.

    `keeps` has the positions held, by draw, cards drawn and hand.
    """
    made_classes = _MADE_LOWS if game.only_lows else _MADE_HIGHS
    at_the_end = in_play[-1]
    weights = [(1 - _OFF_RANGE) * held + _OFF_RANGE * draws.dealt for held in in_play]
    showdowns = Showdowns(game, draws.shapes, at_the_end)
    beats, sides = showdowns.share(1), showdowns.by_side()
    # Big pots are played among the best hands, so those are told apart most finely.
    powers = 1, _CROWD, _LARGE_CROWD
    strength = [side**power / len(sides) ** 0.5 for side in sides for power in powers]
    plain, strong = draws.chances(beats), draws.chances(showdowns.share(_CROWD))
    for_a_side = [draws.chances(side**2) for side in sides] if len(sides) > 1 else []

    def prospects(round_: int) -> list[Floats]:
        holds = np.take_along_axis(draws.holds, keeps[round_, 1:4], 0)
        found = []
        for chance, scale in ((plain, 1), (strong, 2), *((each, 1) for each in for_a_side)):
            by_count = chance[round_][holds] * scale
            found += [*np.maximum(by_count, by_count.max(axis=0) - _HOPELESS)]
        return found

    made = pat_shapes(game)[draws.shapes]
    features = [*strength, *(each / 2 for each in prospects(game.draws - 1))]
    often = np.mean(weights[1:-1] or weights[:1], axis=0)[made]
    of_made = _cluster([each[made] for each in features], often, made_classes)
    of_made = _best_first(of_made, beats[made], often)
    labels = []
    for round_, weight in enumerate(weights[:-1]):
        # With more draws to come, it matters less what an unmade hand is worth as it stands.
        standing = [each * (round_ + 1) / (2 * game.draws) for each in strength]
        features = [each[~made] for each in (*prospects(round_), *standing)]
        others = _cluster(features, weight[~made], CLASSES - made_classes)
        worth = plain[round_][draws.holds].max(axis=0)
        label = np.zeros(len(made), np.int64)
        label[made] = of_made
        label[~made] = made_classes + _best_first(others, worth[~made], weight[~made])
        labels.append(label)
    last = _cluster(strength, weights[-1], CLASSES)
    # The first round's hands are dealt, whether or not they are then played.
    return [*labels, _best_first(last, beats, weights[-1])], [draws.dealt, *weights[1:]]


def sort_into_classes(game: Game) -> Classes:
    draws = Draws(game)
    in_play = _hands_in_play(game, draws)
    showdowns = Showdowns(game, draws.shapes, in_play[-1])
    chances = np.array(draws.chances(showdowns.share(_TO_BEAT)), np.float32).astype(float)
    keeps = np.array([draws.best_by_count(chance)[0] for chance in chances])
    labels, weights = _sort_hands(game, draws, in_play, keeps)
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

"""Sort a game's hands into classes, for a solver to play.

Hands that are alike in strength, and in the worth of each draw, share a class. Made hands have the
same classes until the last round, so that standing pat does not blur them.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats
from analysis.poker.games import Game
from analysis.strategy.holds import Draws, Ints
from analysis.strategy.showdowns import Showdowns, pat_shapes

# Classes are fitted to a player who draws to this share of the best starting hands, with a little
# weight on all hands.
_PLAYED, _OFF_RANGE = 0.6, 0.05
# A draw this much worse than the hand's best is no option, so its exact chance is ignored.
_HOPELESS = 0.2
# A very strong hand is one that beats this many opponents.
_CROWD = 6
_ROUNDS_OF_FITTING = 25


@kernel
def _nearest(points: Floats, centres: Floats, labels: Ints) -> None:
    for at in range(len(points)):
        least = np.inf
        for centre in range(len(centres)):
            apart = 0.0
            for axis in range(points.shape[1]):
                apart += (points[at, axis] - centres[centre, axis]) ** 2
            if apart < least:
                least, labels[at] = apart, centre


def _means(values: Floats, labels: Ints, weights: Floats, count: int) -> Floats:
    mass = np.maximum(np.bincount(labels, weights, count), 1e-300)
    means: Floats = np.bincount(labels, values * weights, count) / mass
    return means


def _cluster(features: list[Floats], weights: Floats, count: int) -> Ints:
    """Runs weighted k-means, started by halving the most varied cluster until there are enough."""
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
    labels = np.zeros(len(points), np.int64)
    for label, (_, members, _) in enumerate(parts):
        labels[members] = label
    for _ in range(_ROUNDS_OF_FITTING):
        centres = np.array([_means(axis, labels, weights, len(parts)) for axis in points.T])
        moved = labels.copy()
        _nearest(points, centres.T.copy(), moved)
        if len(np.unique(moved)) < len(parts):
            break
        labels = moved
    found: Ints = labels[back]
    return found


def _best_first(labels: Ints, worth: Floats, weights: Floats) -> Ints:
    means = _means(-worth, labels, weights, labels.max() + 1).round(9)
    ordered: Ints = means.argsort(kind="stable").argsort()[labels]
    return ordered


def hands_in_play(game: Game, draws: Draws) -> list[Floats]:
    """Returns how often each hand is held in each round."""
    in_play = [draws.dealt]
    for _ in range(3):
        chances = draws.chances(Showdowns(game, draws.shapes, in_play[-1]).share(2))
        in_play = draws.in_play(chances, _PLAYED)
    return in_play


def sort_hands(
    game: Game, draws: Draws, keeps: Ints, counts: tuple[int, int, int], crowds: Sequence[int] = ()
) -> tuple[list[Ints], list[Floats]]:
    """Returns each hand's class and how often it is held, as two lists indexed by round.

    `keeps` has the positions held, by draw, cards drawn and hand. `counts` are the classes before
    the last round, those of them that are made hands, and the classes of the last round. The
    chance of beating each of the `crowds` tells the best hands apart still more finely.
    """
    classes, made_classes, last_classes = counts
    in_play = hands_in_play(game, draws)
    at_the_end = in_play[-1]
    weights = [(1 - _OFF_RANGE) * held + _OFF_RANGE * draws.dealt for held in in_play]
    showdowns = Showdowns(game, draws.shapes, at_the_end)
    beats, sides = showdowns.share(1), showdowns.by_side()
    # Big pots are played among the best hands, so those are told apart most finely.
    strength = [side**power / len(sides) ** 0.5 for side in sides for power in (1, _CROWD, *crowds)]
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
        others = _cluster(features, weight[~made], classes - made_classes)
        worth = plain[round_][draws.holds].max(axis=0)
        label = np.zeros(len(made), np.int64)
        label[made] = of_made
        label[~made] = made_classes + _best_first(others, worth[~made], weight[~made])
        labels.append(label)
    last = _cluster(strength, weights[-1], last_classes)
    # The first round's hands are dealt, whether or not they are then played.
    return [*labels, _best_first(last, beats, weights[-1])], [draws.dealt, *weights[1:]]

"""The classes of hand that the solver plays, and what draws and showdowns do to them.

Hands that are alike in strength, and in the worth of each draw, share a class. Made hands have the
same classes until the last round, so that standing pat does not blur them.
"""

from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats, Masks
from analysis.kernels.seeds import branch, random_cards
from analysis.kernels.shapes import SHAPES, count_bits, shape_of, shapes_of
from analysis.kernels.table import MAX_DRAWS, MAX_ROUNDS, OPTIONS
from analysis.poker.games import Game
from analysis.strategy.baseline import BUCKETS, Baseline, hold_for
from analysis.strategy.holds import Draws, Ints
from analysis.strategy.showdowns import Showdowns, pat_shapes, share_between
from analysis.strategy.solver.sweep import Chance, Singles, aligned
from analysis.strategy.solver.tree import CLASSES, LAST_CLASSES

ClassTable: TypeAlias = NDArray[np.uint8]

RANKS, SUITS = 13, 4

_MADE_CLASSES = 60
# Classes are fitted to a player who draws to this share of the best starting hands, with a little
# weight on all hands.
_PLAYED, _STRAYS = 0.6, 0.05
# A draw this much worse than the hand's best is no option, so its exact chance is ignored.
_HOPELESS = 0.2
# A very strong hand is one that beats this many opponents.
_CROWD = 6
_EXAMPLES, _DRAWS_TALLIED, _ROUNDS_OF_FITTING = 64, 12_000_000, 25


class Classes(NamedTuple):
    # By shape and round. The best class is 0.
    of_shape: ClassTable
    # Each class's share of the starting hands.
    dealt: Singles
    # By draw, cards drawn and class: the chance of each class after it.
    after_draw: Singles
    # By draw, cards drawn and class: how many cards of each rank are thrown, on average.
    thrown: Singles
    # By round, rank, number of cards and class: the chance of holding none of that many given
    # cards of the rank.
    avoids: Singles
    # By round and class: the chance of each of self-play's buckets.
    buckets: Singles
    # By round and class: equally likely hands that stand for it.
    examples: Masks
    # By the other's class and one's own: the share of the pot.
    showdown: Singles

    def chance(self) -> Chance:
        in_order = np.tri(LAST_CLASSES) - np.eye(LAST_CLASSES) / 2
        showdown = self.showdown[:0] if np.array_equal(self.showdown, in_order) else self.showdown
        forward = self.after_draw / np.maximum(self.after_draw.sum(axis=3, keepdims=True), 1e-9)
        return Chance(aligned(forward), aligned(forward.swapaxes(2, 3)), aligned(showdown))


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
    """Weighted k-means, started by halving the most varied cluster until there are enough."""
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
        _nearest(points, centres.T.copy(), moved := labels.copy())
        if len(np.unique(moved)) < len(parts):
            break
        labels = moved
    found: Ints = labels[back]
    return found


def _best_first(labels: Ints, worth: Floats, weights: Floats) -> Ints:
    means = _means(-worth, labels, weights, labels.max() + 1).round(9)
    ordered: Ints = means.argsort(kind="stable").argsort()[labels]
    return ordered


def _sort(game: Game, draws: Draws, baseline: Baseline) -> tuple[list[Ints], list[Floats]]:
    """By round: each hand's class, and how often it is held."""
    at_the_end = draws.dealt
    for _ in range(3):
        chances = draws.chances(Showdowns(game, draws.shapes, at_the_end).share(2))
        at_the_end = (in_play := draws.in_play(chances, _PLAYED))[-1]
    weights = [(1 - _STRAYS) * held + _STRAYS * draws.dealt for held in in_play]
    showdowns = Showdowns(game, draws.shapes, at_the_end)
    beats, sides = showdowns.share(1), showdowns.by_side()
    # Big pots are played among the best hands, so those are told apart most finely.
    strength = [side**power / len(sides) ** 0.5 for side in sides for power in (1, _CROWD)]
    plain, strong = draws.chances(beats), draws.chances(showdowns.share(_CROWD))
    for_a_side = [draws.chances(side**2) for side in sides] if len(sides) > 1 else []

    def prospects(round_: int) -> list[Floats]:
        keeps = baseline.keep[draws.shapes, round_, 1:4].T.astype(np.int64)
        holds = np.take_along_axis(draws.holds, keeps, 0)
        found = []
        for chance, scale in ((plain, 1), (strong, 2), *((each, 1) for each in for_a_side)):
            by_count = chance[round_][holds] * scale
            found += [*np.maximum(by_count, by_count.max(axis=0) - _HOPELESS)]
        return found

    made = pat_shapes(game)[draws.shapes]
    features = [*strength, *(each / 2 for each in prospects(game.draws - 1))]
    often = np.mean(weights[1:-1], axis=0)[made]
    of_made = _cluster([each[made] for each in features], often, _MADE_CLASSES)
    of_made = _best_first(of_made, beats[made], often)
    labels = []
    for round_, weight in enumerate(weights[:-1]):
        # With more draws to come, it matters less what an unmade hand is worth as it stands.
        standing = [each * (round_ + 1) / (2 * game.draws) for each in strength]
        features = [each[~made] for each in (*prospects(round_), *standing)]
        others = _cluster(features, weight[~made], CLASSES - _MADE_CLASSES)
        worth = plain[round_][draws.holds].max(axis=0)
        label = np.zeros(len(made), np.int64)
        label[made] = of_made
        label[~made] = _MADE_CLASSES + _best_first(others, worth[~made], weight[~made])
        labels.append(label)
    last = _cluster(strength, weights[-1], LAST_CLASSES)
    # The first round's hands are dealt, whether or not they are then played.
    return [*labels, _best_first(last, beats, weights[-1])], [draws.dealt, *weights[1:]]


@kernel
def _tally_draws(
    baseline: Baseline, of_shape: ClassTable, hands: Masks, weights: Floats, round_: int,
    after: Floats, thrown: Floats,
) -> None:  # fmt: skip
    for at in range(len(hands)):
        cards = hands[at]
        shape = shape_of(cards)
        before, tries = of_shape[shape, round_], 16 + int(weights[at] * _DRAWS_TALLIED)
        for count in range(baseline.hand_size + 1):
            hold = hold_for(baseline, cards, shape, round_, count)
            for rank in range(RANKS):
                of_rank = count_bits((cards & ~hold) >> SUITS * rank & 15)
                thrown[count, before, rank] += weights[at] * of_rank
            for attempt in range(tries):
                caught = random_cards(count, cards, branch(branch(at, count), attempt))
                then = of_shape[shape_of(hold | caught), round_ + 1]
                after[count, before, then] += weights[at] / tries


@kernel
def showdown_row(baseline: Baseline, examples: NDArray[np.int32], shape: int) -> Singles:
    """The hand's share of the pot against each class of the last round."""
    row = np.zeros(LAST_CLASSES, np.float32)
    for theirs in range(LAST_CLASSES):
        for example in examples[theirs]:
            row[theirs] += share_between(baseline, shape, example) / _EXAMPLES
    return row


def _examples(draws: Draws, baseline: Baseline, labels: Ints, weights: Floats) -> Masks:
    """Evenly spread over each class, in the order of the showdown."""
    order = np.lexsort((baseline.second_place[draws.shapes], baseline.place[draws.shapes]))
    examples = np.zeros((CLASSES, _EXAMPLES), np.int64)
    for label in np.unique(labels):
        members = order[labels[order] == label]
        running = weights[members].cumsum()
        marks = (np.arange(_EXAMPLES) + 0.5) / _EXAMPLES * running[-1]
        examples[label] = draws.examples[members[np.searchsorted(running, marks)]]
    return examples


def natural_counts(baseline: Baseline, classes: Classes, round_: int) -> NDArray[np.uint8]:
    """By class: the number of cards that gives it the best chance."""
    counts: NDArray[np.uint8] = baseline.natural_draw[
        round_, classes.buckets[round_].argmax(axis=1)
    ]
    return counts


def last_shapes(examples: Masks) -> NDArray[np.int32]:
    """By class of the last round, the shapes of its examples."""
    return shapes_of(examples[-1, :LAST_CLASSES].ravel()).reshape(LAST_CLASSES, -1)


def sort_into_classes(game: Game, baseline: Baseline) -> Classes:
    """The holds, and the places at a showdown, are the baseline's."""
    draws = Draws(game)
    labels, weights = _sort(game, draws, baseline)
    of_shape = np.zeros((SHAPES, MAX_ROUNDS), np.uint8)
    of_shape[draws.shapes] = np.transpose(labels)
    after = np.zeros((MAX_DRAWS, OPTIONS, CLASSES, CLASSES))
    thrown = np.zeros((MAX_DRAWS, OPTIONS, CLASSES, RANKS))
    avoids = np.ones((MAX_ROUNDS, RANKS, SUITS + 1, CLASSES))
    buckets = np.zeros((MAX_ROUNDS, CLASSES, BUCKETS))
    held = [np.bitwise_count(draws.examples >> SUITS * rank & 15) for rank in range(RANKS)]
    for round_, (label, weight) in enumerate(zip(labels, weights, strict=True)):
        within = weight / np.bincount(label, weight)[label]
        np.add.at(buckets[round_], (label, baseline.bucket[draws.shapes, round_]), within)
        for rank, given in np.ndindex(RANKS, SUITS + 1):
            clear = np.array([comb(SUITS - given, n) / comb(SUITS, n) for n in range(SUITS + 1)])
            avoids[round_, rank, given] = np.bincount(label, within * clear[held[rank]], CLASSES)
        if round_ < game.draws:
            tallies = after[round_], thrown[round_]
            _tally_draws(baseline, of_shape, draws.examples, weight, round_, *tallies)
    mass = np.maximum(after.sum(axis=3, keepdims=True), 1e-300)
    examples = np.array([_examples(draws, baseline, *e) for e in zip(labels, weights, strict=True)])
    shapes = last_shapes(examples)
    rows = [[showdown_row(baseline, shapes, shape) for shape in some] for some in shapes]
    return Classes(
        of_shape,
        np.bincount(labels[0], draws.dealt, CLASSES).astype(np.float32),
        _coarse(after / mass),
        _coarse(thrown / mass),
        _coarse(avoids),
        _coarse(buckets),
        examples,
        np.mean(rows, axis=1).T.copy(),
    )


def _coarse(numbers: Floats) -> Singles:
    """Three digits are all that the sampling gives, and they keep the file small."""
    return numbers.astype(np.float16).astype(np.float32)

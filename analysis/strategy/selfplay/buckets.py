"""Sort a game's hands into buckets and choose their holds, knowing only its rankings.

Backward induction gives every hold's chance of ending as the best hand, which in a split game is
its share of the pot. Hands whose chances are alike, whether they stand pat or draw, share a bucket.
That separates smooth from rough draws, straight and flush draws from clean ones, badugis by the
three cards under them, and hands that play for one half from those that play for the other.
"""

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import new_record
from analysis.kernels.shapes import HOLD_SHAPES
from analysis.poker.games import Game
from analysis.strategy.baseline import BUCKETS, NEIGHBOURS, Baseline
from analysis.strategy.holds import Draws, Ints
from analysis.strategy.showdowns import Showdowns, pat_shapes, write_places

# The reference opponent plays this share of the best starting hands and draws to the end.
_PLAYED = 0.35
# Holds are chosen to beat two such opponents: strong hands also win the later bets.
_RIVALS = 2
# A draw this much worse than the hand's best is no option, so its exact chance is ignored.
_HOPELESS = 0.12
# Weight left on hands that the reference opponent would not hold; blinds and loose players do.
_STRAYS = 0.15


def _split(features: Floats, weights: Floats, groups: Ints) -> Ints:
    """Halve the most varied bucket along its most varied feature until there are enough."""

    def widest(members: Ints) -> tuple[float, Ints, NDArray[np.bool_]]:
        mean = np.average(features[:, members], axis=1, weights=weights[members])
        spread = (features[:, members] - mean[:, None]) ** 2 @ weights[members]
        axis = spread.argmax()
        return float(spread.sum()), members, features[axis, members] > mean[axis]

    parts = [widest(np.flatnonzero(groups == group)) for group in np.unique(groups)]
    while len(parts) < BUCKETS:
        _, members, above = parts.pop(max(range(len(parts)), key=lambda at: parts[at][0]))
        parts += [widest(members[above]), widest(members[~above])]
    buckets = np.zeros(len(weights), np.int64)
    for bucket, (_, members, _) in enumerate(parts):
        buckets[members] = bucket
    return buckets


def _means(values: Floats, buckets: Ints, weights: Floats) -> Floats:
    means: Floats = np.bincount(buckets, values * weights) / np.bincount(buckets, weights)
    return means


def _neighbours(features: Floats, buckets: Ints, weights: Floats, natural: Ints) -> Ints:
    """Each bucket's nearest with the same natural draw, and the bucket itself if those run out."""
    centres = np.array([_means(feature, buckets, weights) for feature in features]).T
    draws = _means(natural.astype(float), buckets, weights).round()
    apart = ((centres[:, None] - centres) ** 2).sum(axis=2)
    apart[(draws[:, None] != draws) | np.eye(BUCKETS, dtype=bool)] = np.inf
    nearest = apart.argsort(axis=1, kind="stable")[:, :NEIGHBOURS]
    found = np.isfinite(np.take_along_axis(apart, nearest, 1))
    return np.where(found, nearest, np.arange(BUCKETS)[:, None])


def _sensible_counts(natural: int, size: int) -> list[int]:
    """The natural draw, its neighbours, and standing pat, which may be a snow."""
    return [0, *range(max(natural - 1, 1), min(max(natural + 1, 2), size) + 1)]


def sort_hands(game: Game) -> Baseline:
    """A baseline that knows the game's hands and has no strategy yet."""
    draws = Draws(game)

    # The reference opponent and the best draws against it depend on each other, and soon settle.
    in_play = [draws.dealt]
    for _ in range(4):
        showdowns = Showdowns(game, draws.shapes, in_play[-1])
        chances = draws.chances(showdowns.share(_RIVALS))
        in_play = draws.in_play(chances, _PLAYED)
    beats, sides = showdowns.share(1), showdowns.by_side()
    against_one, against_many = draws.chances(beats), draws.chances(showdowns.share(6))
    weights = [(1 - _STRAYS) * held + _STRAYS * draws.dealt for held in in_play]
    # In a split game: which half a draw plays for.
    side_bias = [
        draws.along(chances, (sides[0] ** _RIVALS - other**_RIVALS) / 2) for other in sides[1:]
    ]

    baseline = new_record(Baseline)
    baseline.hand_size = game.cards
    write_places(baseline, game)
    made = pat_shapes(game)[draws.shapes].astype(float)

    def as_it_stands(power: float) -> list[Floats]:
        return [side**power / len(sides) for side in sides]

    def fill_buckets(round_: int, features: Floats, natural: Ints) -> Ints:
        buckets = _split(features, weights[round_], natural)
        # Numbered from the best hand down, by their share of the pot at a showdown.
        buckets = (
            _means(-beats, buckets, weights[round_])
            .round(9)
            .argsort(kind="stable")
            .argsort()[buckets]
        )
        baseline.bucket[draws.shapes, round_] = buckets
        baseline.made[round_] = _means(made, buckets, weights[round_]) > 0.5
        baseline.neighbours[round_] = _neighbours(features, buckets, weights[round_], natural)
        return buckets

    for round_, chance in enumerate(chances):
        keeps, by_count = draws.best_by_count(chance)
        natural = by_count.argmax(axis=0)
        features = [
            # Standing pat is rarely the plan with three draws to come, so it counts for less.
            *(side * (round_ + 1) / game.draws for side in as_it_stands(0.5)),
            *as_it_stands(_RIVALS),
            *np.maximum(by_count[1:4], by_count.max(axis=0) - _HOPELESS),
            *(c[round_][draws.holds[:-1]].max(axis=0) for c in (against_one, against_many)),
            *(bias[round_] for bias in side_bias),
        ]
        buckets = fill_buckets(round_, np.array(features), natural)
        baseline.keep[draws.shapes, round_, : len(keeps)] = keeps.T
        baseline.hold_chance[round_] = chance[:HOLD_SHAPES]
        for bucket, count in set(zip(buckets.tolist(), natural.tolist(), strict=True)):
            baseline.natural_draw[round_, bucket] = count
            baseline.sensible[round_, bucket, _sensible_counts(count, game.cards)] = True
    at_showdown = np.array([*as_it_stands(0.5), *as_it_stands(3)])
    fill_buckets(game.draws, at_showdown, np.zeros(len(beats), np.int64))
    baseline.dealt[:] = np.bincount(baseline.bucket[draws.shapes, 0], draws.dealt)
    return baseline

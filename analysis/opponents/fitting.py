"""Fit a style to opponents' lines: the likeliest one, given a prior that holds few lines near it.

The prior of a whole table is the usual style, and that of one opponent is their table's.
"""

from collections.abc import Sequence

import numpy as np

from analysis.kernels.ranking_tables import Floats
from analysis.margins import Z95
from analysis.opponents.evidence import Evidence, Line, Score
from analysis.opponents.read import Fit, Share
from analysis.strategy.baseline import Baseline
from analysis.strategy.tendencies import COSTLINESS, TENDENCIES, USUAL, Style

# The prior's standard deviations: of each lean and each care by itself, and of the looseness and
# the boldness that move many leans together.
_OF_A_LEAN, _OF_A_CARE, _OF_A_TRAIT = 1.5, 2.0, 1.0
_MOST_STEPS, _LONGEST_STEP, _SETTLED = 40, 2.0, 0.002
# With fewer, a share would only repeat the prior.
_FEWEST_CHANCES = 3


def _prior_precision() -> Floats:
    traits = np.array([[(t.loose, t.bold), (0, 0)] for t in TENDENCIES], float).reshape(-1, 2)
    apart = np.diag(np.tile([_OF_A_LEAN, _OF_A_CARE], len(TENDENCIES)) ** 2)
    precision: Floats = np.linalg.inv(apart + _OF_A_TRAIT**2 * traits @ traits.T)
    return precision


_PRECISION = _prior_precision()


def fit_style(baseline: Baseline, lines: Sequence[Line], prior: Style = USUAL) -> Fit:
    if not lines:
        return Fit(prior, {})
    evidence, centre = Evidence(baseline, lines), np.ravel(prior).astype(float)

    def climb_to(point: Floats) -> tuple[Score, float, Floats]:
        score, pull = evidence.score(point.reshape(-1, 2)), _PRECISION @ (point - centre)
        return score, score.log_likelihood - pull @ (point - centre) / 2, score.slopes - pull

    # The BFGS method, with the lines' information as its first guess of the curvature.
    point, (score, height, slopes) = centre, climb_to(centre)
    curve, reach = score.information + _PRECISION, 1.0
    for _ in range(_MOST_STEPS):
        step = np.linalg.solve(curve, slopes)
        if step @ slopes < _SETTLED:
            break
        step *= reach * min(1, _LONGEST_STEP / abs(step).max())
        new_score, new_height, new_slopes = climb_to(point + step)
        if new_height < height:
            reach /= 2
            continue
        if (bend := slopes - new_slopes) @ step > 0:
            expected = curve @ step
            curve += np.outer(bend, bend) / (bend @ step)
            curve -= np.outer(expected, expected) / (expected @ step)
        point, score, height, slopes, reach = point + step, new_score, new_height, new_slopes, 1.0
    leanings = point.reshape(-1, 2)
    return Fit(tuple(map(tuple, leanings.round(2).tolist())), _shares(leanings, score))


def _shares(leanings: Floats, score: Score) -> dict[str, Share]:
    """Each interval is even on the scale of log-odds."""
    covariance, shares = np.linalg.inv(score.information + _PRECISION), {}
    design = np.array([np.ones_like(COSTLINESS), -COSTLINESS])[:, :-1]
    for at, (tendency, chances) in enumerate(zip(TENDENCIES, score.chances, strict=True)):
        if (total := chances.sum()) >= _FEWEST_CHANCES:
            taken = 1 / (1 + np.exp(-leanings[at] @ design))
            share = taken @ chances / total
            slope = design @ (chances * taken * (1 - taken)) / total / (share * (1 - share))
            own = slice(2 * at, 2 * at + 2)
            reach = Z95 * np.sqrt(slope @ covariance[own, own] @ slope)
            odds = share / (1 - share) * np.exp([0, -reach, reach])
            share, low, high = (odds / (1 + odds)).round(3).tolist()
            shares[tendency.id] = Share(share, low, high, round(float(total)))
    return shares

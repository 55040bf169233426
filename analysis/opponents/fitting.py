"""Fits a style to public actions, as the most probable one under a Gaussian prior.

The prior of a whole table is the baseline, and that of one opponent is their table's style.
"""

from collections.abc import Sequence

import numpy as np

from analysis.engine.habits import HABITS, style_terms
from analysis.engine.networks import Survey
from analysis.engine.styles import SPANS, TENDENCIES, USUAL, Tendency
from analysis.engine.tells import Tells
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.table import OPTIONS, STAGES
from analysis.margins import Z95
from analysis.opponents.public_actions import SHOWN, Actions
from analysis.opponents.read import SET_READS, Fit, Read, Share
from analysis.strategy.holds import Ints

# The prior lets each tendency vary alone, and the usual player's faults come together. Bluffs and
# snows are left out of those, so that a read excuses no fold without evidence of them.
_TOGETHER = np.where(np.isin(range(TENDENCIES), [Tendency.BLUFFS, Tendency.SNOWS]), 0, USUAL)
_ALONE = (SPANS[:, 1] - SPANS[:, 0]) / 5
_PRECISION = np.linalg.inv(np.diag(_ALONE**2) + 0.6**2 * np.outer(_TOGETHER, _TOGETHER))
# Chance alone puts a sound player's fit this far from the baseline one time in twenty: the 95th
# percentile of chi-squared, for 11 tendencies.
_BY_CHANCE = 19.7
_MOST_STEPS, _LONGEST_STEP, _SETTLED = 20, 0.5, 0.01
# An option that is rarer than this is left out of the curvature, to which it adds little.
_NEGLIGIBLE = 1e-3
# A habit is left out with fewer opportunities than this, as its share would only repeat the prior.
_FEWEST_CHANCES = 3


def fit_style(
    survey: Survey, actions: Actions, places: Sequence[int], prior: Sequence[float] = ()
) -> Fit:
    """Fits a style to the actions at the indexes in `places`."""
    chosen, centre = np.array(places, np.int64), np.array(prior or [0.0] * TENDENCIES)
    style = centre.copy()
    # Newton's method. The likelihood is concave, since log-odds are linear in the style.
    for _ in range(_MOST_STEPS):
        slopes, information = _score(actions.tells, actions.taken, chosen, style)
        slopes, information = slopes - _PRECISION @ (style - centre), information + _PRECISION
        step = np.linalg.solve(information, slopes)
        style += step * min(1, _LONGEST_STEP / max(abs(step).max(), 1e-9))
        if step @ slopes < _SETTLED:
            break
    is_told_apart, covariance = style @ information @ style > _BY_CHANCE, np.linalg.inv(information)
    style, stages = style.clip(*SPANS.T), actions.stage[chosen]
    turns = np.bincount(stages[stages != SHOWN], minlength=STAGES)
    doubt = (covariance.trace() / (covariance.trace() + style @ style)) ** 0.5
    return Fit(
        tuple(style.round(2).tolist()) if is_told_apart or prior else (),
        round(float(doubt), 2),
        _shares(survey, style, covariance.astype(np.float64), turns),
    )


@kernel
def _score(tells: Tells, taken: Ints, places: Ints, style: Floats) -> tuple[Floats, Floats]:
    """Returns the gradient of the log-likelihood, and the Fisher information."""
    slopes, information = np.zeros(TENDENCIES), np.zeros((TENDENCIES, TENDENCIES))
    chances, mean = np.zeros(OPTIONS), np.zeros(TENDENCIES)
    for at in places:
        odds, legal = tells.odds[at], tells.legal[at]
        # A fold with nothing to call, or a raise past the cap, is outside the model.
        if not legal >> taken[at] & 1:
            continue
        total = 0.0
        for option in range(OPTIONS):
            log_odds = odds[option, 0] - odds[taken[at], 0]
            for one in range(TENDENCIES):
                log_odds += style[one] * (odds[option, 1 + one] - odds[taken[at], 1 + one])
            chances[option] = np.exp(min(log_odds, 30.0)) if legal >> option & 1 else 0.0
            total += chances[option]
        for one in range(TENDENCIES):
            mean[one] = 0
            for option in range(OPTIONS):
                mean[one] += chances[option] / total * odds[option, 1 + one]
            slopes[one] += odds[taken[at], 1 + one] - mean[one]
        for option in range(OPTIONS):
            for one in range(TENDENCIES if chances[option] > _NEGLIGIBLE * total else 0):
                gap = chances[option] / total * (odds[option, 1 + one] - mean[one])
                for other in range(one + 1):
                    information[one, other] += gap * (odds[option, 1 + other] - mean[other])
    for one in range(TENDENCIES):
        for other in range(one):
            information[other, one] = information[one, other]
    return slopes, information


def _shares(survey: Survey, style: Floats, covariance: Floats, turns: Ints) -> dict[str, Share]:
    """Returns each habit's share, with an interval that is symmetric in log-odds."""
    ways = np.linalg.cholesky(covariance).T
    log_odds, up, down = (
        style_terms(styles) @ survey.habit_weights for styles in (style, style + ways, style - ways)
    )
    reach = Z95 * np.sqrt((((up - down) / 2) ** 2).sum(axis=0))
    shares = 1 / (1 + np.exp(-(log_odds[:, None] + reach[:, None] * [0, -1, 1])))
    chances = (survey.habit_chances @ turns).round().astype(int).tolist()
    return {
        habit: Share._make([*figures, count])
        for habit, figures, count in zip(HABITS, shares.round(3).tolist(), chances, strict=True)
        if count >= _FEWEST_CHANCES
    }


def style_of(read: Read) -> tuple[float, ...]:
    """Returns the fitted style, with the reads that the user set replacing their tendencies."""
    style = [*(read.style or [0.0] * TENDENCIES)]
    for name in read.set_reads:
        for tendency, value in SET_READS[name].style.items():
            style[Tendency[tendency]] = value
    return tuple(style)

"""How people stray from the baseline.

Where the baseline means one option, a player takes another at odds that depend on the stage, the
kind of hand, and how much worse that option is. Slips are the habits of the simulated players, and
the look-ahead's model of real opponents.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Singles
from analysis.kernels.records import Record, array_field, new_record
from analysis.kernels.table import (
    CALL,
    DRAW_STAGES,
    FOLD,
    LATER_BET_STAGES,
    OPTIONS,
    RAISE,
    STAGES,
)
from analysis.strategy.holds import Ints

# Kinds of hand, as people tell them apart: made and strong; made but rough; one card short; further
# short; and busted, though standing pat or out of draws.
STRONG, ROUGH, SHORT_DRAW, LONG_DRAW, BUSTED = KINDS = range(5)
DRAWS = SHORT_DRAW, LONG_DRAW

# Added to a kind when there is a bet to call: many who bet a hand would not raise with it.
FACING = len(KINDS)

# An option's regret is what it loses, in big bets, as a step of this ladder. One step more marks an
# option that the rules bar.
REGRETS = np.array([0, 0.015, 0.03, 0.05, 0.08, 0.12, 0.17, 0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3])
BARRED = len(REGRETS)

# By stage, kind of hand, option meant, option taken, and the regret of the one taken.
ODDS_SHAPE = (STAGES, 2 * FACING, OPTIONS, OPTIONS, BARRED + 1)

# A solve leaves every option a small share, and on a rare line more than that. Neither is meant
# if it is under this share, or loses this many big bets to the hand's whole strategy.
_LEAST_MEANT, _CLEAR_LOSS = 0.01, 0.25
_LEAST_SHARE = 1e-6
# The step of regret of each hundredth of a big bet.
_STEP_OF = np.searchsorted((REGRETS[1:] + REGRETS[:-1]) / 2, np.arange(300) / 100)


class Slips(Record):
    """The odds at which a player takes another option than the one that the baseline means."""

    odds = array_field(np.float32, *ODDS_SHAPE)
    # The chance of any slip, whatever the regrets.
    at_most = array_field(np.float64, *ODDS_SHAPE[:3])


def slips_with(odds: NDArray[np.float64]) -> Slips:
    slips = new_record(Slips)
    slips.odds[..., :BARRED] = odds[..., :BARRED]
    slips.odds[:, :, range(OPTIONS), range(OPTIONS)] = 0
    most = slips.odds.max(axis=4).sum(axis=3, dtype=float)
    slips.at_most[:] = most / (1 + most)
    return slips


def slips_from(
    strays: Mapping[tuple[int, int, int], float], kinds: tuple[int, ...] = tuple(KINDS)
) -> Slips:
    """Slips with these chances by (stage, meant, taken), however bad the option taken."""
    chances = np.zeros(ODDS_SHAPE)
    for (stage, meant, taken), chance in strays.items():
        chances[stage, [*kinds, *(kind + FACING for kind in kinds)], meant, taken] = chance
    return slips_with(chances / np.maximum(1 - chances.sum(axis=3, keepdims=True), 1e-12))


@kernel
def regret_step(loss: float) -> int:
    return int(_STEP_OF[int(100 * loss)] if loss < REGRETS[-1] - 0.01 else BARRED - 1)


@kernel
def slip_at(
    stage: int, codes: Ints, base: int, classes: int, unit: float, slips: Slips, kinds: Ints,
    weights: Singles, values: Singles, out: Singles,
) -> None:  # fmt: skip
    """The shares of one line's options. `kinds` is by class, and `unit` stands for a big bet."""
    options, betting = len(codes), not stage & 1
    meant, odds, fading = np.empty(options), np.empty(options), np.empty(options)
    steps = np.empty(options, np.int64)
    facing = FACING * (betting and codes[0] == FOLD)
    sizes = max((codes == RAISE).sum(), 1)
    for label in range(classes):
        first, mean, weight, in_all = base + label, 0.0, 0.0, 0.0
        for option in range(options):
            at = first + option * classes
            mean, weight = mean + (weights[at] + 1e-30) * values[at], weight + weights[at] + 1e-30
        for option in range(options):
            at = first + option * classes
            loss, share = (
                max(mean / weight - values[at], 0.0) / unit,
                (weights[at] + 1e-30) / weight,
            )
            steps[option] = regret_step(loss)
            # The ladder of regrets ends, and the cost of folding the best hand does not.
            fading[option] = (REGRETS[-1] / max(loss, REGRETS[-1])) ** 4
            meant[option] = share * (share >= _LEAST_MEANT and loss < _CLEAR_LOSS)
            meant[option] += _LEAST_SHARE * (loss == 0)
            in_all += meant[option]
            out[at] = _LEAST_SHARE
        for option in range(options):
            if meant[option]:
                total = 0.0
                for taken in range(options):
                    odds[taken] = (taken == option) + fading[taken] * slips.odds[
                        stage,
                        kinds[label] + facing,
                        codes[option],
                        codes[taken],
                        steps[taken],
                    ] / (sizes if codes[taken] == RAISE else 1)
                    total += odds[taken]
                for taken in range(options):
                    out[first + taken * classes] += meant[option] / in_all * odds[taken] / total


SOUND = slips_from({})
# Never lets go of a draw after the first or the second.
CHASER = slips_from({(stage, FOLD, CALL): 1.0 for stage in LATER_BET_STAGES[:-1]}, kinds=DRAWS)
# Throws one card too many, one time in three.
OVER_DRAWER = slips_from({(stage, n, n + 1): 1 / 3 for stage in DRAW_STAGES for n in (0, 1, 2)})
# Calls with a third of the hands that should be folded before the first draw.
LOOSE = slips_from({(0, FOLD, CALL): 1 / 3})
# Misses most bets and raises after a draw.
PASSIVE = slips_from({(stage, RAISE, CALL): 0.8 for stage in LATER_BET_STAGES})

"""What each leak costs over many hands, how that moves, and whether the sample can tell."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.results.leaks import (
    CONFIDENCE,
    FEWEST_TIMES,
    Change,
    CostlyHand,
    Direction,
    LeakCost,
    PatternShare,
    Rate,
    RuleCost,
    TrendPeriod,
)
from analysis.review.leaks import LEAKS, leaks_in

# A dozen leaks are tested at once. At 99% each, about one report in twenty has a false alarm.
_TO_BE_SURE = 0.99
# A rule is named only if it accounts for this share of its leak's cost.
_MUCH_OF_A_LEAK = 0.15
# However many the hands, the model's own error can give a sound player a cost this large per 100.
FINEST_COST = 0.5
# The smallest change that is reported, keyed by whether the game is limit. The model's own error is
# much the same before and after, so it cancels in a change.
_FINEST_CHANGE = {True: 0.1, False: 0.5}

# The grid on which resampled totals are counted, and its width in standard deviations.
_STEPS, _WIDTH = 2**13, 24
# Past this many hands, resampling only reproduces the normal curve, slowly.
_NORMAL_ENOUGH = 1_000
# A shorter period's interval would be too wide to read, and more periods would crowd the chart.
_SHORTEST_PERIOD, _MOST_PERIODS = 200, 12
# This is the z-score for a statistical power of 80%.
_POWER = 0.84


def _z(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


class Tally(NamedTuple):
    # The signed cost of each hand that was charged or credited under the leak.
    hand_costs: NDArray[np.float64] = np.empty(0)
    times: int = 0
    opportunities: int = 0
    # Each item is a pattern, how often it was seen, and its total cost.
    patterns: Sequence[tuple[str, int, float]] = ()
    # The count and the cost for each rule and game, the costliest first.
    rules: Sequence[tuple[str, str, int, float]] = ()
    # The part of the cost from the times that the play was made.
    cost_of_the_play: float = 0.0


def _interval(costs: NDArray[np.float64], hands: int, confidence: float) -> tuple[float, float]:
    """Bounds on the total cost, from resampling whole hands. Hands not in `costs` cost 0.

    No samples are drawn: the distribution of a resample's total is that of one hand, convolved
    once for each hand.
    """
    total = float(costs.sum())
    spread = np.sqrt(max((costs**2).sum() - total**2 / hands, 0))
    if len(costs) > _NORMAL_ENOUGH or spread < 1e-6 * abs(total) or not spread:
        reach = _z(confidence) * spread
        return float(total - reach), float(total + reach)
    step = _WIDTH * spread / _STEPS
    # A cost is shared between the two points of the grid that it lies between.
    below, rest = np.divmod(costs / step, 1)
    points = np.concatenate([below, below + 1, [0]]).astype(np.int64) % _STEPS
    one_hand = np.bincount(points, np.concatenate([1 - rest, rest, [hands - len(costs)]]), _STEPS)
    start = round(total / step) - _STEPS // 2
    totals = np.roll(np.fft.irfft(np.fft.rfft(one_hand / hands) ** hands), -start).cumsum()
    low, high = np.searchsorted(totals, [(1 - confidence) / 2, (1 + confidence) / 2]) + start
    return float(low * step), float(high * step)


def cost_per_100(
    hand_costs: NDArray[np.float64], hands: int, confidence: float = CONFIDENCE
) -> Rate:
    scale = 100 / max(hands, 1)
    # The costs are sorted, so that the order in which hands were imported makes no difference.
    costs = np.sort(hand_costs)
    low, high = _interval(costs, hands, confidence) if len(costs) else (0.0, 0.0)
    return Rate(float(costs.sum()) * scale, low * scale, high * scale)


def cost_leaks(
    tallies: Mapping[str, Tally],
    hands: int,
    worst: Mapping[str, list[CostlyHand]] | None = None,
    in_limit: bool = True,
) -> list[LeakCost]:
    """Every leak of that unit over that many priced hands, costliest first."""
    leaks = []
    scale = 100 / max(hands, 1)
    for leak in leaks_in(in_limit):
        costs, times, opportunities, patterns, rules, of_the_play = tallies.get(leak, Tally())
        cost, low, high = sure = cost_per_100(costs, hands)
        if max(low, -high) > FINEST_COST:
            sure = cost_per_100(costs, hands, _TO_BE_SURE)
        is_a_gain = sure.high < -FINEST_COST and len(costs) >= FEWEST_TIMES
        leaks.append(
            LeakCost(
                in_limit=in_limit,
                id=leak,
                cost_per_100=cost,
                low=low,
                high=high,
                count=times,
                opportunities=opportunities,
                significant=sure.low > FINEST_COST and min(times, len(costs)) >= FEWEST_TIMES,
                patterns=[
                    PatternShare(id=pattern, count=seen, cost_per_100=total * scale)
                    for pattern, seen, total in sorted(patterns, key=lambda row: -row[2])
                ],
                rules=[
                    RuleCost(rule=rule, game=game, count=seen, cost_per_100=total * scale)
                    for rule, game, seen, total in rules
                    if total * scale >= _MUCH_OF_A_LEAK * cost
                ],
                adjustment=LEAKS[leak].pays[of_the_play * scale > cost / 2] if is_a_gain else None,
                worst_hands=(worst or {}).get(leak, []),
            )
        )
    return sorted(leaks, key=lambda leak: -leak.cost_per_100)


def _rate(costs: NDArray[np.float64]) -> Rate:
    return cost_per_100(costs[costs != 0], len(costs))


def trend_periods(times: NDArray[np.datetime64], costs: NDArray[np.float64]) -> list[TrendPeriod]:
    """Splits hands, given in the order of play, into two or more equal periods, or else none."""
    count = min(len(costs) // _SHORTEST_PERIOD, _MOST_PERIODS)
    if count < 2:
        return []
    edges = np.linspace(0, len(costs), count + 1).astype(int).tolist()
    return [
        TrendPeriod(
            start=times[first].astype("datetime64[us]").item(),
            end=times[end - 1].astype("datetime64[us]").item(),
            first_hand=first + 1,
            hands=end - first,
            **dict(zip(("cost_per_100", "low", "high"), _rate(costs[first:end]), strict=True)),
        )
        for first, end in pairwise(edges)
    ]


def compare(
    before: NDArray[np.float64], after: NDArray[np.float64], in_limit: bool = True
) -> Change:
    """Tests whether a leak's cost changed, given its cost in each hand before and after."""
    was, now = _rate(before), _rate(after)
    moved = now.per_100 - was.per_100
    # A few hands without the habit show no variance, so half of the earlier variance is the floor.
    spread_before = 1e4 * float(before.var()) if len(before) else 0.0
    spread_after = 1e4 * float(after.var()) if len(after) else 0.0
    known = spread_before / max(len(before), 1)
    spread = max(spread_after, spread_before / 2)
    error = sqrt(known + spread / max(len(after), 1))
    shown, change = (
        Rate(moved, moved - z * error, moved + z * error)
        for z in map(_z, (CONFIDENCE, _TO_BE_SURE))
    )

    seen = np.count_nonzero(before) + np.count_nonzero(after)
    enough = len(before) > 0 and len(after) > 0 and seen >= FEWEST_TIMES
    direction, needed, finest = Direction.UNCLEAR, None, _FINEST_CHANGE[in_limit]
    if enough and change.high < -finest:
        direction = Direction.BETTER
    elif enough and change.low > finest:
        direction = Direction.WORSE
    elif enough and change.low > -was.per_100 / 2:
        direction = Direction.SAME
    else:
        drop = max(was.per_100 / 2, -moved if len(after) else 0) - finest
        room = (max(drop, 0) / (_z(_TO_BE_SURE) + _POWER)) ** 2 - known
        if room > 0 and spread:
            needed = max(ceil((spread / room - len(after)) / 100), 1) * 100
    return Change(
        hands_before=len(before),
        hands_after=len(after),
        before=was,
        after=now,
        change=shown,
        direction=direction,
        hands_needed=needed,
    )

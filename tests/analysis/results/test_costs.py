import numpy as np
import pytest

from analysis.results.costs import Tally, compare, cost_leaks, cost_per_100, trend_periods
from analysis.results.leaks import Direction
from analysis.review.leaks import leaks_in


def chasing(costs, hands):
    leaks = cost_leaks({"chasing": Tally(np.asarray(costs, float), len(costs), hands)}, hands)
    return next(leak for leak in leaks if leak.id == "chasing")


def test_a_cost_must_pass_the_models_own_error_and_in_limit_a_change_may_be_finer():
    def found(cost, in_limit):
        tallies = {"chasing": Tally(np.full(1_000, cost / 100), 1_000, 1_000)}
        change = compare(np.full(1_000, cost / 100), np.zeros(1_000), in_limit)
        first = cost_leaks(tallies, 1_000, in_limit=in_limit)[0]
        return first.significant, change.direction is Direction.BETTER

    assert found(0.6, True) == found(0.6, False) == (True, True)
    assert found(0.4, True) == (False, True)
    assert found(0.4, False) == (False, False)


def test_every_leak_is_listed_costliest_first():
    tallies = {"limping": Tally(np.array([2.0])), "chasing": Tally(np.array([-1.0]))}
    leaks = cost_leaks(tallies, 50)
    assert len(leaks) == len(leaks_in(True))
    assert [(leak.id, leak.cost_per_100) for leak in (leaks[0], leaks[-1])] == [
        ("limping", 4),
        ("chasing", -2),
    ]


@pytest.mark.parametrize("seen", [400, 4_000], ids=["resampled", "normal curve"])
def test_the_interval_is_as_wide_as_theory_says(seen):
    hands = 10 * seen
    leak = chasing([1.0] * seen, hands)
    half_width = 100 * 1.96 * (0.1 * 0.9 / hands) ** 0.5
    assert leak.cost_per_100 == pytest.approx(10)
    assert (10 - leak.low, leak.high - 10) == pytest.approx((half_width, half_width), rel=0.1)
    assert leak.significant


def test_a_handful_of_hands_is_never_significant():
    leak = chasing([1.0] * 7, 10)
    assert leak.low > 0
    assert not leak.significant


def test_a_sure_cost_finer_than_the_model_can_tell_is_no_leak():
    leak = chasing([0.05] * 2_000, 100_000)
    assert leak.low > 0
    assert not leak.significant


def test_costs_that_cancel_are_not_significant():
    assert not chasing([1.0, -0.9] * 50, 1_000).significant


def costs(rng, hands, often):
    """A habit that costs half a big bet, on average, in that share of the hands."""
    return (rng.random(hands) < often) * rng.exponential(0.5, hands)


def test_an_interval_is_that_of_resampling_the_hands():
    rng = np.random.default_rng(0)
    hands = costs(rng, 500, 0.03) - costs(rng, 500, 0.02)
    resampled = 100 * rng.choice(hands, (40_000, 500)).mean(axis=1)
    rate = cost_per_100(hands[hands != 0], 500)
    assert [rate.low, rate.high] == pytest.approx(np.quantile(resampled, [0.025, 0.975]), abs=0.08)


def test_trend_periods_cover_every_hand_and_average_to_the_whole():
    hands = costs(np.random.default_rng(1), 1_003, 0.1)
    times = np.datetime64("2026-01-01") + np.arange(1_003).astype("timedelta64[m]")
    parts = trend_periods(times, hands)
    assert sum(part.hands for part in parts) == 1_003
    assert sum(p.cost_per_100 * p.hands for p in parts) == pytest.approx(100 * hands.sum())
    assert trend_periods(times[:399], hands[:399]) == []


def test_a_habit_that_stays_is_seldom_said_to_have_changed():
    rng = np.random.default_rng(2)
    found = [compare(costs(rng, 1_000, 0.05), costs(rng, n, 0.05)) for n in (20, 200, 1_000) * 200]
    assert sum(c.direction in (Direction.BETTER, Direction.WORSE) for c in found) <= 12


def test_a_habit_that_goes_or_grows_is_seen_to():
    rng = np.random.default_rng(3)
    much, little = costs(rng, 1_000, 0.2), costs(rng, 1_000, 0.02)
    assert compare(much, little).direction is Direction.BETTER
    assert compare(little, much).direction is Direction.WORSE
    assert compare(costs(rng, 9_000, 0.2), costs(rng, 9_000, 0.2)).direction is Direction.SAME


def test_the_hands_needed_usually_show_a_halved_cost():
    rng = np.random.default_rng(4)
    before = costs(rng, 3_000, 0.15)
    needed = compare(before, np.zeros(0)).hands_needed
    halved = [
        compare(before, rng.choice(before, needed) * (rng.random(needed) < 0.5)) for _ in range(200)
    ]
    assert 0.65 < np.mean([change.direction is Direction.BETTER for change in halved]) < 0.95
    assert compare(before[:60], np.zeros(0)).hands_needed is None


def test_a_clear_gain_is_an_adjustment_and_says_which_play_won():
    def found(of_the_play):
        tally = Tally(np.full(40, -1.0), 20, cost_of_the_play=of_the_play)
        return next(leak for leak in cost_leaks({"over-folding": tally}, 500) if leak.count)

    assert found(0).adjustment == "These opponents bluff too much, and your calls won."
    assert found(-40).adjustment == "These opponents seldom bluff, and your folds saved money."
    assert not any(
        leak.adjustment for leak in cost_leaks({"chasing": Tally(np.full(3, -1.0), 3)}, 500)
    )

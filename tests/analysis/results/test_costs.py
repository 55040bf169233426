import numpy as np
import pytest

from analysis.poker.rake import Rake, infer_rake
from analysis.results.costs import Tally, cost_leaks


def chasing(costs, hands):
    leaks = cost_leaks({"chasing": Tally(np.asarray(costs, float), len(costs), hands)}, hands)
    return next(leak for leak in leaks if leak.id == "chasing")


def test_every_leak_is_listed_costliest_first():
    tallies = {"limping": Tally(np.array([2.0])), "chasing": Tally(np.array([-1.0]))}
    leaks = cost_leaks(tallies, 50)
    assert len(leaks) == 11
    assert [(leak.id, leak.cost_per_100) for leak in (leaks[0], leaks[-1])] == [
        ("limping", 4),
        ("chasing", -2),
    ]


@pytest.mark.parametrize("seen", [400, 4_000], ids=["resampled", "normal curve"])
def test_the_interval_is_as_wide_as_theory_says(seen):
    hands = 10 * seen
    leak = chasing([1.0] * seen, hands)
    half_width = 100 * 2.576 * (0.1 * 0.9 / hands) ** 0.5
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


@pytest.mark.parametrize(
    ("pots", "rake"),
    [
        ([(500, 0)], Rake()),
        ([(211, 10), (130, 6), (400, 20)], Rake(0.05, 0)),
        ([(1000, 45), (2000, 90), (3000, 100), (4000, 100), (9000, 100)], Rake(0.045, 100)),
    ],
    ids=["none", "rounded down to cents", "capped"],
)
def test_the_rake_schedule_is_read_from_the_pots(pots, rake):
    assert infer_rake(pots) == rake


@pytest.mark.parametrize("schedule", [Rake(), Rake(0.05, 0), Rake(0.05, 50), Rake(0.025, 30)])
@pytest.mark.parametrize("odd", [(2550, 100), (300, 50), (9000, 50), (9000, 1), (2000, 0)])
def test_odd_hands_change_neither_the_rate_nor_the_cap(schedule, odd):
    rate, cap = schedule
    pots = [(pot, min(int(pot * rate), cap or pot)) for pot in range(400, 2600, 100)]
    assert infer_rake(pots) == infer_rake([*pots, odd]) == infer_rake([*pots, odd, odd]) == schedule

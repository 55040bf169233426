import pytest

from analysis.poker.rake import Rake, infer_rake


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

import pytest

from analysis.kernels.table import FOLD, RAISE
from analysis.odds.openings import opening_chart
from analysis.poker.games import GAMES
from analysis.report.calculations import chart_of
from tests.analysis.reviews import always_calls
from tests.analysis.strategy.test_baseline import shares_after
from tests.games import the_main_priced_games


@the_main_priced_games
def test_a_chart_covers_every_hand_and_adds_up_to_the_baselines_openings(game):
    chart = chart_of(game, 6)
    *groups, everything = chart.groups
    assert chart.seats == ["early", "hijack", "cutoff", "button", "small blind"]
    assert sum(group.dealt for group in groups) == pytest.approx(1)
    opens = [shares_after(game, 6, *[FOLD] * seat)[RAISE] for seat in range(5)]
    assert everything.raises == pytest.approx(opens, abs=1e-5)
    assert groups[1].raises[0] > 0.9 > 0.01 > groups[-1].raises[0]


def test_a_chart_is_of_the_baseline_that_it_is_given():
    everything = opening_chart(GAMES["badugi"], always_calls(), players=3)[-1]
    assert (everything.raises, everything.limps) == ([0, 0], pytest.approx([1, 1]))

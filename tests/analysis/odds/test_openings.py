from itertools import permutations

import numpy as np
import pytest

from analysis.engine.shipped import shipped_committee
from analysis.kernels.table import FOLD, blinds_table
from analysis.odds.openings import _name_hands, opening_plays
from analysis.report.calculations import chart_of
from analysis.strategy.starts import starts_of
from tests.analysis.engine.test_shipped import opens
from tests.games import the_main_games


@the_main_games
def test_a_chart_covers_every_hand_and_adds_up_to_the_baselines_openings(game):
    chart = chart_of(game, 6)
    *groups, everything = chart.groups
    assert chart.seats == ["early", "hijack", "cutoff", "button", "small blind"]
    assert sum(group.dealt for group in groups) == pytest.approx(1)
    # A chart rounds each start to one play, and the small blind mixes with a third of its hands.
    enters = [1 - opens(game, folds)[FOLD] for folds in range(5)]
    gaps = abs(np.add(everything.raises, everything.limps) - enters)
    assert (gaps < [0.04, 0.04, 0.04, 0.04, 0.08]).all()
    assert groups[1].raises[0] > 0.9 > 0.01 > groups[-1].raises[0]


@the_main_games
@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_groups_rows_say_which_of_its_hands_make_up_each_seats_share(game, players):
    chart = chart_of(game, players)
    for group in chart.groups[:-1]:
        assert sum(row.dealt for row in group.rows) == pytest.approx(group.dealt)
        assert all(row.hands.strip(", ") for row in group.rows)
        for at, raises in enumerate(group.raises):
            rows = [row for row in group.rows if row.first_seat in chart.seats[: at + 1]]
            raised = sum(row.dealt for row in rows if row.play == "raise")
            assert raised == pytest.approx(raises * group.dealt)


@the_main_games
def test_no_hand_opens_where_a_better_one_of_its_kind_folds(game):
    starts, table = starts_of(game), blinds_table(game.deal, [1000] * game.max_seats)
    enters = opening_plays(shipped_committee(game), table)[0] != FOLD
    for (one, its), (other, too) in permutations(zip(starts.starts, enters, strict=True), 2):
        assert (its >= too).all() or not one.outranks(other, game)


@pytest.mark.parametrize(
    ("chosen", "name"),
    [("11100", "8-5 or better"), ("11010", "8-3, 8-4, 8-6"), ("01110", "8-4 to 8-6")],
)
def test_hands_are_named_by_their_runs(chosen, name):
    names = [f"8-{second}" for second in range(3, 8)]
    assert _name_hands(names, [bit == "1" for bit in chosen], is_last=False) == name

import pytest

from analysis.results.selection import Selection
from ingest.pipeline.reviewing import review_due
from ingest.store.queries.opponents import opponents
from ingest.store.queries.statistics import starting_hand_results, statistics_report
from tests.samples import (
    BADUGI,
    CHASE,
    HERO,
    PAT_ALL_THE_WAY,
    SHOWDOWN,
    SINGLE_DRAW,
    UNPRICED,
    WALK,
    changed,
    imported,
)


def test_statistics_add_up_by_seat_and_street(sample_database):
    report = statistics_report(sample_database, Selection("Hero", "badugi"))
    by_id = {statistic.id: statistic for statistic in report.statistics}
    vpip, drawn = by_id["vpip"], by_id["cards-drawn"]
    assert (vpip.chances, vpip.value, vpip.by_street) == (3, pytest.approx(2 / 3), {})
    assert 0 < vpip.low < vpip.value < vpip.high < 1
    seats = {seat: figure.value for seat, figure in vpip.by_seat.items()}
    assert seats == {"cutoff": 0, "button": 1, "big blind": 1}
    assert (vpip.by_seat["cutoff"].baseline, vpip.by_seat["button"].baseline) == (0, 1)
    assert {draw: f.value for draw, f in drawn.by_street.items()} == {"1": 1.5, "2": 1.5, "3": 1}
    assert list(by_id["fold-to-pat"].by_street) == ["2", "3"]


def test_a_hand_that_is_pat_all_the_way_is_faced_on_every_street(database):
    imported(database, PAT_ALL_THE_WAY)
    review_due(database)
    [folds] = [s for s in statistics_report(database, HERO).statistics if s.id == "fold-to-pat"]
    assert {street: f.value for street, f in folds.by_street.items()} == {"1": 0, "2": 0, "3": 1}


def test_statistics_leave_out_games_without_a_baseline_unless_one_is_chosen(database):
    imported(database, f"{CHASE}\n{SINGLE_DRAW}\n{UNPRICED}")
    review_due(database)
    reports = [statistics_report(database, Selection("Hero", g)) for g in (None, "27sd", "27td")]
    counts = [(report.hands, report.other_hands, report.other_unit_hands) for report in reports]
    assert counts == [(1, 1, 1), (1, 0, 0), (1, 0, 0)]
    drawn = [s.value for r in reports for s in r.statistics if s.id == "cards-drawn"]
    assert drawn == [2, 1, None]


def test_results_by_starting_hand_and_opponents(sample_database):
    best, *rest = starting_hand_results(sample_database, BADUGI)
    assert (best.name, best.hands, best.played, best.result) == ("Three-card 5", 1, 1, 3.9)
    assert sum(group.hands for group in rest) == 2
    seen = {o.opponent: (o.hands, round(o.vpip * 3)) for o in opponents(sample_database, BADUGI)}
    assert seen == {"river rat": (3, 1), "tri:corn": (3, 1), "Late [x]": (3, 0)}


def test_limit_and_other_hands_of_a_game_are_grouped_apart(database):
    limit = [SHOWDOWN, CHASE]
    pot_limit = changed(WALK, ("Badugi Limit ($0.50/$1.00", "Badugi Pot Limit ($0.25/$0.50"))
    imported(database, "\n\n".join([*limit, pot_limit, changed(CHASE, ("0103", "0104"))]))
    review_due(database)
    kinds = [group.in_limit for group in starting_hand_results(database, HERO)]
    assert kinds == [True, True, False]

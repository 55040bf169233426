from datetime import date

import pytest

from analysis.errors import StandpatError
from analysis.results.selection import WORST_FIRST, OffChart, Search, Selection
from ingest.pipeline.reviewing import review_due
from ingest.store.coaching.opens import opens, save_chart
from ingest.store.queries.leaks import leak_report
from ingest.store.queries.listing import list_hands
from ingest.store.queries.sessions import sessions_report, timeline
from tests.samples import BADUGI, CHASE, HERO, SHOWDOWN, WALK, changed, imported, rows


def numbers(database, selection=BADUGI, **search):
    total, hands = list_hands(database, selection, Search(**search), 10)
    assert total == len(hands)
    return [hand.hand_no[-3:] for hand in hands]


@pytest.mark.parametrize(
    ("selection", "hands"),
    [
        (HERO, 7),
        (Selection("Hero' OR true --"), 0),
        (HERO._replace(in_tournament=True), 3),
        (HERO._replace(stakes="0.50/1 USD"), 3),
        (BADUGI._replace(fewest_players=3, most_players=4), 3),
        (BADUGI._replace(fewest_players=5), 0),
        (BADUGI._replace(seat="button"), 1),
        (HERO.between(date(2025, 7, 4), date(2025, 7, 4)), 3),
        (BADUGI.between(None, date(2025, 7, 3)), 0),
    ],
)
def test_each_filter_narrows_every_report_alike(sample_database, selection, hands):
    report = leak_report(sample_database, selection)
    assert len(numbers(sample_database, selection)) == hands
    assert report.hands + report.unjudged_hands == hands
    assert sum(s.hands for s in sessions_report(sample_database, selection).sessions) == hands


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ({}, ["103", "102", "101"]),
        ({"order": "won"}, ["101", "102", "103"]),
        ({"cards": "a25"}, ["101"]),
        ({"cards": "QQ 3c"}, ["103"]),
        ({"cards": "QQQ"}, []),
        ({"cards": "3d"}, []),
        ({"cards": "#0102"}, ["102"]),
        ({"draws": "1, 1 pat"}, ["101"]),
        ({"draws": "2"}, ["103"]),
        ({"leak": "chasing"}, ["103"]),
        ({"least_pot": 6}, ["101"]),
        ({"start_group": "Three-card 5"}, ["101"]),
    ],
)
def test_hands_are_searched_and_sorted(sample_database, search, found):
    assert numbers(sample_database, **search) == found


@pytest.mark.parametrize(("search", "named"), [({"cards": "A2x"}, "2x"), ({"draws": "two"}, "two")])
def test_a_search_that_does_not_read_says_what_is_wrong(sample_database, search, named):
    with pytest.raises(StandpatError, match=named):
        numbers(sample_database, **search)


def test_a_listed_hand_has_its_worst_decision(sample_database):
    [worst] = list_hands(sample_database, BADUGI, WORST_FIRST, 1).hands
    loss, hand_no, step = rows(
        sample_database,
        "SELECT loss, hand_no, step FROM decisions JOIN hands USING (hand_no) "
        "WHERE game = 'badugi' ORDER BY loss DESC",
    )[0]
    assert (worst.loss, worst.hand_no, worst.step) == (loss, hand_no, step)
    [dot] = timeline(sample_database, BADUGI, 1)[1].rows(named=True)
    assert (dot["hand_no"], dot["hand"], dot["profit"]) == (hand_no, 3, pytest.approx(1.4))


def test_a_search_for_a_leak_lists_each_hand_by_that_leaks_decision(database):
    keeps_queens = changed(CHASE, ("[Qd Qc]", "[3c 8d]"), ("to Hero [3c 8d] ", "to Hero [Qd Qc] "))
    imported(database, f"{changed(CHASE, ('0103', '0104'))}\n\n{keeps_queens}")
    review_due(database)
    found = rows(database, "SELECT DISTINCT leak, hand_no FROM decisions WHERE leak NOT NULL")
    assert len(found) > len({hand_no for _, hand_no in found})
    listed = [
        (hand.leak, hand.hand_no)
        for leak in {leak for leak, _ in found}
        for hand in list_hands(database, HERO, Search(leak=leak), 10).hands
    ]
    assert sorted(listed) == sorted(found)


def test_the_opens_that_the_audit_counts_can_be_listed(database):
    folded = changed(WALK, ("0102", "0109"), ("Ks Qs Js 9h", "Ks Qd Jc 9h"))
    imported(database, "\n\n".join([SHOWDOWN, WALK, folded, CHASE]))
    review_due(database)
    save_chart(
        database, "mine.txt", b"game: badugi\ncutoff: pat K or better\nbutton: pat 4 or better"
    )
    [game] = opens(database, HERO)
    assert [(s.seat, s.too_loose, s.too_tight) for s in game.seats] == [
        ("cutoff", 0, 1),
        ("button", 1, 0),
    ]
    assert numbers(database, off_chart=OffChart(loose=True)) == ["101"]
    assert numbers(database, off_chart=OffChart(loose=False)) == ["109"]
    assert numbers(database, off_chart=OffChart(loose=True, baseline=True)) == []
    [loose] = list_hands(database, HERO, Search(off_chart=OffChart(loose=True)), 10).hands
    assert (loose.round, loose.action) == (0, "raise")


@pytest.mark.parametrize("number", ["102408", "102345", "7000"])
def test_a_hand_number_is_found_however_it_is_typed(database, number):
    imported(database, changed(CHASE, ("900000000103", number)) + "\n\n" + SHOWDOWN)
    for typed in (number, f" #{number}", f"Hand #{number}:"):
        assert numbers(database, cards=typed) == [number[-3:]]

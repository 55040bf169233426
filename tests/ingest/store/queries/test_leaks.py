from dataclasses import replace

import pytest

from analysis.results.selection import Selection
from ingest.pipeline.reviewing import review_due
from ingest.store.queries.leak_details import (
    calls_with_a_draw,
    draws_beside_the_baseline,
    leak_details,
)
from ingest.store.queries.leaks import (
    costly_hands,
    leak_report,
    one_leak,
)
from tests.samples import BADUGI, CHASE, FIVE_NEW_CARDS, HERO, changed, imported, rows


def test_a_snow_is_labelled_and_counted_with_how_often_it_worked(database):
    snow = changed(
        FIVE_NEW_CARDS,
        ("discards 5 cards [Kc Kd Qh Js Ac]", "stands pat on [Kc Kd Qh Js Ac]"),
        ("Dealt to Hero [2c 4d 7h Qs Qd]\n", ""),
    )
    value = changed(snow, ("Kc Kd Qh Js Ac", "2c 3d 4h 5s 8c"), ("0301", "0309"))
    imported(database, f"{snow}\n{value}")
    review_due(database)
    assert rows(database, "SELECT hand_no, action FROM decisions WHERE snow") == [
        ("900000000301", "pat")
    ]
    report = leak_report(database, Selection("Hero"))
    assert (report.snows, report.snows_worked) == (1, 1)


def test_the_leak_report_counts_only_priced_hands(sample_database):
    report = leak_report(sample_database, Selection("Hero"))
    assert (report.hands, report.tournament_hands, report.unjudged_hands) == (6, 3, 1)
    assert report.small_sample
    assert not any(leak.significant for leak in report.leaks)


def test_a_leaks_cost_is_its_hands_costs_per_100(sample_database):
    report = leak_report(sample_database, Selection("Hero", "badugi"))
    chasing = next(leak for leak in report.leaks if leak.id == "chasing")
    [worst] = chasing.worst_hands
    assert (report.hands, chasing.count, worst.hand_no) == (3, 2, "900000000103")
    assert "two-at-last-draw" in {part.id for part in chasing.patterns}
    [(cost,)] = rows(
        sample_database,
        "SELECT sum(cost) FROM charges JOIN hands USING (room, hand_no) "
        "WHERE leak = 'chasing' AND hands.game = 'badugi'",
    )
    assert chasing.cost_per_100 == pytest.approx(100 * cost / 3)


def test_a_leaks_places_add_up_to_its_cost(sample_database):
    for leak in leak_report(sample_database, HERO).leaks:
        alone = one_leak(sample_database, HERO, leak.id)
        assert (alone.hands, alone.cost) == (6, replace(leak, worst_hands=[]))
        places = leak_details(sample_database, HERO, leak.id).places
        assert sum(place.cost_per_100 for place in places) == pytest.approx(leak.cost_per_100)
        assert sum(place.count for place in places) == leak.count


def test_chases_and_draws_are_set_beside_the_price_and_the_baseline(sample_database):
    last = calls_with_a_draw(sample_database, BADUGI).rows(named=True)[-1]
    assert last["had"] < last["needs"] == pytest.approx(1 / 5.25)
    drawn = draws_beside_the_baseline(sample_database, BADUGI)
    assert (drawn["draws"].sum(), (drawn["drawn"] * drawn["draws"]).sum()) == (6, 8)


def test_a_brief_report_lacks_only_the_details(sample_database):
    full = leak_report(sample_database, HERO, worst_hands=0)
    assert any(leak.patterns for leak in full.leaks)
    leaks = [replace(leak, opportunities=0, patterns=[], rules=[]) for leak in full.leaks]
    brief = leak_report(sample_database, HERO, worst_hands=0, brief=True)
    assert brief == replace(full, fields=[], leaks=leaks)


def test_of_hands_that_cost_the_same_the_last_imported_are_listed(database):
    imported(database, "\n\n".join(changed(CHASE, ("0103", f"1{n:03}")) for n in range(8)))
    review_due(database)
    hands = costly_hands(database, Selection("Hero"), "chasing", 3)
    assert len({hand.cost for hand in hands}) == 1
    assert [hand.hand_no[-1] for hand in hands] == ["5", "6", "7"]

"""The queries behind the dashboard's lists, filters and drill."""

import shutil
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from analysis.errors import StandpatError
from analysis.results.drill import best_answer, choices, right_answers
from analysis.results.hands import Subject
from analysis.results.selection import WORST_FIRST, OffChart, Search, Selection
from ingest.pipeline.importing import import_paths
from ingest.pipeline.rebuilding import rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.coaching.drills import drill, save_answer
from ingest.store.coaching.notes import annotate
from ingest.store.coaching.opens import opens, save_chart
from ingest.store.database import Database
from ingest.store.queries.hand import reviewed_hand
from ingest.store.queries.leaks import (
    calls_with_a_draw,
    draws_beside_the_baseline,
    leak_details,
    leak_report,
    one_leak,
)
from ingest.store.queries.listing import list_hands
from ingest.store.queries.sessions import sessions_report, timeline
from ingest.store.queries.statistics import opponents, starting_hand_results
from ingest.store.selection import choices as filter_choices
from tests.samples import CHASE, ROOMS, SHOWDOWN, SIDE_POTS, WALK, changed, imported, rows

HERO = Selection("Hero")
BADUGI = Selection("Hero", "badugi")
NOW = datetime(2026, 1, 1, tzinfo=UTC).replace(tzinfo=None)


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


def test_the_filters_offer_what_was_played(sample_database):
    offered = filter_choices(sample_database)
    assert offered.games == ["badugi", "27td"]
    assert offered.stakes[0] == "0.50/1 USD"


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


def test_a_leaks_places_add_up_to_its_cost(sample_database):
    for leak in leak_report(sample_database, HERO).leaks:
        assert one_leak(sample_database, HERO, leak.id) == (6, replace(leak, worst_hands=[]))
        places = leak_details(sample_database, HERO, leak.id).places
        assert sum(place.cost_per_100 for place in places) == pytest.approx(leak.cost_per_100)
        assert sum(place.count for place in places) == leak.count


def test_chases_and_draws_are_set_beside_the_price_and_the_baseline(sample_database):
    last = calls_with_a_draw(sample_database, BADUGI).rows(named=True)[-1]
    assert last["had"] < last["needs"] == pytest.approx(1 / 5.25)
    drawn = draws_beside_the_baseline(sample_database, BADUGI)
    assert (drawn["draws"].sum(), (drawn["drawn"] * drawn["draws"]).sum()) == (6, 8)


def test_results_by_starting_hand_and_opponents(sample_database):
    best, *rest = starting_hand_results(sample_database, BADUGI)
    assert (best.name, best.hands, best.played, best.result) == ("Three-card 5", 1, 1, 3.9)
    assert sum(group.hands for group in rest) == 2
    seen = {o.name: (o.hands, round(o.vpip * 3)) for o in opponents(sample_database, BADUGI)}
    assert seen == {"river rat": (3, 1), "tri:corn": (3, 1), "Late [x]": (3, 0)}


def test_limit_and_other_hands_of_a_game_are_grouped_apart(database):
    limit = [SHOWDOWN, CHASE]
    pot_limit = changed(WALK, ("Badugi Limit ($0.50/$1.00", "Badugi Pot Limit ($0.25/$0.50"))
    imported(database, "\n\n".join([*limit, pot_limit, changed(CHASE, ("0103", "0104"))]))
    review_due(database)
    kinds = [group.in_limit for group in starting_hand_results(database, HERO)]
    assert kinds == [True, True, False]


def test_no_limit_hands_have_their_rate_in_big_blinds(database):
    import_paths(database, [ROOMS / "pokerstars.txt"])
    [total] = sessions_report(database, Selection("Hero", "27sd", currency="USD")).totals
    [(rate,)] = rows(
        database,
        "SELECT 100 * avg(net / big_blind) FROM results JOIN hands USING (room, hand_no) "
        "WHERE player = 'Hero' AND game = '27sd' AND hands.currency = 'USD'",
    )
    assert (total.win_rate, total.big_blind_win_rate) == (None, pytest.approx(rate))


def test_a_missed_question_returns_sooner_and_progress_survives_a_rebuild(
    sample_database, tmp_path
):
    database = Database(shutil.copy(sample_database.path, tmp_path / "copy.duckdb"))
    first = drill(database, HERO, None, NOW)
    save_answer(database, first.question, "x", correct=False, now=NOW)
    second = drill(database, HERO, None, NOW)
    assert second.question != first.question
    save_answer(database, second.question, "x", correct=True, now=NOW)
    rebuild(database)
    review_due(database)

    soon = drill(database, HERO, None, NOW + timedelta(minutes=5))
    assert (soon.question, soon.due, soon.new) == (first.question, 1, first.new - 2)
    assert (soon.answers, soon.correct, soon.next_due) == (2, 1, NOW + timedelta(days=1))
    for day in (1, 4):
        save_answer(database, second.question, "x", correct=True, now=NOW + timedelta(days=day))
    later = drill(database, HERO, None, NOW + timedelta(days=4))
    assert (later.learned, later.next_due) == (1, NOW + timedelta(days=11))


def test_a_questions_choices_give_nothing_away(sample_database):
    decisions = reviewed_hand(sample_database, "900000000103").decisions
    chase = next(d for d in decisions if (d["round"], d["action"]) == (2, "call"))
    assert (choices(chase), right_answers(chase)) == (["fold", "call", "raise"], ["fold"])


def test_the_baselines_own_plays_are_asked_last(sample_database, tmp_path):
    database = Database(shutil.copy(sample_database.path, tmp_path / "copy.duckdb"))
    first = drill(database, HERO, None, NOW).question
    with database.writing() as connection:
        connection.execute(
            "UPDATE stored_options SET baseline_share = 0.9 WHERE (text_id, step) IN (SELECT "
            "text_id, step FROM stored_decisions JOIN stored_plays USING (text_id) "
            "WHERE hand_no = ? AND turn = ?)",
            [first.hand_no, first.turn],
        )
    assert drill(database, HERO, None, NOW).question not in (first, None)


def test_each_right_answer_in_a_row_waits_longer_and_a_miss_starts_again(copy):
    question, now = drill(copy, BADUGI, "chasing", NOW).question, NOW
    days = [timedelta(days=count) for count in (1, 3, 7, 21, 60, 60)]
    for correct, wait in [*((True, wait) for wait in days), (False, timedelta(minutes=3))]:
        save_answer(copy, question, "x", correct=correct, now=now)
        now += wait
        early = drill(copy, BADUGI, "chasing", now - timedelta(seconds=1))
        assert (early.due, early.next_due) == (0, now)
        assert drill(copy, BADUGI, "chasing", now).question == question
    assert drill(copy, BADUGI, "chasing", now).learned == 0


@pytest.mark.parametrize("verdict", ["good", "unjudged"])
def test_a_coachs_harsher_ruling_is_the_drills_first_question(copy, verdict):
    [(hand_no, turn)] = rows(
        copy,
        f"SELECT hand_no, turn FROM decisions WHERE verdict = '{verdict}' ORDER BY ALL LIMIT 1",
    )
    before, subject = drill(copy, HERO, None, NOW), Subject("PokerStars", hand_no, "Hero", turn)
    annotate(copy, subject, ruling="mistake")
    after = drill(copy, HERO, None, NOW)
    assert (after.question, after.new) == (subject, before.new + 1)
    decision = reviewed_hand(copy, hand_no).decisions[turn - 1]
    assert best_answer(decision) != decision["action"]
    assert decision["action"] in {*choices(decision)} - {*right_answers(decision)}


def test_a_search_for_a_leak_lists_each_hand_by_that_leaks_decision(sample_database):
    found = rows(
        sample_database, "SELECT DISTINCT leak, hand_no FROM decisions WHERE leak NOT NULL"
    )
    assert len(found) > len({hand_no for _, hand_no in found})
    listed = [
        (hand.leak, hand.hand_no)
        for leak in {leak for leak, _ in found}
        for hand in list_hands(sample_database, HERO, Search(leak=leak), 10).hands
    ]
    assert sorted(listed) == sorted(found)


def test_the_opens_that_the_audit_counts_can_be_listed(database):
    folded = changed(WALK, ("0102", "0109"), ("Ks Qs Js 9h", "Ks Qd Jc 9h"))
    imported(database, "\n\n".join([SHOWDOWN, WALK, folded, CHASE]))
    review_due(database)
    save_chart(
        database, "mine.txt", "game: badugi\ncutoff: pat K or better\nbutton: pat 4 or better"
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


def test_the_filters_offer_a_players_own_stakes(database):
    higher = changed(SIDE_POTS, ("Hero", "Other"))
    imported(database, f"{CHASE}\n\n{higher}")
    assert filter_choices(database, HERO) == (["badugi"], ["0.50/1 USD"])
    assert len(filter_choices(database).stakes) == 2

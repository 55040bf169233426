from dataclasses import replace
from datetime import datetime
from decimal import Decimal

import pytest

from analysis.results.selection import Selection
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.store.queries.leaks import leak_report
from ingest.store.queries.sessions import sessions_and_graphs, sessions_report
from tests.running import standpat, standpat_json
from tests.samples import (
    CHASE,
    HERO,
    ROOMS,
    SHOWDOWN,
    SIDE_POTS,
    SPLIT_POT,
    WALK,
    changed,
    chase_at,
    imported,
    rows,
)


def test_currencies_are_never_summed(sample_database):
    results = sessions_report(sample_database, Selection("Hero")).totals
    assert [(p.currency, p.hands, p.net) for p in results] == [
        ("USD", 4, Decimal("-2.60")),
        ("chips", 3, Decimal(-178)),
    ]
    graph = sessions_and_graphs(sample_database, Selection("Hero"))[1]["USD"]
    assert graph["profit"].to_list() == pytest.approx([0, -4, -0.1, -0.1, -2.6])
    assert graph["without_luck"][-1] == pytest.approx(float(-results[0].net_luck) - 2.6, abs=0.01)


@pytest.mark.parametrize(("time", "hands"), [("20:36:30 ET", [3]), ("20:36:31 ET", [2, 1])])
def test_a_break_of_over_half_an_hour_starts_a_session(database, tmp_path, time, hands):
    late = changed(CHASE, ("20:06:58 ET", time), ("2:06:58 CET", f"2:{time[3:8]} CET"))
    (tmp_path / "hands.txt").write_text("\n\n".join([late, SHOWDOWN, WALK]))
    import_paths(database, [tmp_path / "hands.txt"])
    report = sessions_report(database, HERO)
    assert [session.hands for session in report.sessions] == hands
    assert (report.unreviewed_hands, report.sessions[0].luck) == (3, None)
    review_due(database)
    assert [session.priced_hands for session in sessions_report(database, HERO).sessions] == hands


def test_a_session_splits_into_luck_and_the_rest(sample_database):
    badugi = Selection("Hero", "badugi")
    report = sessions_report(sample_database, badugi)
    [session], [total] = report.sessions, report.totals
    assert (session.start, session.hands) == (datetime.fromisoformat("2025-07-04 00:05:09"), 3)
    assert (session.net, session.result) == (Decimal("1.40"), pytest.approx(1.4))
    assert session.luck == pytest.approx(session.deal_luck + session.draw_luck)
    assert session.adjusted == pytest.approx(session.result - session.luck)
    assert total.adjusted_win_rate == pytest.approx(100 * session.adjusted / 3)

    leaks = leak_report(sample_database, badugi)
    assert leaks.loss_per_100 == pytest.approx(sum(leak.cost_per_100 for leak in leaks.leaks))
    assert leaks.loss_low <= leaks.loss_per_100 == pytest.approx(total.loss_per_100)


def test_an_unjudged_hand_keeps_its_money_and_stays_out_of_the_rates(sample_database):
    dollars, chips = sessions_report(sample_database, HERO).totals
    assert (dollars.hands, dollars.priced_hands, dollars.net) == (4, 3, Decimal("-2.60"))
    assert dollars.win_rate == pytest.approx(100 * 1.4 / 3)
    assert (chips.currency, chips.hands) == ("chips", 3)


def test_a_filter_chooses_among_a_sessions_hands_and_never_splits_it(database):
    """The big blinds are 50 minutes apart, with a hand on the button before and between them."""
    between = changed(SHOWDOWN, ("20:05:09 ET", "20:35:00 ET"), ("0101", "0105"))
    hands = [SHOWDOWN, chase_at("20:10:00", "0106"), between, chase_at("21:00:00", "0107")]
    imported(database, "\n\n".join(hands))
    review_due(database)
    [whole] = sessions_report(database, HERO).sessions
    [part] = sessions_report(database, HERO._replace(seat="big blind")).sessions
    assert (whole.hands, part.hands, part.began) == (4, 2, whole.start)
    assert part.start > part.began


def test_each_tournament_is_a_session_with_its_buy_in_and_finish(database):
    paid = "Hero finished the tournament in 2nd place and received $7.50.\n*** SUMMARY"
    last = changed(SIDE_POTS, ("0201", "0209"), ("15:00:00", "17:00:00"), ("*** SUMMARY", paid))
    beside_it = changed(SPLIT_POT, ("01/12 15:00:00", "01/11 15:01:00"))
    imported(database, "\n\n".join([last, SIDE_POTS, beside_it]))
    review_due(database)
    report = sessions_report(database, HERO)
    assert [(s.tournament, s.hands, s.buy_in, s.place, s.prize) for s in report.sessions] == [
        ("700000001", 2, "$5.00+$0.50 USD", 2, "$7.50"),
        ("700000002", 1, "Freeroll", None, None),
    ]
    assert leak_report(database, report.sessions[0].of(HERO)).hands == 2
    printed = " ".join(standpat("sessions", "--db", database.path).stdout.split())
    assert (
        "Tournament #700000001, buy-in $5.00+$0.50 USD: 2nd; paid 5.50 USD, won 7.50 USD."
        in printed
    )
    assert "Win rate" not in printed


def test_a_session_counts_its_rejected_hands_until_a_file_supplies_them(database):
    broken = changed(SHOWDOWN, ("$7.75", "$9.75"))
    anothers = changed(broken, ("0101", "0901"), ("Hero", "Heroine"))
    next_day = changed(broken, ("0101", "0902"), ("07/03 20:05:09", "07/04 20:05:09"))
    imported(database, "\n\n".join([broken, anothers, next_day, CHASE]))
    report = sessions_report(database, HERO)
    assert (report.sessions[0].rejected_hands, report.rejected_hands) == (1, 2)
    imported(database, SHOWDOWN, "whole.txt")
    report = sessions_report(database, HERO)
    assert (report.sessions[0].rejected_hands, report.rejected_hands) == (0, 1)


def test_one_session_over_two_files_is_one_session(database):
    imported(database, SHOWDOWN, "first.txt")
    imported(database, f"{WALK}\n{CHASE}", "second.txt")
    [session] = standpat_json("sessions", "--db", database.path)["sessions"]
    assert (session["hands"], session["net"]) == (3, 1.4)


def test_no_limit_hands_have_their_rate_in_big_blinds(database):
    import_paths(database, [ROOMS / "pokerstars.txt"])
    [total] = sessions_report(database, Selection("Hero", "27sd", currency="USD")).totals
    [(rate,)] = rows(
        database,
        "SELECT 100 * avg(net / big_blind) FROM results JOIN hands USING (room, hand_no) "
        "WHERE player = 'Hero' AND game = '27sd' AND hands.currency = 'USD'",
    )
    assert (total.win_rate, total.big_blind_win_rate) == (None, pytest.approx(rate))


@pytest.mark.parametrize("selection", [HERO, HERO._replace(seat="big blind")])
def test_the_latest_sessions_alone_are_as_in_the_whole_report(database, selection):
    """The later tournament to end began first, and the hands are not imported in order."""
    last = changed(SIDE_POTS, ("0201", "0209"), ("15:00:00", "17:00:00"))
    between = changed(SPLIT_POT, ("01/12 15:00:00", "01/11 16:00:00"))
    cash = [chase_at("22:10:00", "0107"), SHOWDOWN, chase_at("22:00:00", "0106"), CHASE]
    imported(database, "\n\n".join([last, SIDE_POTS, between, *cash]))
    review_due(database)
    whole, _ = sessions_and_graphs(database, selection)
    latest, _ = sessions_and_graphs(database, selection, latest_only=True)
    ended_last = {s.currency: s for s in sorted(whole.sessions, key=lambda s: s.end)}
    assert ended_last["USD"].hands == 2
    whole = replace(whole, totals=[replace(total, by_game=[]) for total in whole.totals])
    assert latest == replace(whole, sessions=[*ended_last.values()]) != whole


def test_a_long_graph_is_thinned_and_keeps_both_ends(sample_database, monkeypatch):
    whole = sessions_and_graphs(sample_database, HERO)[1]["USD"]
    monkeypatch.setattr("ingest.store.queries.sessions._GRAPH_POINTS", 2)
    thinned = sessions_and_graphs(sample_database, HERO)[1]["USD"]
    assert thinned.equals(whole[[0, 3, 4]])

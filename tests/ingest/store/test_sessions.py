from datetime import date, datetime
from decimal import Decimal

import pytest

from analysis.results.selection import Selection
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.store.queries.leaks import leak_report
from ingest.store.queries.sessions import sessions_report
from ingest.store.queries.statistics import statistics_report
from tests.running import standpat, standpat_json
from tests.samples import CHASE, SHOWDOWN, SIDE_POTS, SPLIT_POT, WALK, changed, imported

HERO = Selection("Hero")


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


def chase_at(time, number):
    return changed(CHASE, ("20:06:58 ET", f"{time} ET"), ("0103", number))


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
    assert "Tournament #700000001, buy-in $5.00+$0.50 USD: 2nd, won $7.50." in printed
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


def test_an_evening_is_one_day_in_its_own_zone_and_two_in_utc(database):
    imported(database, "\n\n".join([chase_at("19:50:00", "0106"), chase_at("20:10:00", "0107")]))
    options = "--from", "2025-07-03", "--to", "2025-07-03", "--db", database.path
    [in_utc] = standpat_json("sessions", *options)["sessions"]
    [at_home] = standpat_json("sessions", *options, "--zone", "new york")["sessions"]
    assert (in_utc["hands"], at_home["hands"], at_home["start"]) == (1, 2, "2025-07-03T23:50:00")

    assert standpat_json("zone", "Tokyo", "--db", database.path) == {
        "zone": "Asia/Tokyo",
        "saved": True,
    }
    assert standpat_json("sessions", *options)["sessions"] == [in_utc]
    printed = standpat("sessions", *options).stdout
    assert all(part in printed for part in ("Tokyo time", "2025-07-04 08:50", "03 Jul 2025 UTC"))
    hand = standpat("hand", "900000000106", "--db", database.path, "--zone", "America/Chicago")
    assert "03 Jul 2025 18:50 Chicago time" in hand.stdout
    assert not standpat_json("zone", "--forget", "--db", database.path)["saved"]
    wrong = standpat("sessions", "--zone", "Berlim", "--db", database.path, status=2)
    assert "Did you mean Europe/Berlin?" in wrong.stderr


def test_a_day_on_which_the_clocks_change_has_23_hours():
    day = HERO._replace(zone_of_days="America/New_York").between(date(2025, 3, 9), date(2025, 3, 9))
    assert (f"{day.since:%d %H:%M}", f"{day.until:%d %H:%M}") == ("09 05:00", "10 03:59")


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
    assert list(by_id["fold-to-pat"].by_street) == ["1", "2", "3"]

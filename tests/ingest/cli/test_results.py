import re

from tests.running import standpat, standpat_json
from tests.samples import chase_at, imported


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
    assert all(part in printed for part in ("Tokyo time", "04 Jul 2025 08:50", "03 Jul 2025 UTC"))
    hand = standpat("hand", "900000000106", "--db", database.path, "--zone", "America/Chicago")
    assert "03 Jul 2025 18:50 Chicago time" in hand.stdout
    assert not standpat_json("zone", "--forget", "--db", database.path)["saved"]
    wrong = standpat("sessions", "--zone", "Berlim", "--db", database.path, status=2)
    assert "Did you mean Europe/Berlin?" in wrong.stderr


def test_sessions_are_printed_with_their_luck(sample_database):
    options = ("--game", "badugi", "--db", sample_database.path)
    [session] = standpat_json("sessions", *options)["sessions"]
    parts = [f"{session[key]:+.1f}" for key in ("result", "luck", "deal_luck", "draw_luck")]
    parts[2:2] = "±", f"{max(session['luck_error'], 0.1):.1f}"
    [line] = [line for line in standpat("sessions", *options).stdout.split("\n") if "2025" in line]
    assert line.split()[:13] == ["04", "Jul", "2025", "00:05", "3", "+1.40", "USD", *parts]


def test_the_report_says_that_the_sample_is_small_and_lists_the_worst_hands(sample_database):
    report = standpat("leaks", "--db", sample_database.path).stdout
    assert "too small to tell" in report
    assert "priced in chips" in report
    assert "#900000000103  [3c 8d Jc Jd] After the second draw: called. Better: fold." in report


def test_statistics_are_printed_beside_the_baselines(sample_database):
    options = ("--game", "badugi", "--db", sample_database.path)
    printed = standpat("stats", "--definitions", *options).stdout
    assert re.search(r"^VPIP +\*0% +\*100% +\*100% *\n +0% +100% +\d+%", printed, re.MULTILINE)
    assert "A walk in the big blind" in printed
    vpip, *others = standpat_json("stats", *options)["statistics"]
    assert (vpip["id"], vpip["chances"], vpip["by_seat"]["button"]["value"]) == ("vpip", 3, 1)
    assert all(statistic["definition"] for statistic in others)

import os
import re
import socket

import pytest

from analysis.results.selection import Selection
from analysis.review.leaks import LEAKS
from ingest.pipeline.reviewing import review_due
from ingest.store.queries.statistics import statistics_report
from tests.running import standpat, standpat_json, standpat_process
from tests.samples import CHASE, SAMPLES, SINGLE_DRAW, changed, imported


def test_import_review_and_leaks_keep_their_contract(database):
    db = ("--db", database.path)
    counts = standpat_json("import", SAMPLES, "--no-review", *db, run=standpat_process)
    promised = {"files": 4, "imported": 7, "duplicates": 0, "skipped": 2, "rejected": 0}
    assert counts.items() >= promised.items()
    assert "Not yet reviewed: 7 hands" in standpat("leaks", *db).stdout
    assert standpat_json(*db, "review") == {"hands": 7, "decisions": 40, "repriced": 0}

    report = standpat_json("leaks", "--player", "Hero", "--game", "badugi", *db)
    assert (report["hands"], report["unit"]) == (3, "big bets per 100 hands")
    assert {leak["id"] for leak in report["leaks"]} == set(LEAKS)
    costs = [leak["cost_per_100"] for leak in report["leaks"]]
    assert costs == sorted(costs, reverse=True)
    keys = {"id", "cost_per_100", "low", "high", "count", "opportunities", "significant"}
    assert all(leak.keys() >= keys for leak in report["leaks"])


def test_the_report_says_that_the_sample_is_small_and_lists_the_worst_hands(sample_database):
    report = standpat("leaks", "--db", sample_database.path).stdout
    assert "too small to tell" in report
    assert "priced in chips" in report
    assert "#900000000103  [3c 8d Jc Jd] after draw 2: call (mistake; best: fold)" in report


def test_one_hand_is_printed_with_its_reasons(sample_database):
    db = ("--db", sample_database.path)
    printed = standpat("hand", "#900000000103", *db).stdout
    assert "Dealt to Hero [3c 8d Qd Qc]" in printed
    assert "After draw 2 with 3c 8d Jc Jd: call (mistake, chasing)" in printed
    hand = standpat_json("hand", "900000000103", "--player", "hero", *db)
    assert (hand["player"], hand["net"], len(hand["decisions"])) == ("Hero", -2.5, 10)
    assert {o["action"] for o in hand["decisions"][0]["options"]} == {"fold", "call", "raise"}


def test_sql_prints_row_objects(sample_database):
    query = "SELECT hand_no, played_at, pot, tournament, 'nan'::DOUBLE AS x FROM hands ORDER BY 1"
    environment = {**os.environ, "STANDPAT_DB": str(sample_database.path)}
    assert standpat_json("sql", query, env=environment)[0] == {
        "hand_no": "900000000101",
        "played_at": "2025-07-04T00:05:09",
        "pot": 7.75,
        "tournament": None,
        "x": None,
    }


def test_a_rejected_hand_gives_status_3_and_its_place(database, tmp_path):
    path = tmp_path / "bad.txt"
    path.write_text(changed(CHASE, ("tri:corn: folds", "tri:corn: \x1b[2Jdances")))
    printed = standpat("import", path, "--no-review", "--db", database.path, status=3).stdout
    assert "bad.txt, line 12: this line is not understood" in printed
    assert "\x1b" not in printed


def test_a_screen_name_is_printed_as_typed(database, tmp_path):
    name = "[red]x[/] :smile: ';--"
    (tmp_path / "hand.txt").write_text(changed(CHASE, ("Hero", name)))
    db = ("--db", database.path)
    standpat("import", tmp_path / "hand.txt", "--no-review", *db)
    assert f"Leaks of {name}:" in standpat("leaks", "--player", name, *db).stdout
    assert name in standpat("sql", "SELECT player FROM results", *db).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "advice"),
    [
        (["import", "no-such-folder"], 1, "Check the path"),
        (["remove"], 2, "--file PATH, --player NAME or --student NAME"),
        (["remove", "--player", "Hero"], 1, "add --yes"),
        (["remove", "--file", "elsewhere"], 1, "Nothing was imported from"),
        (["folders", "--forget", "elsewhere"], 1, "not remembered"),
        (["export", "--out", "all.phh"], 1, "holds one hand"),
        (["restore", "nothing.backup"], 1, "Check the path"),
        (["import", ""], 2, "PATH is empty"),
        (["leaks", "--game", "holdem"], 2, "27td"),
        (["leaks", "--player", "Nobody"], 1, "Choose one of: Hero"),
        (["stats", "--player", "Nobody"], 1, "Choose one of: Hero"),
        (["sessions", "--game", "holdem"], 2, "27td"),
        (["review", "--cores", "0"], 2, "--cores"),
        (["hand", "12"], 1, "Check the number"),
        (["import", str(SAMPLES)[:-1]], 1, f'Did you mean "{SAMPLES}"?'),
        (["my-chart", "~nobody-of-this-name/chart.txt"], 1, "Check the path"),
        (["export", "--out", "hands.xlsx"], 2, "use .csv"),
        (["report"], 2, "Example: standpat report --student"),
        (["chart", "2-7"], 2, "Did you mean 27td (2-7 triple draw) or 27sd"),
        (["chart", "badgui"], 2, "Did you mean badugi?"),
        (["odds", "27td", "2", "3", "--target", "8"], 2, "in quotes"),
        (["odds", "27td", "1234", "--target", "8"], 2, "'1' in '1234' is not a card"),
        (["sql", "FROM nowhere"], 1, "The views are"),
    ],
)
def test_a_mistake_gets_advice_and_its_status(sample_database, arguments, status, advice):
    done = standpat(*arguments, "--db", sample_database.path, "--json", status=status)
    assert advice in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("command", ["leaks", "stats", "sessions"])
def test_an_empty_database_says_where_to_start(database, command):
    done = standpat(command, "--db", database.path)
    assert "standpat import" in done.stdout
    assert f"no database at {database.path}" in done.stderr


def test_a_port_in_use_is_reported(database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = standpat_process(
            "dashboard", "--port", port, "--no-browser", "--db", database.path, status=1
        )
    assert "Choose another with --port" in done.stderr


@pytest.mark.parametrize(
    "command", [["import", SAMPLES, "--no-review"], ["leaks"], ["stats"], ["sessions"]]
)
def test_a_command_that_prices_nothing_does_not_load_numba(database, command):
    environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    loaded = standpat_process(*command, "--db", database.path, env=environment).stderr
    assert "duckdb" in loaded
    assert "numba" not in loaded


def test_statistics_are_printed_beside_the_baselines(sample_database):
    options = ("--game", "badugi", "--db", sample_database.path)
    printed = standpat("stats", "--definitions", *options).stdout
    assert re.search(r"^VPIP +\*0/0% +\*100/100% +\*100/\d+%", printed, re.MULTILINE)
    assert "A walk in the big blind" in printed
    vpip, *others = standpat_json("stats", *options)["statistics"]
    assert (vpip["id"], vpip["chances"], vpip["by_seat"]["button"]["value"]) == ("vpip", 3, 1)
    assert all(statistic["definition"] for statistic in others)


def test_sessions_are_printed_with_their_luck(sample_database):
    options = ("--game", "badugi", "--db", sample_database.path)
    [session] = standpat_json("sessions", *options)["sessions"]
    parts = [f"{session[key]:+.1f}" for key in ("result", "luck", "deal_luck", "draw_luck")]
    parts[2:2] = "±", f"{session['luck_error']:.1f}"
    [line] = [line for line in standpat("sessions", *options).stdout.split("\n") if "2025" in line]
    assert line.split()[:11] == ["2025-07-04", "00:05", "3", "+1.40", "USD", *parts]


def test_statistics_leave_out_games_without_a_baseline_unless_one_is_chosen(database):
    imported(database, f"{CHASE}\n{SINGLE_DRAW}")
    review_due(database)
    both, single = (statistics_report(database, Selection("Hero", game)) for game in (None, "27sd"))
    assert [(report.hands, report.other_hands) for report in (both, single)] == [(1, 1), (1, 0)]
    drawn = [s.value for r in (both, single) for s in r.statistics if s.id == "cards-drawn"]
    assert drawn == [2, 1]


def test_help_loads_no_heavy_package_and_cuts_no_summary_short():
    done = standpat_process("--help", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert not re.search(r"\| +(duckdb|rich|numpy|polars)$", done.stderr, re.MULTILINE)
    assert not re.search(r"\.\.\.$", done.stdout.partition("Commands:")[2], re.MULTILINE)


def test_filters_take_a_players_shorthand(sample_database):
    short = "--seat", "BTN", "--stakes", "0.50/1", "--game", "Badugi"
    assert standpat_json("leaks", *short, "--db", sample_database.path)["hands"] == 1

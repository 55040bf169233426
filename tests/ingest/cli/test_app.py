import os
import re

import pytest

from tests.running import standpat, standpat_process
from tests.samples import SAMPLES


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
    done = standpat("--db", sample_database.path, *arguments, "--json", status=status)
    assert advice in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("command", ["leaks", "stats", "sessions"])
def test_an_empty_database_says_where_to_start(database, command):
    done = standpat(command, "--db", database.path)
    assert "standpat import" in done.stdout
    assert f"no database at {database.path}" in done.stderr


@pytest.mark.parametrize(
    "command", [["import", SAMPLES, "--no-review"], ["leaks"], ["stats"], ["sessions"]]
)
def test_a_command_that_prices_nothing_does_not_load_numba(database, command):
    environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    loaded = standpat_process(*command, "--db", database.path, env=environment).stderr
    assert "duckdb" in loaded
    assert "numba" not in loaded


def test_help_loads_no_heavy_package_and_cuts_no_summary_short():
    done = standpat_process("--help", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert not re.search(r"\| +(duckdb|rich|numpy|polars)$", done.stderr, re.MULTILINE)
    assert not re.search(r"\.\.\.$", done.stdout.partition("Commands:")[2], re.MULTILINE)


@pytest.mark.parametrize(
    ("arguments", "status", "advice"),
    [
        (["note", "900000000103", "x", "--decision", "40"], 1, "has decisions 1 to"),
        (["note", "900000000103", "--verdict", "good"], 1, "--decision N"),
        (
            ["note", "900000000103", "--decision", "1", "--verdict", "fine"],
            1,
            "Choose one of: good",
        ),
        (["audit", "--student", "Nobody"], 1, "--student NAME"),
        (["homework", "--assign", "chasing"], 2, "--student NAME"),
        (["import", str(SAMPLES), "--student", " "], 2, "--student is empty"),
        (["import", str(SAMPLES), "--student", "two\nlines"], 1, "one line of 1 to 80"),
        (["leaks", "--from", "01/11/2026"], 2, "such as 2026-01-31"),
        (["leaks", "--seat", "dealer"], 2, "big blind"),
        (["leaks", "--stakes", "9/9"], 2, "0.50/1 USD"),
        (["report", "--out", "report.pdf"], 2, ".html or .md"),
        (["report", "--out", "r.html", "--from", "2099-01-01"], 1, "Check the filters"),
        (["export", "--out", "all.csv"], 1, "--table"),
        (["audit", "First"], 2, "goes after --student"),
        (["my-chart", "nowhere.txt"], 1, "Check the path"),
    ],
)
def test_a_mistake_gets_advice(copy, tmp_path, arguments, status, advice):
    assert advice in standpat(*arguments, "--db", copy.path, status=status, cwd=tmp_path).stderr

import csv
import itertools
import pkgutil
import re
from unittest import mock

import polars as pl
import pytest

from analysis.results.selection import Selection
from ingest.export.reports import report_text
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.store.coaching.notes import annotate
from tests.running import standpat, standpat_json
from tests.samples import CHASE, SHOWDOWN, WALK, changed, file_for, imported, rows

BADUGI = Selection("Hero", "badugi")
FORMULA = '=HYPERLINK("x")'


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_a_report_masks_opponents_in_its_hands_and_its_notes(copy, chase, form):
    annotate(copy, chase, note="River Rat never bluffs.", tags=("against river rat",))
    plain, masked = (report_text(copy, BADUGI, form, masked=masked) for masked in (False, True))
    assert "river rat bets" in plain
    assert "900000000103" in plain
    assert "river rat" not in masked.lower()
    assert "900000000103" not in masked
    assert "Cutoff never bluffs." in masked
    assert "against Cutoff" in masked


def test_a_report_replaces_only_a_report(copy, tmp_path):
    (tmp_path / "mine.md").write_text("My own notes")
    standpat("report", "--out", tmp_path / "mine.md", "--db", copy.path, status=1)
    assert (tmp_path / "mine.md").read_text() == "My own notes"
    for _ in range(2):
        standpat("report", "--out", tmp_path / "new.md", "--game", "badugi", "--db", copy.path)
    assert "3 hands priced" in (tmp_path / "new.md").read_text(encoding="utf-8")


def test_names_and_notes_stay_text_in_a_spreadsheet_and_whole_in_parquet(database, tmp_path):
    file_for(database, "+é", changed(CHASE, ("Hero", FORMULA), ("river rat", "@rat")), folder="in")
    review_due(database)
    db = "--db", database.path
    standpat("note", "900000000103", "--tag", "=tag", *db, "--", "-1 for this\n=2")
    for kind in ("csv", "parquet"):
        found = standpat_json("export", "--format", kind, "--out", tmp_path / kind, *db)["rows"]
        assert (found["hands"], found["results"], found["leaks"], found["notes"]) == (1, 4, 11, 1)

    def read(name):
        with (tmp_path / "csv" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return [*csv.DictReader(file)]

    [note], results = read("notes"), {row["player"]: row["net"] for row in read("results")}
    assert (note["note"], note["tags"], read("leaks")[0]["player"]) == (
        "'-1 for this\n=2",
        "'=tag",
        "'+é",
    )
    assert (results[f"'{FORMULA}"], "'@rat" in results) == ("-2.50", True)
    assert set(pl.read_parquet(tmp_path / "parquet" / "decisions.parquet")["player"]) == {FORMULA}


def test_chosen_hands_go_out_as_their_text_and_read_back(copy, database, tmp_path):
    standpat("note", "900000000101", "--tag", "keep", "--db", copy.path)
    standpat("export", "--tag", "keep", "--out", tmp_path / "kept.txt", "--db", copy.path)
    numbers = "--hand", "900000000102", "--hand", "900000000103"
    assert (
        standpat_json("export", *numbers, "--out", tmp_path / "two.phhs", "--db", copy.path)[
            "hands"
        ]
        == 2
    )
    import_paths(database, [tmp_path / "kept.txt"])
    assert rows(database, "SELECT text FROM histories") == [(SHOWDOWN,)]


@pytest.mark.parametrize(
    ("kind", "step"),
    [("csv", "ingest.export.tables.table_of"), ("phh", "ingest.export.hands._as_phh")],
)
def test_an_export_that_is_stopped_can_be_run_again(copy, tmp_path, kind, step):
    command = "export", "--format", kind, "--out", tmp_path / "new" / "out", "--db", copy.path
    real, calls = pkgutil.resolve_name(step), itertools.count()

    def stopped_at_the_third(*arguments):
        if next(calls) == 2:
            raise KeyboardInterrupt
        return real(*arguments)

    with mock.patch(step, stopped_at_the_third):
        standpat(*command, status=130)
    standpat(*command)
    assert len([*(tmp_path / "new" / "out").iterdir()]) == {"csv": 5, "phh": 7}[kind]


def test_a_masked_report_has_no_number_or_name_from_any_other_hand(copy, chase):
    imported(copy, changed(WALK, ("900000000102", "4821"), ("river rat", "Maniac")))
    imported(copy, changed(WALK, ("0102", "0777"), ("Hero", "Ann"), ("river rat", "Fold")), "2.txt")
    typed = "As in #900000000101, 4821 and hand123456789 v. maniac and Fold: fold 2347, Hero."
    annotate(copy, chase, note=typed, tags=("like 900000000103", "maniac"))
    report = report_text(copy, BADUGI, "html", masked=True)
    assert (
        "As in [number], [number] and hand[number] v. an opponent and an opponent: fold 2347, Hero."
    ) in report
    assert not re.search("(?i)900000000|maniac", re.sub('src="[^"]*"', "", report))


@pytest.mark.parametrize("name", ["m.txt", "m.phhs", "hands.csv"])
def test_an_export_says_it_is_unmasked_and_leaves_the_users_files_alone(copy, tmp_path, name):
    (folder := tmp_path / "out").mkdir()
    mine = {f"{name}.draft", f"{name}.draft.wal"}
    for each in mine:
        (folder / each).write_text("mine")
    assert "not masked" in standpat("export", "--out", folder / name, "--db", copy.path).stdout
    assert {path.name for path in folder.iterdir()} == {name, *mine}
    assert {(folder / each).read_text() for each in mine} == {"mine"}

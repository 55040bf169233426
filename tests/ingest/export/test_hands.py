import csv

import polars as pl

from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from tests.running import standpat, standpat_json
from tests.samples import CHASE, SHOWDOWN, changed, file_for, rows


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


FORMULA = '=HYPERLINK("x")'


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


def test_a_table_with_times_says_that_they_are_utc(sample_database, tmp_path):
    for kind, read in (("csv", pl.read_csv), ("parquet", pl.read_parquet)):
        chosen = "--hand", "900000000103", "--zone", "Asia/Tokyo", "--db", sample_database.path
        standpat("export", "--format", kind, "--out", tmp_path / kind, *chosen)
        [hand] = read(tmp_path / kind / f"hands.{kind}").rows(named=True)
        assert (str(hand["played_at"]), hand["time_zone"]) == ("2025-07-04 00:06:58", "UTC")
        assert "time_zone" not in read(tmp_path / kind / f"results.{kind}").columns

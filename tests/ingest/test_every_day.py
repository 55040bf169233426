"""Remembered folders, unchanged files, rejects, removal and rebuilding."""

import os

import pytest

from analysis.errors import StandpatError
from ingest.pipeline import batches, importing
from ingest.pipeline.importing import import_paths
from ingest.pipeline.rebuilding import rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.backups import back_up, restore
from ingest.store.database import Database
from ingest.store.hands.removal import plan_removal, remove
from ingest.store.hands.sources import remembered_folders
from tests.ingest.test_files import zipped
from tests.running import standpat, standpat_json
from tests.samples import (
    CHASE,
    HOLDEM,
    PHH,
    ROOMS,
    SAMPLES,
    SHOWDOWN,
    WALK,
    changed,
    contents,
    imported,
    rows,
)

GARBLED = changed(WALK, ("Hero: folds", "Hero: flods"))
RATS_WALK = changed(WALK, ("Hero [Ks Qs Js 9h]", "river rat [Kd Kh Kc 8d]"))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "histories").mkdir()
    return tmp_path / "histories"


def numbers(database):
    return [int(no[-3:]) for (no,) in rows(database, "SELECT hand_no FROM hands ORDER BY 1")]


def test_the_first_import_with_no_path_offers_the_usual_folders(database, tmp_path):
    home = {
        "HOME": str(tmp_path),
        "USERPROFILE": str(tmp_path),
        "LOCALAPPDATA": str(tmp_path / "L"),
    }
    command = ("import", "--no-review", "--db", database.path)
    options = {"env": os.environ | home}
    assert "standpat import PATH" in standpat(*command, status=2, **options).stderr

    mac = tmp_path / "Library" / "Application Support" / "PokerStarsEU" / "HandHistory"
    windows = tmp_path / "L" / "PokerStars.UK" / "HandHistory"
    for usual, text in ((mac, WALK), (windows, CHASE)):
        (usual / "Hero").mkdir(parents=True)
        (usual / "Hero" / "one.txt").write_text(text)
    unasked = standpat(*command, status=2, **options).stderr
    assert (str(mac) in unasked, str(windows) in unasked, "--yes" in unasked) == (True,) * 3
    assert standpat_json(*command, input="n\ny\n", **options)["imported"] == 1

    (mac / "Hero" / "two.txt").write_text(SHOWDOWN)
    counts = standpat_json(*command, **options)
    assert (counts["files"], counts["unchanged"], counts["imported"]) == (2, 1, 1)
    assert standpat_json("folders", "--db", database.path) == [str(mac)]
    assert standpat_json("folders", "--forget", mac, "--db", database.path) == []
    assert numbers(database) == [101, 102]


def test_an_unchanged_file_is_not_opened_and_nothing_is_written(database, folder, monkeypatch):
    (folder / "a.txt").write_text(f"{CHASE}\n{GARBLED}\n{HOLDEM}")
    (folder / "notes.txt").write_text("tilt less")
    first = import_paths(database, [folder])
    written = database.last_change()
    monkeypatch.setattr(batches, "unpack", None)

    named = import_paths(database, [folder])
    assert (named.files, named.unchanged, named.duplicates) == (2, 2, first.imported)
    assert (named.rejected, named.skipped) == (first.rejected, first.skipped)
    assert named.other_files == first.other_files != []
    everyday = import_paths(database, [folder], everyday=True)
    assert (everyday.unchanged, everyday.duplicates, everyday.rejections) == (2, 0, 0)
    assert database.last_change() == written


def test_rejects_are_listed_with_their_place_and_reason(database):
    imported(database, f"{CHASE}\n{GARBLED}")
    [listed] = standpat_json("rejects", "--db", database.path)
    assert listed["line"] == CHASE.count("\n") + 12
    printed = standpat("rejects", "--db", database.path).stdout
    assert f"hands.txt, line {listed['line']}: this line is not understood" in printed


def test_an_upgrade_tries_rejects_again_though_their_file_is_gone(database, folder, monkeypatch):
    with monkeypatch.context() as older:
        for module in (importing,):
            older.setattr(module, "reader_version", lambda: "older")
        older.setattr("ingest.rooms.registry._ROOMS", ())
        (folder / "kept.txt").write_text(CHASE)
        assert import_paths(database, [folder]).rejections == 1
        assert imported(database, f"{SHOWDOWN}\n{GARBLED}").rejections == 2
    database.path.with_name("hands.txt").unlink()

    summary = import_paths(database, [folder], everyday=True)
    assert (summary.imported, summary.recovered, numbers(database)) == (1, 1, [101, 103])
    [(line, reason)] = rows(database, "SELECT line, reason FROM rejects")
    assert (line, "flods" in reason) == (SHOWDOWN.count("\n") + 12, True)
    assert import_paths(database, [folder], everyday=True).recovered == 0


def test_a_retry_loses_no_reject_that_shares_its_file_and_line(database, monkeypatch):
    for text in (GARBLED, changed(CHASE, ("Hero: calls", "Hero: cals"))):
        standpat("import", "-", "--no-review", "--db", database.path, input=text, status=3)
    before = contents(database, "rejects")
    assert rows(database, "SELECT file, first_line, count(*) FROM stored_rejects GROUP BY ALL") == [
        ("standard input", 1, 2)
    ]
    monkeypatch.setattr(importing, "reader_version", lambda: "newer")
    monkeypatch.setattr("ingest.store.hands.sources._RETRIED_AT_ONCE", 1)
    assert importing.retry_rejects(database) == 0
    assert contents(database, "rejects") == before


def test_a_rebuild_derives_everything_again_and_keeps_what_users_wrote(database):
    import_paths(database, [SAMPLES, ROOMS])
    imported(database, f"{RATS_WALK}\n{GARBLED}")
    review_due(database)
    views = ("decisions", "luck", "histories", "rejects")
    before = contents(database, *views), remembered_folders(database)
    with database.writing() as connection:
        connection.execute(
            "DELETE FROM stored_hands WHERE room = 'PHH'; UPDATE stored_results SET net = 1;"
            "INSERT INTO stored_draws FROM stored_draws; UPDATE stored_decisions SET loss = 9"
        )
    done = standpat_json("rebuild", "--db", database.path)
    assert (done["hands"], done["unread"]) == (18, [])
    assert (contents(database, *views), remembered_folders(database)) == before


def test_a_rebuild_keeps_a_hand_whose_text_no_longer_reads(database):
    imported(database, f"{WALK}\n{CHASE}")
    before = contents(database)
    with database.writing() as connection:
        connection.execute("UPDATE stored_texts SET text = ? WHERE id = 1", [GARBLED])
    done = rebuild(database)
    assert (done.hands, len(done.unread), contents(database)) == (1, 1, before)


def test_removal_asks_first(database):
    imported(database, f"{WALK}\n{CHASE}")
    command = ("remove", "--file", database.path.with_name("hands.txt"), "--db", database.path)
    assert "Remove 2 hands of" in standpat(*command, input="no\n", status=1).stderr
    assert numbers(database) == [102, 103]
    assert standpat_json(*command, input="y\n")["hands"] == 2
    assert numbers(database) == []


def test_removing_a_file_leaves_what_importing_only_the_others_gives(database, folder, tmp_path):
    (folder / "a.zip").write_bytes(zipped({"x.txt": f"{WALK}\n{CHASE}", "y.txt": GARBLED}))
    (folder / "a.zip2.txt").write_text(f"{SHOWDOWN}\n{WALK}")
    import_paths(database, [folder])
    review_due(database)
    archive, expected = str(folder / "a.zip"), (1, 1, 1, [str(folder / "a.zip2.txt")])
    assert plan_removal(database, archive, None) == remove(database, archive, None) == expected
    assert import_paths(database, [folder], everyday=True).imported == 0
    review_due(database)

    without = Database(tmp_path / "without.duckdb")
    import_paths(without, [folder / "a.zip2.txt"])
    review_due(without)
    views = ("decisions", "luck", "histories", "rejects")
    assert contents(database, *views) == contents(without, *views)
    assert import_paths(database, [folder]).imported == 1


def test_removing_the_second_file_and_then_the_first_leaves_nothing(database):
    for name in ("a.txt", "b.txt"):
        imported(database, WALK, name)
    assert remove(database, str(database.path.with_name("b.txt")), None)[:3] == (0, 1, 0)
    assert remove(database, str(database.path.with_name("a.txt")), None)[:3] == (1, 0, 0)
    assert not any(contents(database, "histories").values())


def test_removing_a_player_keeps_the_hands_that_others_have(database):
    imported(database, f"{WALK}\n{CHASE}\n{PHH}")
    imported(database, RATS_WALK, "rat.txt")
    review_due(database)
    assert remove(database, None, "Hero")[:3] == (1, 1, 0)
    assert remove(database, None, "Big")[:3] == (0, 1, 0)
    rebuild(database)
    review_due(database)
    left = rows(database, "SELECT DISTINCT player FROM decisions ORDER BY 1")
    assert (left, len(rows(database, "FROM hands"))) == ([("Button",), ("river rat",)], 2)


def test_removed_hands_stay_out_of_the_everyday_import_and_other_players_come_in(database, folder):
    (folder / "class.txt").write_text(f"{WALK}\n{PHH}")
    import_paths(database, [folder])
    for player in ("Hero", "Big"):
        remove(database, None, player)
    (folder / "class.txt").unlink()
    (folder / "renamed.txt").write_text(f"{WALK}\n{PHH}\n{changed(CHASE, ('Hero', 'Other'))}")
    summary = import_paths(database, [folder], everyday=True)
    assert (summary.imported, summary.duplicates, summary.left_out) == (1, 1, 1)
    heroes = "SELECT list(player ORDER BY player) FROM histories"
    assert rows(database, heroes) == [(["Button", "Other"],)]
    import_paths(database, [folder])
    assert rows(database, heroes) == [(["Big", "Button", "Hero", "Other"],)]


def test_the_file_that_had_the_start_of_a_hand_keeps_it(database):
    imported(database, WALK[:-20], "start.txt")
    imported(database, WALK, "whole.txt")
    assert remove(database, str(database.path.with_name("whole.txt")), None)[:2] == (0, 1)


def test_a_reject_from_standard_input_stays_until_that_hand_arrives(database):
    command = ("import", "-", "--no-review", "--db", database.path)
    standpat(*command, input=GARBLED, status=3)
    standpat(*command, input=CHASE)
    assert len(rows(database, "FROM rejects")) == 1
    standpat(*command, input=WALK)
    assert rows(database, "FROM rejects") == []


def test_each_hero_keeps_their_name_where_anothers_file_masks_it(database):
    imported(database, f"{changed(WALK, ('river rat', 'Villain'))}\n{RATS_WALK}")
    names = "SELECT list(player ORDER BY seat)[:2] FROM results"
    assert rows(database, names) == [(["Hero", "river rat"],)]
    before = contents(database)
    rebuild(database)
    assert contents(database) == before


def test_two_players_who_are_both_called_hero_are_not_taken_for_one(database):
    also_hero = changed(RATS_WALK, ("Hero", "Villain"), ("river rat", "Hero"))
    summary = imported(database, f"{WALK}\n{also_hero}")
    assert (summary.imported, summary.duplicates) == (1, 0)
    assert "in another seat" in summary.rejected[0].reason


def test_a_restore_during_an_import_stops_it_and_loses_nothing(database, folder, monkeypatch):
    imported(database, PHH)
    backup = back_up(database)
    (folder / "a.txt").write_text(f"{SHOWDOWN}\n{WALK}\n{CHASE}")
    monkeypatch.setattr(batches, "HANDS_A_JOB", 2)
    monkeypatch.setattr(importing, "JOBS_A_BATCH", 1)
    with pytest.raises(StandpatError, match="restored"):
        import_paths(database, [folder], lambda *_: restore(database, backup))
    assert import_paths(database, [folder]).imported == 3

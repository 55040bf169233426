from ingest.pipeline.importing import import_paths, rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.coaching import roster
from ingest.store.database import Database
from ingest.store.hands.removal import plan_removal, remove
from tests.samples import (
    CHASE,
    GARBLED,
    PHH,
    RATS_WALK,
    SHOWDOWN,
    WALK,
    changed,
    contents,
    file_for,
    imported,
    rows,
    zipped,
)


def test_a_folder_outlives_the_student_that_it_was_wrongly_filed_under(database):
    file_for(database, "Wrong", changed(CHASE, ("Hero", "one")))
    roster.give_screen_names(
        database, roster.screen_names(database), roster.add_student(database, "Right")
    )
    remove(database, None, None, "Wrong")
    assert rows(database, "SELECT student FROM stored_folders") == [("Right",)]
    remove(database, None, None, "Right")
    assert rows(database, "FROM stored_folders") == []


def test_removing_a_file_leaves_what_importing_only_the_others_gives(database, folder, tmp_path):
    (folder / "a.zip").write_bytes(zipped({"x.txt": f"{WALK}\n{CHASE}", "y.txt": GARBLED}))
    (folder / "a.zip2.txt").write_text(f"{SHOWDOWN}\n{WALK}")
    import_paths(database, [folder])
    review_due(database)
    archive, expected = str(folder / "a.zip"), (1, 1, 1, [str(folder / "a.zip2.txt")], 0, 0)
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

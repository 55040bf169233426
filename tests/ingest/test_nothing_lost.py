"""Kills, full disks and bad databases, with real processes."""

import ctypes
import os
import random
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from ingest.files.writing import replacing
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.store.backups import back_up, inspect_backup, restore
from ingest.store.database import Database, DatabaseError
from ingest.store.schema import MIGRATIONS
from tests.ingest.store.test_database import REFUSED
from tests.older_formats import write_older_format
from tests.running import COMMAND, IN_SMALL_BATCHES, standpat, standpat_json, standpat_process
from tests.samples import CHASE, ROOMS, SAMPLES, SHOWDOWN, WALK, contents, imported, rows

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and modes")


def write_hands(path, numbers):
    texts = (SHOWDOWN, WALK, CHASE) * 16 + (WALK.replace("Hero: folds", "Hero: flods"),)
    path.write_text("\n".join(texts[n % 49].replace("#9000000001", f"#{n}") for n in numbers))


def fingerprint(database, *views):
    query = "SELECT count(*), sum(hash(v)) FROM {} v"
    views = ("hands", "results", "draws", "histories", "rejects", *views)
    return {view: rows(database, query.format(view)) for view in views}


def kill_again_and_again(command, started, longest, check):
    """Each run is killed at a seeded moment after `started()`. Returns how many were in time."""
    rng, killed = random.Random(1), 0
    for _ in range(5):
        was = started()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
            while running.poll() is None and started() == was:
                time.sleep(0.002)
            time.sleep(rng.uniform(0, longest))
            killed += running.poll() is None
            running.kill()
            # The workers share these pipes, so they close only when the last has gone.
            running.communicate(timeout=60)
        check()
    return killed


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """A folder of overlapping files, and the database of its import."""
    folder = tmp_path_factory.mktemp("histories")
    for at in range(4):
        write_hands(folder / f"{at}.txt", range(1 + 1_500 * at, 1_700 + 1_500 * at))
    clean = Database(tmp_path_factory.mktemp("clean") / "hands.duckdb")
    import_paths(clean, [folder])
    return folder, clean


@pytest.mark.long
def test_an_import_killed_at_random_points_ends_with_the_clean_result(many, database):
    folder, clean = many
    arguments, stored = ["import", folder, "--no-review", "--db", database.path], set()

    def only_whole_hands():
        [(hands, texts, players)] = rows(
            database,
            "SELECT count(*), (SELECT count(*) FROM histories), (SELECT count(*) FROM results) "
            "FROM hands",
        )
        assert (texts, players) == (hands, 4 * hands)
        stored.add(hands)

    command = [*IN_SMALL_BATCHES, *arguments]
    count = partial(rows, database, "SELECT count(*) FROM hands")
    assert kill_again_and_again(command, count, 0.1, only_whole_hands) >= 3
    assert len(stored) >= 3
    standpat(*arguments, status=3)
    assert fingerprint(database) == fingerprint(clean)


@pytest.mark.long
def test_a_review_killed_at_random_points_ends_with_the_clean_result(database, tmp_path):
    write_hands(tmp_path / "hands.txt", range(1, 100))
    clean = Database(tmp_path / "clean.duckdb")
    for each in (database, clean):
        import_paths(each, [tmp_path / "hands.txt"])
    review_due(clean)
    # The first write stores the field and the second the reviews.
    command = [COMMAND, "review", "--db", database.path]
    assert kill_again_and_again(command, database.last_change, 0.05, lambda: None) >= 2
    standpat("review", "--db", database.path)
    assert fingerprint(database, "decisions", "luck") == fingerprint(clean, "decisions", "luck")


def test_a_migration_killed_at_random_points_ends_with_the_clean_result(many, database, tmp_path):
    older, clean = tmp_path / "older.duckdb", Database(tmp_path / "clean.duckdb")
    write_older_format(many[1], older, 1)
    shutil.copy(older, clean.path)
    expected, backup = fingerprint(clean), database.beside("format-1.backup")

    def rerun_and_start_afresh():
        assert fingerprint(database) == expected
        assert rows(database, "SELECT version FROM standpat_format") == [(len(MIGRATIONS),)]
        assert backup.read_bytes() == older.read_bytes()
        start_afresh()

    def start_afresh():
        for path in tmp_path.glob(f"{database.path.name}*"):
            path.unlink()
        for draft in tmp_path.glob(".standpat-draft-*"):
            shutil.rmtree(draft)
        shutil.copy(older, database.path)

    def backing_up():
        return any(tmp_path.glob(".standpat-draft-*")) or backup.exists()

    start_afresh()
    command = [COMMAND, "sql", "SELECT 1", "--db", database.path]
    assert kill_again_and_again(command, backing_up, 0.08, rerun_and_start_afresh) >= 3


def one_line_error(*arguments, **options):
    done = standpat_process(*arguments, status=1, **options)
    [line] = done.stderr.splitlines()
    assert (line[:7], done.stdout) == ("Error: ", "")
    return line


def files_up_to(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@posix_only
def test_a_full_disk_changes_nothing_and_the_import_can_be_finished(many, database):
    """A limit on the size of files stands in for it."""
    folder, clean = many
    import_paths(database, [folder / "0.txt"])
    before, command = (
        fingerprint(database),
        ("import", folder, "--no-review", "--db", database.path),
    )
    assert "disk is full" in one_line_error(*command, preexec_fn=files_up_to(500_000))
    assert fingerprint(database) == before
    standpat(*command, status=3)
    assert fingerprint(database) == fingerprint(clean)


@posix_only
def test_a_full_disk_leaves_no_half_database_backup_or_migration(sample_database, tmp_path):
    write_older_format(sample_database, tmp_path / "old.duckdb", 2)
    before, full = (tmp_path / "old.duckdb").read_bytes(), {"preexec_fn": files_up_to(9_000)}
    one_line_error("import", SAMPLES, "--db", tmp_path / "new.duckdb", **full)
    one_line_error("leaks", "--db", tmp_path / "old.duckdb", **full)
    one_line_error("backup", "--db", tmp_path / "old.duckdb", **full)
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir() if p.stat().st_size} == {
        "old.duckdb": before
    }


@posix_only
@pytest.mark.parametrize("name", ["decisions.parquet", "decisions.csv", "hands.txt", "hands.phhs"])
def test_an_export_to_a_full_disk_says_so_and_leaves_nothing(sample_database, tmp_path, name):
    command = "export", "--out", tmp_path / name, "--db", sample_database.path
    assert f"Cannot write {tmp_path / name}" in one_line_error(*command, preexec_fn=files_up_to(99))
    assert not any(tmp_path.iterdir())


def test_the_next_write_clears_a_killed_commands_draft_and_not_a_running_ones(database, tmp_path):
    killed = (
        "import os, pathlib, sys; from ingest.files.replacing import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as draft: draft.touch(); os._exit(0)"
    )
    imported(database, WALK)
    with replacing(tmp_path / "running") as draft:
        draft.write_text("whole")
        subprocess.run([sys.executable, "-c", killed, tmp_path / "killed"], check=True)
        assert len([*tmp_path.glob(".*")]) == 2
        imported(database, CHASE)
    assert (tmp_path / "running").read_text() == "whole"
    assert not any(tmp_path.glob(".*"))


def _bound_by_file_modes():
    if os.geteuid() == 0:
        drop_capability, override_modes = 24, 1
        assert ctypes.CDLL(None).prctl(drop_capability, override_modes, 0, 0, 0) == 0


@posix_only
def test_a_database_in_a_read_only_folder_can_be_read_and_not_written(database, tmp_path):
    imported(database, WALK)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    options = {"preexec_fn": _bound_by_file_modes}
    tmp_path.chmod(0o555)
    try:
        for path in (database.path, tmp_path / "new.duckdb"):
            assert "read-only" in one_line_error("import", SAMPLES, "--db", path, **options)
        assert standpat_json(
            "sql", "FROM hands", "--db", database.path, run=standpat_process, **options
        )
    finally:
        tmp_path.chmod(0o755)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(("make", "message"), REFUSED)
def test_a_database_that_is_not_ours_to_write_gets_one_line(database, make, message):
    make(database)
    before = database.path.read_bytes()
    for command in (["import", ROOMS], ["backup"]):
        assert message in one_line_error(*command, "--db", database.path)
    assert database.path.read_bytes() == before


def test_a_backup_is_restored_over_a_damaged_database_which_is_kept(sample_database, database):
    shutil.copy(sample_database.path, database.path)
    db = ("--db", database.path)
    made = standpat_json("backup", *db)
    assert made["hands"] == 7
    database.path.write_bytes(b"ruined")
    assert "--yes" in standpat("restore", made["path"], *db, status=1).stderr
    restored = standpat_json("restore", made["path"], "--yes", *db)
    views = ("decisions", "luck", "histories")
    assert contents(database, *views) == contents(sample_database, *views)
    assert Path(restored["replaced"]).read_bytes() == b"ruined"


def test_a_backup_holds_what_a_killed_command_left_in_the_log(database, tmp_path):
    imported(database, WALK)
    with database.writing() as connection:
        connection.execute("PRAGMA disable_checkpoint_on_shutdown")
        connection.execute("INSERT INTO stored_folders (folder) VALUES ('late')")
    assert database.beside("wal").stat().st_size
    made = back_up(database, tmp_path / "elsewhere" / "copy")
    assert [path.name for path in made.path.parent.iterdir()] == ["copy"]
    assert rows(Database(made.path), "SELECT folder FROM stored_folders") == [("late",)]
    with pytest.raises(DatabaseError, match="exists already"):
        back_up(database, made.path)


def test_damage_inside_a_backup_is_found_before_it_replaces_anything(many, database):
    whole = bytearray(many[1].path.read_bytes())
    for at in range(300_000, len(whole), 262_144):
        whole[at] ^= 0xFF
    database.path.write_bytes(whole)
    with pytest.raises(DatabaseError, match="seems damaged"):
        inspect_backup(database.path)


def test_a_database_that_is_cut_short_anywhere_is_never_written_to(copy):
    whole = copy.path.read_bytes()
    headers, block = 12_288, 262_144
    for length in (5_000, len(whole) - 1, *range(headers, len(whole), block // 2)):
        copy.path.write_bytes(whole[:length])
        with pytest.raises(DatabaseError, match="seems damaged"), copy.writing():
            pass
        assert (copy.path.read_bytes(), copy.beside("wal").exists()) == (whole[:length], False)
        with pytest.raises(DatabaseError, match="seems damaged"):
            inspect_backup(copy.path)


def test_a_database_with_a_damaged_block_is_never_written_to(database):
    imported(database, CHASE)
    whole = database.path.read_bytes()
    with database.reading() as connection:
        [(block,)] = connection.execute(
            "SELECT max(block_id) FROM pragma_storage_info('stored_texts')"
        ).fetchall()
    damaged = bytearray(whole)
    damaged[12_288 + block * 262_144 + 100] ^= 0xFF
    database.path.write_bytes(damaged)
    with pytest.raises(DatabaseError, match="seems damaged"), database.writing() as connection:
        connection.execute("INSERT INTO stored_folders (folder) VALUES ('new')")
    assert database.path.read_bytes() == damaged


def test_a_sound_database_that_gave_its_last_blocks_back_is_not_taken_for_cut_short(copy):
    add = "INSERT INTO stored_folders (folder) SELECT md5(range::VARCHAR) FROM range(100_000)"
    for change in (add, "DELETE FROM stored_folders") * 2:
        with copy.writing() as connection:
            connection.execute(change)
    [(blocks,)] = rows(copy, "SELECT total_blocks FROM pragma_database_size()")
    assert copy.path.stat().st_size < blocks * 262_144
    assert inspect_backup(copy.path).hands == 7


@pytest.mark.parametrize("read_only", [False, True])
def test_a_restore_refuses_a_database_that_another_program_has_open(copy, tmp_path, read_only):
    backup = back_up(copy)
    hold = f"import duckdb, sys; c = duckdb.connect(sys.argv[1], {read_only}); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", hold, copy.path], **pipes) as other:
        other.stdout.readline()
        before = {*tmp_path.iterdir()}, copy.last_change()
        with pytest.raises(DatabaseError, match="Another program has"):
            restore(copy, backup)
        assert ({*tmp_path.iterdir()}, copy.last_change()) == before
        other.communicate(b"\n")
    os.truncate(copy.path, copy.path.stat().st_size * 3 // 4)
    damaged = copy.path.read_bytes()
    assert restore(copy, backup).read_bytes() == damaged
    assert copy.path.read_bytes() == backup.path.read_bytes()

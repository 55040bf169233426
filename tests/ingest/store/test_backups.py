import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ingest.store.backups import back_up, inspect_backup, restore
from ingest.store.database import Database, DatabaseError
from tests.running import standpat, standpat_json
from tests.samples import WALK, contents, imported, rows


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
    assert restore(copy, backup).replaced.read_bytes() == damaged
    assert copy.path.read_bytes() == backup.path.read_bytes()

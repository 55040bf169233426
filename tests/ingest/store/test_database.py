import ctypes
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import duckdb
import pytest
from filelock import FileLock, Timeout

from ingest.pipeline.importing import import_paths
from ingest.store.database import DatabaseError, choose_database, data_folder
from ingest.store.queries.sql import run_query
from tests.ingest.faults import files_up_to, one_line_error, posix_only
from tests.older_formats import write_older_format
from tests.running import standpat, standpat_json, standpat_process
from tests.samples import ROOMS, SAMPLES, WALK, hands_in, imported


def test_reading_creates_no_database(database):
    assert hands_in(database) == 0
    assert list(database.path.parent.iterdir()) == []


def test_an_empty_file_becomes_a_database(database):
    database.path.touch()
    assert import_paths(database, [SAMPLES]).imported == hands_in(database) == 7


def _newer(database):
    with database.writing() as connection:
        connection.execute("UPDATE standpat_format SET version = version + 1")


def _another_programs(database):
    with duckdb.connect(database.path) as connection:
        connection.execute("CREATE TABLE recipes (name VARCHAR)")


def _text(database):
    database.path.write_text("name,net\nHero,12\n")


def _damaged(database):
    import_paths(database, [SAMPLES])
    database.path.write_bytes(database.path.read_bytes()[:5_000])


REFUSED = [
    (_newer, "newer standpat"),
    (_another_programs, "not a standpat database"),
    (_text, "not a standpat database"),
    (_damaged, "seems damaged"),
]


@pytest.mark.parametrize(("make", "message"), REFUSED)
def test_a_file_that_is_not_ours_to_write_is_refused_untouched(database, make, message):
    make(database)
    before = database.path.read_bytes()
    with pytest.raises(DatabaseError, match=message):
        import_paths(database, [SAMPLES])
    assert database.path.read_bytes() == before


def test_work_that_fails_halfway_stores_nothing(database):
    import_paths(database, [SAMPLES])

    def delete_and_stop():
        with database.writing() as connection:
            connection.execute("DELETE FROM stored_hands")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        delete_and_stop()
    assert hands_in(database) == 7


def test_two_imports_and_a_busy_reader_take_turns(database):
    command = ("import", SAMPLES, "--no-review", "--db", database.path)
    with ThreadPoolExecutor() as pool:
        imports = [pool.submit(standpat_json, *command, run=standpat_process) for _ in range(2)]
        seen = set()
        while not all(running.done() for running in imports):
            seen.add(hands_in(database))
    assert sorted(running.result()["imported"] for running in imports) == [0, 7]
    assert seen <= {0, 7}


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_during_a_query_is_ctrl_c(database):
    def busy():
        with database.writing() as connection:
            threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
            # DuckDB may not notice until a query ends, so each is short.
            for _ in range(200):
                connection.execute("SELECT sum(hash(range)) FROM range(20_000_000)")

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            busy()
    finally:
        signal.signal(signal.SIGINT, previous)


@posix_only
@pytest.mark.long
def test_a_full_disk_leaves_no_half_database_backup_or_migration(sample_database, tmp_path):
    write_older_format(sample_database, tmp_path / "old.duckdb", 2)
    before, full = (tmp_path / "old.duckdb").read_bytes(), {"preexec_fn": files_up_to(9_000)}
    one_line_error("import", SAMPLES, "--db", tmp_path / "new.duckdb", **full)
    one_line_error("leaks", "--db", tmp_path / "old.duckdb", **full)
    one_line_error("backup", "--db", tmp_path / "old.duckdb", **full)
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir() if p.stat().st_size} == {
        "old.duckdb": before
    }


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
        assert message in one_line_error(*command, "--db", database.path, run=standpat)
    assert database.path.read_bytes() == before


def test_the_database_is_the_flag_then_the_variable_then_the_data_folder(tmp_path, monkeypatch):
    assert choose_database().path.parent == data_folder().resolve()
    monkeypatch.setenv("STANDPAT_DB", str(tmp_path / "variable.duckdb"))
    assert choose_database().path.name == "variable.duckdb"
    assert choose_database(tmp_path / "flag.duckdb").path.name == "flag.duckdb"


@pytest.mark.skipif(sys.platform == "win32", reason="a backslash is fine there")
@pytest.mark.parametrize("name", ["back\\slash", "not text \udcff"])
def test_a_path_that_duckdb_would_misread_is_refused(tmp_path, name):
    with pytest.raises(DatabaseError, match="Choose another"):
        choose_database(tmp_path / name)


def test_reads_at_one_sitting_share_a_turn_that_ends_with_a_write_or_the_sitting(database):
    def is_taken():
        with suppress(Timeout), FileLock(database.beside("lock"), timeout=0):
            return False
        return True

    with database.one_connection():
        assert database.rows("FROM students") == []
        database.execute("INSERT INTO stored_students VALUES ('Ann', 'id')")
        assert not is_taken()
        for _ in range(2):
            assert database.rows("CREATE TEMP TABLE t AS SELECT 1; SELECT student FROM students")
        assert is_taken()
    assert not is_taken()


@pytest.mark.parametrize("fails", [False, True])
def test_a_read_leaves_the_file_free_and_nothing_for_the_next_read(database, fails):
    database.execute("INSERT INTO stored_folders (folder) VALUES ('first')")
    with suppress(DatabaseError), database.reading() as connection:
        connection.execute("CREATE TEMP TABLE stored_folders AS SELECT 'left' AS folder")
        connection.execute("FROM nowhere" if fails else "FROM stored_folders")
    write = "import duckdb, sys; duckdb.connect(sys.argv[1]).execute(sys.argv[2])"
    change = "UPDATE stored_folders SET folder = 'second'"
    subprocess.run([sys.executable, "-c", write, database.path, change], check=True)
    assert database.column("SELECT folder FROM stored_folders") == ["second"]


def test_the_limits_on_a_users_query_do_not_outlast_it(database):
    database.prepare_to_write()
    locked = "SELECT current_setting('lock_configuration')"
    assert run_query(database, locked).rows == [(True,)]
    assert database.column(locked) == [False]

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from ingest.pipeline.importing import import_paths
from ingest.pipeline.rebuilding import rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.database import DatabaseError
from ingest.store.locations import choose_database, data_folder
from ingest.store.queries.sql import run_query
from ingest.store.schema import MIGRATIONS
from tests.older_formats import write_older_format
from tests.running import standpat_json, standpat_process
from tests.samples import ROOMS, SAMPLES, rows


def hands_in(database):
    return run_query(database, "SELECT count(*) FROM hands").rows[0][0]


def test_the_database_is_the_flag_then_the_variable_then_the_data_folder(tmp_path, monkeypatch):
    assert choose_database().path.parent == data_folder().resolve()
    monkeypatch.setenv("STANDPAT_DB", str(tmp_path / "variable.duckdb"))
    assert choose_database().path.name == "variable.duckdb"
    assert choose_database(tmp_path / "flag.duckdb").path.name == "flag.duckdb"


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


def test_an_older_database_is_migrated_whole_and_a_failed_migration_changes_nothing(
    database, monkeypatch
):
    import_paths(database, [SAMPLES])
    added = "CREATE TABLE added (x INTEGER);"
    monkeypatch.setattr("ingest.store.database.MIGRATIONS", [*MIGRATIONS, added + "FROM missing"])
    with pytest.raises(DatabaseError, match="missing"):
        hands_in(database)
    monkeypatch.setattr("ingest.store.database.MIGRATIONS", [*MIGRATIONS, added])
    assert hands_in(database) == 7
    assert run_query(database, "SELECT version FROM standpat_format").rows == [
        (len(MIGRATIONS) + 1,)
    ]


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_database_of_an_older_format_is_backed_up_and_opens_whole(
    database, sample_database, version
):
    write_older_format(sample_database, database.path, version)
    before = database.path.read_bytes()
    kept = "SELECT * EXCLUDE (stack, bounty) FROM results ORDER BY ALL"
    assert rows(database, kept) == rows(sample_database, kept)
    # The first two formats have no buy-in to name a tournament's stakes by.
    for filled in (
        "SELECT * EXCLUDE (stakes) FROM stored_plays",
        "SELECT text_id, step, turn FROM stored_decisions",
        "SELECT text_id, worst_step, round(lost, 6) FROM stored_reviews WHERE worst_loss > 0.3",
    ):
        assert sorted(rows(database, filled)) == sorted(rows(sample_database, filled))
    assert database.beside(f"format-{version}.backup").read_bytes() == before
    # The first format's reviews lack the luck, so they are made again.
    assert review_due(database).hands == (7 if version == 1 else 0)
    assert import_paths(database, [SAMPLES, ROOMS / "badugi.phh"]).imported == 1
    assert rows(database, "SELECT count(DISTINCT id), count(*) FROM stored_texts") == [(9, 9)]
    rebuild(database)
    assert rows(database, "SELECT count(*) FROM results WHERE stack IS NULL") == [(0,)]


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


@pytest.mark.skipif(sys.platform == "win32", reason="a backslash is fine there")
@pytest.mark.parametrize("name", ["back\\slash", "not text \udcff"])
def test_a_path_that_duckdb_would_misread_is_refused(tmp_path, name):
    with pytest.raises(DatabaseError, match="Choose another"):
        choose_database(tmp_path / name)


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

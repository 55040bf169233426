from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from ingest.pipeline import import_paths, review_due
from ingest.store.database import DatabaseError, choose_database, data_folder
from ingest.store.schema import MIGRATIONS
from ingest.store.sql import run_query
from tests.running import standpat_json
from tests.samples import SAMPLES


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


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (_newer, "newer standpat"),
        (_another_programs, "not a standpat database"),
        (_text, "not a standpat database"),
        (_damaged, "Cannot use the database"),
    ],
)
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
    with pytest.raises(duckdb.CatalogException):
        hands_in(database)
    monkeypatch.setattr("ingest.store.database.MIGRATIONS", [*MIGRATIONS, added])
    assert hands_in(database) == 7
    assert run_query(database, "SELECT version FROM standpat_format").rows == [
        (len(MIGRATIONS) + 1,)
    ]


def test_a_database_of_the_first_format_keeps_its_hands_and_is_reviewed_again(
    database, monkeypatch
):
    with monkeypatch.context() as first_format:
        first_format.setattr("ingest.store.database.MIGRATIONS", MIGRATIONS[:1])
        import_paths(database, [SAMPLES])
        with database.writing() as connection:
            connection.execute("INSERT INTO stored_reviews VALUES (1, '1-older', 0, 0, NULL)")
    assert hands_in(database) == 7
    assert run_query(database, "FROM luck").rows == []
    assert review_due(database).hands == 7
    assert run_query(database, "SELECT count(*) FROM luck").rows == [(6,)]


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
        imports = [pool.submit(standpat_json, *command) for _ in range(2)]
        seen = set()
        while not all(running.done() for running in imports):
            seen.add(hands_in(database))
    assert sorted(running.result()["imported"] for running in imports) == [0, 7]
    assert seen <= {0, 7}

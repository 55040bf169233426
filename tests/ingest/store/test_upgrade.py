"""A database that the last release wrote, from data/samples and data/rooms under /histories."""

import lzma
from pathlib import Path

import duckdb
import pytest

from ingest.store.schema import MIGRATIONS
from tests.running import standpat, standpat_json
from tests.samples import SAMPLES, rows

RELEASED = lzma.decompress(Path(__file__).with_name("format-5.duckdb.xz").read_bytes())
WRITTEN_BY_USERS = [
    "students",
    "screen_names",
    "notes",
    "homework",
    "charts",
    "answers",
    "folders",
    "removed",
]


@pytest.fixture
def as_released(database):
    """Each table's rows, before this release has opened the file."""
    database.path.write_bytes(RELEASED)
    with duckdb.connect(database.path, read_only=True) as connection:
        tables = connection.execute("SELECT table_name FROM duckdb_tables()").fetchall()
        return {t: connection.execute(f"FROM {t} ORDER BY ALL").fetchall() for (t,) in tables}


def test_it_opens_whole_and_is_kept_as_it_was(database, as_released):
    assert as_released.pop("standpat_format") == [(5, False, 16)]
    assert rows(database, "FROM standpat_format") == [(len(MIGRATIONS), False, 16)]
    for table, earlier in as_released.items():
        now = rows(database, f"FROM {table} ORDER BY ALL")
        assert [row[: len(was)] for row, was in zip(now, earlier, strict=True)] == earlier
    assert database.beside("format-5.backup").read_bytes() == RELEASED


def test_an_upgrade_replaces_no_other_backup(database, as_released):
    database.beside("format-5.backup").write_text("An earlier one")
    rows(database, "FROM hands")
    assert database.beside("format-5.backup").read_text() == "An earlier one"
    assert database.beside("format-5-1.backup").read_bytes() == RELEASED


def test_what_users_wrote_survives_a_review_a_rebuild_and_a_restore(database, as_released):
    db = "--db", database.path

    def all_is_there():
        for table in (f"stored_{name}" for name in WRITTEN_BY_USERS):
            assert rows(database, f"FROM {table} ORDER BY ALL") == as_released[table] != []
        assert rows(database, "FROM rejects WHERE file = '/histories/ann/broken.txt'")
        assert not rows(database, "FROM hands WHERE hand_no = '900000000301'")
        ruled = standpat_json("hand", "900000000103", *db)["decisions"][6]
        assert (ruled["action"], ruled["verdict"]) == ("call", "good")
        assert ruled["engine_verdict"]

    assert standpat_json("review", *db)["hands"] == len(as_released["stored_plays"])
    all_is_there()
    assert standpat_json("rebuild", *db)["unread"] == []
    all_is_there()
    backup = standpat_json("backup", *db)["path"]
    standpat("remove", "--student", "Ann", "--yes", *db)
    standpat("import", SAMPLES, "--no-review", *db)
    standpat("restore", backup, "--yes", *db)
    all_is_there()
    standpat("restore", database.beside("format-5.backup"), "--yes", *db)
    all_is_there()

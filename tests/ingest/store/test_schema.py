import shutil

import duckdb
import pytest

from ingest.pipeline.importing import import_paths, rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.access import access_beside
from ingest.store.coaching.roster import student_ids
from ingest.store.database import Database, DatabaseError
from ingest.store.migrations import MIGRATIONS
from ingest.store.queries.sql import run_query
from tests.ingest.faults import fingerprint, kill_again_and_again
from tests.ingest.store.hands.test_unreviewed import WHOLE
from tests.older_formats import released, write_older_format
from tests.running import COMMAND, standpat, standpat_json
from tests.samples import ROOMS, SAMPLES, hands_in, rows

RELEASED = released(5)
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


def test_an_older_database_is_migrated_whole_and_a_failed_migration_changes_nothing(
    database, monkeypatch
):
    import_paths(Database(database.path), [SAMPLES])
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
    assert hands_in(database) == 7
    kept = "SELECT * EXCLUDE (stack, bounty) FROM results ORDER BY ALL"
    assert rows(database, kept) == rows(sample_database, kept)
    # The first two formats have no stacks, and no buy-in to name a tournament's stakes by.
    for filled in (
        f"SELECT * EXCLUDE (stakes{', stack, table_chips' * (version < 3)}) FROM stored_plays",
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


@pytest.mark.long
def test_a_migration_killed_at_random_points_ends_with_the_clean_result(many, database, tmp_path):
    older, clean = tmp_path / "older.duckdb", Database(tmp_path / "clean.duckdb")
    write_older_format(many[1], older, 1)
    shutil.copy(older, clean.path)
    hands = hands_in(clean)
    expected, backup = fingerprint(clean), database.beside("format-1.backup")

    def rerun_and_start_afresh():
        assert (hands_in(database), fingerprint(database)) == (hands, expected)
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


@pytest.fixture
def as_released(database):
    """Each table's rows, before this release has opened the file."""
    database.path.write_bytes(RELEASED)
    return tables_of(database)


def tables_of(database):
    with duckdb.connect(database.path, read_only=True) as connection:
        tables = connection.execute("SELECT table_name FROM duckdb_tables()").fetchall()
        return {t: connection.execute(f"FROM {t} ORDER BY ALL").fetchall() for (t,) in tables}


def definitions_in(database):
    with database.reading() as connection:
        return [
            connection.execute(f"SELECT {what} ORDER BY ALL").fetchall()
            for what in (
                "table_name, column_index, column_name, data_type, is_nullable, column_default "
                "FROM duckdb_columns() WHERE NOT internal",
                "table_name, constraint_text FROM duckdb_constraints()",
                "view_name, sql FROM duckdb_views() WHERE NOT internal",
                "function_name, macro_definition FROM duckdb_functions() WHERE NOT internal",
            )
        ]


@pytest.mark.parametrize("version", [5, 11])
def test_every_released_format_migrates_to_exactly_the_schema(database, version, tmp_path):
    database.path.write_bytes(released(version))
    (new := Database(tmp_path / "new.duckdb")).prepare_to_write()
    assert all(definitions_in(new))
    assert definitions_in(database) == definitions_in(new)


def test_it_opens_whole_and_is_kept_as_it_was(database, as_released):
    assert hands_in(database) == len(as_released["stored_hands"])
    assert as_released.pop("standpat_format") == [(5, False, 16)]
    assert rows(database, "FROM standpat_format") == [(len(MIGRATIONS), False, 16)]
    # That release's styles are of no use to this one, which fits its own.
    del as_released["stored_fields"]
    for table, earlier in as_released.items():
        now = rows(database, f"FROM {table} ORDER BY ALL")
        assert [row[: len(was)] for row, was in zip(now, earlier, strict=True)] == earlier
    assert database.beside("format-5.backup").read_bytes() == RELEASED


def test_a_servers_database_of_format_11_opens_whole(database):
    database.path.write_bytes(released(11))
    before, db = tables_of(database), ("--db", database.path)
    assert before.pop("standpat_format")[0][0] == 11
    assert all(before[f"stored_{name}"] for name in ("questions", "homework", "practice", "visits"))
    # Finishes move to another table. This database has none.
    assert before.pop("stored_finishes") == []
    # A fitted style is of the engine that made it, so it is cleared.
    before["stored_styles"] = sorted(
        (*r[:5], "[[], 0]", *r[6:]) for r in before.pop("stored_fields")
    )

    def all_is_there():
        now = tables_of(database)
        for table, earlier in before.items():
            assert [
                row[: len(was)] for row, was in zip(now[table], earlier, strict=True)
            ] == earlier

    assert [each["student"] for each in standpat_json("invite", *db)] == ["Ann", "Bob"]
    all_is_there()
    assert database.beside("format-11.backup").read_bytes() == released(11)
    standpat("restore", standpat_json("backup", *db)["path"], "--yes", *db)
    all_is_there()
    database.path.write_bytes(released(11))
    standpat("restore", database.beside("format-11.backup"), "--yes", *db)
    all_is_there()


def test_its_hands_gain_their_betting_and_its_decisions_their_unit(database, as_released):
    hands_in(database)
    differing = "FROM stored_plays a JOIN hands b USING (room, hand_no) WHERE a.betting IS DISTINCT"
    assert rows(database, f"{differing} FROM b.betting") == []
    units = rows(
        database,
        "SELECT betting = 'limit', unit FROM decisions JOIN hands USING (room, hand_no)",
    )
    assert len(units) == len(as_released["stored_decisions"])
    assert {*units} == {(True, "big bets"), (False, "big blinds")}


def test_an_upgrade_replaces_no_other_backup(database, as_released):
    database.beside("format-5.backup").write_text("An earlier one")
    hands_in(database)
    assert database.beside("format-5.backup").read_text() == "An earlier one"
    assert database.beside("format-5-1.backup").read_bytes() == RELEASED


def test_what_users_wrote_survives_a_review_a_rebuild_and_a_restore(database, as_released):
    db = "--db", database.path

    def all_is_there():
        assert hands_in(database) == len(as_released["stored_hands"])
        for table in (f"stored_{name}" for name in WRITTEN_BY_USERS):
            columns = len(as_released[table][0])
            now = rows(database, f"FROM {table} ORDER BY ALL")
            assert [row[:columns] for row in now] == as_released[table]
            # A column that was added since is empty, but for an id and homework's two starts.
            added = columns + {"stored_students": 1}.get(table, 0)
            if table == "stored_homework":
                starts = rows(database, "SELECT since, starts_at FROM stored_homework")
                assert all(at.date() == since for since, at in starts)
                now = rows(database, f"SELECT * EXCLUDE (starts_at, practice_from) FROM {table}")
            assert {value for row in now for value in row[added:]} <= {None}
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
    oldest = shutil.copy(database.beside("format-5.backup"), database.path.with_name("oldest"))
    standpat("remove", "--student", "Ann", "--yes", *db)
    standpat("import", SAMPLES, "--no-review", *db)
    standpat("restore", backup, "--yes", "--with-removed", *db)
    all_is_there()
    standpat("restore", oldest, "--yes", "--with-removed", *db)
    all_is_there()


def test_its_students_gain_ids_and_can_be_invited(database, as_released):
    [(student,), *_] = as_released["stored_students"]
    standpat("invite", "student@example.com", "--student", student, "--db", database.path)
    ids = student_ids(database)
    assert len({*ids.values()} - {None}) == len(as_released["stored_students"])
    [invited] = access_beside(database).invitations
    assert (invited.address, invited.student_id) == ("student@example.com", ids[student])


def test_an_upgrade_finds_the_texts_that_have_several_players_cards(database, tmp_path):
    current = Database(tmp_path / "current.duckdb")
    import_paths(current, [SAMPLES, ROOMS / "badugi.phh"])
    write_older_format(current, database.path, 5)
    hands_in(database)
    marked = "SELECT hero FROM stored_plays WHERE shows_others ORDER BY hero"
    assert rows(database, marked) == rows(current, marked) == [("Big",), ("Button",)]


def test_an_older_finish_is_kept_and_its_session_is_partial_until_it_is_read_again(
    database, folder
):
    current, path = Database(folder / "current.duckdb"), folder / "mixed.txt"
    path.write_text(WHOLE)
    import_paths(current, [path])
    write_older_format(current, database.path, 11)
    with duckdb.connect(database.path) as older:
        older.execute(
            "INSERT INTO stored_finishes VALUES ('PokerStars', '900000000302', 'Hero', "
            "'700000003', '2025-02-02 02:06', 1, '$100', $path, $path)",
            {"path": str(path)},
        )
        older.execute("UPDATE stored_sources SET stamp = 'of that release'")

    def session():
        [found] = standpat_json("sessions", "--db", database.path)["sessions"]
        return found["place"], found["prize"], found["other_hands"], found["may_be_partial"]

    assert session() == (1, "$100", 0, True)
    assert rows(database, "SELECT count(*) FROM stored_partial") == [(1,)]
    import_paths(database, [path])
    assert session() == (1, "100.00", 1, False)

"""Test, with the DuckDB that is installed, that a student's connection has only their rows."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import duckdb

from analysis.errors import StandpatError
from ingest.server.held import Holder
from ingest.server.privacy import CoachsDatabase, StudentsDatabase
from ingest.store.database import Connection, Database
from ingest.store.schema import VIEWS

# Column values that a made-up row needs in order to pass the views' own conditions.
_FIXED = {("stored_plays", "shows_others"): "false", ("stored_reviews", "reason"): "NULL"}


def check_isolation() -> None:
    """Two made-up students each have a row in every table of a scratch database.

    The coach must find both in every table and view, and a student at most their own.
    """
    with (
        TemporaryDirectory() as folder,
        closing(Holder(Database(Path(folder, "isolation.duckdb")))) as holder,
    ):
        path, own, other = holder.database.path, str(uuid4()), str(uuid4())
        everyone = CoachsDatabase(path, holder)
        with everyone.writing() as connection:
            tables = _stored_tables(connection)
            for number, student_id in enumerate((own, other), start=1):
                for table in tables:
                    _add_row(connection, table, student_id, number)
        with everyone.reading() as connection:
            whole = {name: _rows_of(connection, name) for name in (*tables, *VIEWS)}
        with StudentsDatabase(path, holder, own).reading() as connection:
            theirs = {name: _rows_of(connection, name) for name in whole}
    faulty = [
        name
        for name, rows in theirs.items()
        if len(whole[name]) != 2 or len(rows) > 1 or other in repr(rows)
    ]
    faulty += [view for view in VIEWS if not theirs[view]]
    if faulty:
        raise StandpatError(
            f"With DuckDB {duckdb.__version__}, students are not kept apart as they must be (in "
            f"{', '.join(faulty)}), so nothing is served. Install standpat again, with the "
            "versions of libraries that it asks for."
        )


def _stored_tables(connection: Connection) -> list[str]:
    listed = "SELECT table_name FROM duckdb_tables() WHERE starts_with(table_name, 'stored_')"
    return [table for (table,) in connection.execute(listed).fetchall()]


def _rows_of(connection: Connection, name: str) -> list[tuple[object, ...]]:
    return connection.execute(f"FROM {name}").fetchall()


def _add_row(connection: Connection, table: str, student_id: str, number: int) -> None:
    """Inserts a row whose texts are all the student's id and whose numbers are all `number`.

    Every join between the student's rows then matches.
    """
    by_type = {
        "VARCHAR": f"'{student_id}'",
        "BOOLEAN": "true",
        "DATE": "'2000-01-01'",
        "TIMESTAMP": "'2000-01-01'",
    }
    values = [
        _FIXED.get((table, column), "[]" if kind.endswith("[]") else by_type.get(kind, str(number)))
        for column, kind, *_ in connection.execute(f"DESCRIBE {table}").fetchall()
    ]
    connection.execute(f"INSERT INTO {table} VALUES ({', '.join(values)})")

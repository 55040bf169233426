"""A server's database as each person has it. This is the one place that keeps students apart.

A student's connection does not have the database in its search path. Every name that a query can
use is a temporary view or macro of that connection, over the student's own rows, and any other name
is an error. A table that has no rule here is empty to them. `isolation.py` tests all this.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import NoReturn
from uuid import UUID

from analysis.errors import StandpatError
from ingest.server.held import ANYONES, Holder
from ingest.store.coaching.roster import student_with
from ingest.store.database import Connection, Database
from ingest.store.schema import REVIEW_TABLES, UNREVIEWED_TABLES, VIEWS

# The owner of the hands that belong to no student. It is used in place of a student's id.
UNFILED = "unfiled"

_OF_A_NAME = "SEMI JOIN own_names USING (room, hero)"
_OF_A_HAND = "SEMI JOIN stored_plays USING (room, hand_no)"
_OF_A_TEXT = "SEMI JOIN stored_plays USING (text_id)"
_OF_THE_STUDENT = "SEMI JOIN stored_students USING (student)"
_UPLOADED = "WHERE contains(file, (SELECT id FROM stored_students))"
# For each table, the SQL after its name that keeps only the owner's rows.
_OWN_ROWS = {
    **dict.fromkeys(("hands", "results", "draws"), _OF_A_HAND),
    **dict.fromkeys((*REVIEW_TABLES, "partial"), _OF_A_TEXT),
    **dict.fromkeys(
        ("screen_names", "homework", "invitations", "practice", "questions"), _OF_THE_STUDENT
    ),
    **dict.fromkeys(("notes", "answers"), _OF_A_NAME),
    **dict.fromkeys(("styles", "set_reads", "prizes", *UNREVIEWED_TABLES), _OF_A_NAME),
    **dict.fromkeys(("rejects", "dismissed"), _UPLOADED),
    "texts": "SEMI JOIN stored_plays ON id = text_id",
}
# A hand's results come from its first text, which may give cards that its hero never showed. So the
# cards of other students are hidden.
_RESULTS = """* REPLACE (CASE WHEN (room, player) NOT IN (
    SELECT room, hero FROM db.main.stored_screen_names ANTI JOIN stored_students USING (student)
) THEN shown END AS shown)"""
_COLUMNS = {"results": _RESULTS} | dict.fromkeys(
    ("styles", "options", "practice"), "*, whole.rowid"
)
# The macros that the views and queries call. They read no table, so they expose no rows.
_MACROS = ("money", "unit_of")


class NotAllowed(StandpatError):
    """The visitor may not do this."""


def _narrow(connection: Connection, owner: str, *, private: bool) -> None:
    """Restricts a connection to the owner's rows, by replacing every table with a view.

    `private` also hides texts that show another player's cards. Reviews still need those.
    """
    rules = _OWN_ROWS
    if owner == UNFILED:
        student, rules = "false", rules | {"visits": ""}
        names = "db.main.stored_plays ANTI JOIN db.main.stored_screen_names USING (room, hero)"
    else:
        student, names = f"id = '{UUID(owner)}'", f"db.main.stored_screen_names {_OF_THE_STUDENT}"
    tables = connection.execute(
        "SELECT substr(table_name, 8) FROM duckdb_tables() WHERE starts_with(table_name, 'stored_')"
        " AND table_name NOT IN ('stored_students', 'stored_plays')"
    ).fetchall()
    statements = [
        "USE memory",
        *(f"CREATE TEMP MACRO {name}(x) AS db.main.{name}(x)" for name in _MACROS),
        "CREATE TEMP VIEW standpat_format AS FROM db.main.standpat_format",
        f"CREATE TEMP VIEW stored_students AS FROM db.main.stored_students WHERE {student}",
        f"CREATE TEMP VIEW own_names AS SELECT DISTINCT room, hero FROM {names}",
        f"CREATE TEMP VIEW stored_plays AS FROM db.main.stored_plays {_OF_A_NAME} "
        f"WHERE {'NOT shows_others' if private else 'true'}",
    ]
    for (table,) in tables:
        rows = f"db.main.stored_{table} whole {rules.get(table, 'WHERE false')}"
        statements.append(
            f"CREATE TEMP VIEW stored_{table} AS SELECT {_COLUMNS.get(table, '*')} FROM {rows}"
        )
    # The stored views read the whole tables, so each is recreated over the restricted views.
    statements += [f"CREATE TEMP VIEW {name} AS {query}" for name, query in VIEWS.items()]
    connection.execute(";".join(statements))


@dataclass(frozen=True)
class CoachsDatabase(Database):
    """The database as a coach sees it, with everyone's rows."""

    holder: Holder

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.holder.reading(ANYONES, lambda new: None) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.holder.writing(ANYONES) as connection:
            yield connection

    def last_change(self) -> tuple[int, ...]:
        return self.holder.changes()


@dataclass(frozen=True)
class StudentsDatabase(Database):
    """The database as a student's pages see it: read-only, and with only their own rows."""

    holder: Holder
    owner: str

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        narrow = partial(_narrow, owner=self.owner, private=True)
        with self.holder.reading((self.owner, "private"), narrow) as connection:
            yield connection

    def writing(self) -> NoReturn:
        raise NotAllowed("Only the coach can change that.")

    def last_change(self) -> tuple[int, ...]:
        return self.holder.changes(ANYONES, self.owner)


@dataclass(frozen=True)
class OwnersDatabase(Database):
    """The database for work on behalf of one owner. Reads are restricted, but writes are not."""

    holder: Holder
    owner: str
    # Every read and write runs inside this context, which can wait for a turn in the queue.
    place: Callable[[], AbstractContextManager[object]] = nullcontext

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        narrow = partial(_narrow, owner=self.owner, private=False)
        with self.place(), self.holder.reading(self.owner, narrow) as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.place(), self.holder.writing(self.owner) as connection:
            if self.owner != UNFILED:
                student_with(connection, self.owner)
            yield connection

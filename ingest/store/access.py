"""Who may sign in, and which students were deleted. A restore must not turn either back.

A restore is most often needed when the database cannot be read, so every change to these rows is
also written to a small file beside it.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from ingest.files.writing import replacing
from ingest.store.database import Connection, Database

# Digests in SQL. A deletion's own `id` salts the others.
ID_DIGEST = "sha256({})"
NAME_DIGEST = "sha256({} || lower(student))"
SCREEN_NAME_DIGEST = "sha256({} || room || chr(10) || hero)"


class Invited(NamedTuple):
    address: str
    student: str
    student_id: str
    invited_at: datetime


class Account(NamedTuple):
    address: str
    # A digest of the provider's issuer and of its subject, which is its own name for the person.
    code: str
    # A coach has let it in, so its provider need not verify the address.
    approved: bool
    bound_at: datetime


class Deletion(NamedTuple):
    """Digests, which find the student in an older copy without keeping their names."""

    id: str
    name: str
    screen_names: list[str]
    deleted_at: datetime


class Access(NamedTuple):
    invitations: list[Invited]
    accounts: list[Account]
    deletions: list[Deletion]

    def with_deletions_of(self, other: "Access") -> "Access":
        by_id = {deletion.id: deletion for deletion in (*other.deletions, *self.deletions)}
        return self._replace(deletions=[*by_id.values()])


NO_ACCESS = Access([], [], [])


def stored_access(connection: Connection, *, invitations_only: bool = False) -> Access:
    """`invitations_only` is for the format that had no more."""
    invitations = connection.execute(
        "SELECT address, student, id, invited_at "
        "FROM stored_invitations JOIN stored_students USING (student) ORDER BY address"
    ).fetchall()
    access = NO_ACCESS._replace(invitations=[Invited(*row) for row in invitations])
    if invitations_only:
        return access
    accounts = connection.execute("FROM stored_accounts ORDER BY address").fetchall()
    deletions = connection.execute("FROM stored_deletions").fetchall()
    return access._replace(
        accounts=[Account(*row) for row in accounts],
        deletions=[Deletion(*row) for row in deletions],
    )


def access_beside(database: Database) -> Access | None:
    """None if the file is missing or cannot be read."""
    try:
        invitations, accounts, deletions = json.loads(database.beside("access").read_bytes())
        return Access(
            [Invited._make(_with_its_time(row)) for row in invitations],
            [Account._make(_with_its_time(row)) for row in accounts],
            [Deletion._make(_with_its_time(row)) for row in deletions],
        )
    except (OSError, ValueError, TypeError):
        return None


def _with_its_time(row: list[Any]) -> list[Any]:
    return [*row[:-1], datetime.fromisoformat(row[-1])]


def save_beside(database: Database, access: Access) -> None:
    """Earlier deletions stay in the file, even if the database has been made anew since."""
    access = access.with_deletions_of(access_beside(database) or NO_ACCESS)
    with replacing(database.beside("access"), private=True) as draft:
        draft.write_text(json.dumps(access, default=datetime.isoformat), "ascii")


@contextmanager
def changing_access(database: Database) -> Iterator[Connection]:
    """A transaction that changes invitations, accounts or deletions."""
    with database.writing() as connection:
        yield connection
        save_beside(database, stored_access(connection))


def note_deletion(connection: Connection, student: str, now: datetime) -> None:
    """Call it while the student's rows are still there."""
    salt = ID_DIGEST.format("id")
    connection.execute(
        f"""
        INSERT INTO stored_deletions
        SELECT {salt}, {NAME_DIGEST.format(salt)},
            coalesce(list({SCREEN_NAME_DIGEST.format(salt)}) FILTER (hero IS NOT NULL), []), ?
        FROM stored_students LEFT JOIN stored_screen_names USING (student)
        WHERE student = ? GROUP BY id, student
        """,
        [now, student],
    )

"""Who may sign in, and which students were deleted. A restore must not turn either back.

A restore is most often needed when the database cannot be read, so every change to these rows is
also written to a small file beside it.
"""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from ingest.files.writing import replacing
from ingest.store.database import Connection, Database

# Digests in SQL. A deletion's own `id` salts the others.
ID_DIGEST = "sha256({})"
NAME_DIGEST = "sha256({} || lower(student))"
SCREEN_NAME_DIGEST = "sha256({} || room || chr(10) || hero)"
HAND_DIGEST = "sha256({} || room || chr(10) || hero || chr(10) || hand_no)"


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
    # The first hand that was stored under each. In a copy that lacks it, that name may be another
    # person's, as Hero often is.
    first_hands: list[str]
    deleted_at: datetime

    @property
    def key(self) -> tuple[str, datetime]:
        """A student who was brought back can be deleted a second time."""
        return self.id, self.deleted_at


class Access(NamedTuple):
    invitations: list[Invited]
    accounts: list[Account]
    deletions: list[Deletion]
    withdrawn: list[Invited]
    coaches: list[str]

    def with_deletions_of(self, other: "Access") -> "Access":
        by_key = {deletion.key: deletion for deletion in (*other.deletions, *self.deletions)}
        return self._replace(deletions=[*by_key.values()])


NO_ACCESS = Access([], [], [], [], [])


def stored_access(connection: Connection, *, invitations_only: bool = False) -> Access:
    """`invitations_only` is for the format that had no more."""
    access = NO_ACCESS._replace(invitations=_invited_in(connection, "stored_invitations"))
    if invitations_only:
        return access
    accounts = connection.execute("FROM stored_accounts ORDER BY address").fetchall()
    deletions = connection.execute("FROM stored_deletions").fetchall()
    return access._replace(
        accounts=[Account(*row) for row in accounts],
        deletions=[Deletion(*row) for row in deletions],
        withdrawn=_invited_in(connection, "stored_withdrawn"),
        coaches=[address for (address,) in connection.execute("FROM stored_coaches").fetchall()],
    )


def _invited_in(connection: Connection, table: str) -> list[Invited]:
    rows = connection.execute(
        "SELECT address, student, id, invited_at "
        f"FROM {table} JOIN stored_students USING (student) ORDER BY address"
    ).fetchall()
    return [Invited(*row) for row in rows]


def access_beside(database: Database) -> Access | None:
    """None if the file is missing or cannot be read."""
    try:
        saved = json.loads(database.beside("access").read_bytes())
        invitations, accounts, deletions, withdrawn, coaches = saved
        return Access(
            [Invited._make(_with_its_time(row)) for row in invitations],
            [Account._make(_with_its_time(row)) for row in accounts],
            [Deletion._make(_with_its_time(row)) for row in deletions],
            [Invited._make(_with_its_time(row)) for row in withdrawn],
            coaches,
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


def note_coaches(connection: Connection, addresses: Collection[str]) -> None:
    connection.execute("DELETE FROM stored_coaches")
    connection.execute("INSERT INTO stored_coaches SELECT unnest(?::VARCHAR[])", [[*addresses]])


def unbind(connection: Connection, addresses: str, value: str) -> None:
    """Frees the addresses that the SQL gives from their accounts. A coach's is never freed so."""
    connection.execute(
        f"DELETE FROM stored_accounts WHERE address IN ({addresses}) "
        "AND address NOT IN (FROM stored_coaches)",
        [value],
    )


def note_deletion(connection: Connection, student: str, now: datetime) -> None:
    """Call it while the student's rows are still there."""
    salt = ID_DIGEST.format("id")
    connection.execute(
        f"""
        INSERT INTO stored_deletions
        SELECT {salt}, {NAME_DIGEST.format(salt)},
            coalesce(list({SCREEN_NAME_DIGEST.format(salt)}) FILTER (hero IS NOT NULL), []),
            coalesce(list({HAND_DIGEST.format(salt)}) FILTER (hand_no IS NOT NULL), []), ?
        FROM stored_students LEFT JOIN stored_screen_names USING (student) LEFT JOIN (
            SELECT room, hero, arg_min(hand_no, text_id) AS hand_no FROM stored_plays GROUP BY ALL
        ) USING (room, hero)
        WHERE student = ? GROUP BY id, student
        """,
        [now, student],
    )

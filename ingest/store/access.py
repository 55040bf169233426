"""Who may sign in, and which students were deleted. A restore must not roll back either.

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

# SQL templates for digests. All but the first are salted with the deletion's own `id`.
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
    # A digest of the OIDC issuer and subject, which together identify the person.
    code: str
    # True if a coach has approved the account, so its provider need not verify the address.
    approved: bool
    bound_at: datetime


class Deletion(NamedTuple):
    """A deleted student, as digests that find them in an older copy without storing names."""

    id: str
    name: str
    screen_names: list[str]
    # The first hand that was stored under each screen name. In a copy without that hand the name
    # may be another person's, as "Hero" often is.
    first_hands: list[str]
    deleted_at: datetime

    @property
    def key(self) -> tuple[str, datetime]:
        """Identifies a deletion. It has the time, as a restored student can be deleted again."""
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
    """Reads the access tables. `invitations_only` is for older formats that lack the others."""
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
    """Reads the access file beside the database. Returns None if it is missing or unreadable."""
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
    """Writes the access file. It keeps earlier deletions, even if the database was recreated."""
    access = access.with_deletions_of(access_beside(database) or NO_ACCESS)
    with replacing(database.beside("access"), private=True) as draft:
        draft.write_text(json.dumps(access, default=datetime.isoformat), "ascii")


@contextmanager
def changing_access(database: Database) -> Iterator[Connection]:
    """Opens a transaction that changes access, and updates the access file before committing."""
    with database.writing() as connection:
        yield connection
        save_beside(database, stored_access(connection))


def note_coaches(connection: Connection, addresses: Collection[str]) -> None:
    connection.execute("DELETE FROM stored_coaches")
    connection.execute("INSERT INTO stored_coaches SELECT unnest(?::VARCHAR[])", [[*addresses]])


def unbind(connection: Connection, addresses: str, value: str) -> None:
    """Unbinds the accounts of the addresses that the SQL selects, except coaches' addresses."""
    connection.execute(
        f"DELETE FROM stored_accounts WHERE address IN ({addresses}) "
        "AND address NOT IN (FROM stored_coaches)",
        [value],
    )


def note_deletion(connection: Connection, student: str, now: datetime) -> None:
    """Records a student's deletion. Call it before their rows are deleted."""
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

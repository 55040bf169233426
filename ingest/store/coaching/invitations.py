"""The addresses that may sign in to a server, and the student that each belongs to."""

import re
from datetime import datetime
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.zones import utc_now
from ingest.store.access import changing_access, unbind
from ingest.store.coaching.roster import enrol, listed
from ingest.store.database import Connection, Database
from ingest.store.rows import count_of

# Only ASCII is allowed, since some other letters become ASCII letters in lower case.
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[a-z\d-]+(\.[a-z\d-]+)+", re.A | re.I)
_LONGEST = 254
_IN_A_MAIL = re.compile(r"^[^<>@]*<(.*)>$|^mailto:(.*)$")


class Invitation(NamedTuple):
    address: str
    student: str
    invited_at: datetime


class OnTheRoster(StandpatError):
    """The name already belongs to a student, who may not be the person being invited."""

    def __init__(self, address: str, student: str, hands: int, addresses: list[str]) -> None:
        self.address, self.student, self.addresses = address, student, addresses
        earlier = f", and has been invited as {', '.join(addresses)}" if addresses else ""
        super().__init__(
            f"{student} is on the roster already, with {counted(hands, 'hand')}{earlier}. "
            f"{address} would see all that is theirs, and could delete it."
        )


def plain_address(text: str) -> str | None:
    """Returns the email address in lower case, or None if the text is not one."""
    return text.lower() if len(text) <= _LONGEST and _ADDRESS.fullmatch(text) else None


def read_address(typed: str) -> str:
    """Parses a typed address, which may also be "Name <address>" or a mailto link."""
    if address := plain_address(_IN_A_MAIL.sub(r"\1\2", typed.strip()[: 2 * _LONGEST])):
        return address
    raise StandpatError(
        f"'{typed.strip():.80}' is not one email address. Give one such as name@example.com."
    )


def invitations(database: Database) -> list[Invitation]:
    rows = database.rows("FROM invitations ORDER BY lower(student), address")
    return [Invitation(*row) for row in rows]


def invite(database: Database, typed: str, name: str, *, same_person: bool = False) -> Invitation:
    """Invites an address as the named student.

    An existing student's name gives access to their data, so it needs `same_person`.
    """
    address = read_address(typed)
    with changing_access(database) as connection:
        if count_of(connection, "stored_coaches WHERE address = ?", [address]):
            raise StandpatError(
                f"{address} is a coach's address, and signs in as the coach. To see what a student "
                "sees, invite another address of yours."
            )
        is_new = not listed(connection, name)
        student = enrol(connection, name)
        for row in connection.execute("FROM invitations WHERE address = ?", [address]).fetchall():
            earlier = Invitation(*row)
            if earlier.student != student:
                raise StandpatError(
                    f"{address} is invited already, as {earlier.student}. Withdraw that first."
                )
            return earlier
        if not (is_new or same_person):
            _refuse_a_namesake(connection, address, student)
        made = Invitation(address, student, utc_now())
        connection.execute("INSERT INTO stored_invitations VALUES (?, ?, ?)", made)
    return made


def _refuse_a_namesake(connection: Connection, address: str, student: str) -> None:
    rows = connection.execute(
        "SELECT address FROM stored_invitations WHERE student = $student "
        "UNION SELECT address FROM stored_withdrawn WHERE student = $student ORDER BY 1",
        {"student": student},
    ).fetchall()
    addresses = [earlier for (earlier,) in rows]
    if address not in addresses:
        theirs = "stored_plays JOIN stored_screen_names USING (room, hero) WHERE student = ?"
        raise OnTheRoster(address, student, count_of(connection, theirs, [student]), addresses)


def withdraw(database: Database, typed: str) -> Invitation:
    """Withdraws an invitation. The student and their hands are kept."""
    address = read_address(typed)
    with changing_access(database) as connection:
        gone = connection.execute(
            "DELETE FROM stored_invitations WHERE address = ? RETURNING *", [address]
        ).fetchall()
        if not gone:
            raise StandpatError(
                f"{address} is not invited. Check it against the list of invitations."
            )
        invitation = Invitation(*gone[0])
        connection.execute("INSERT INTO stored_withdrawn VALUES (?, ?, ?)", invitation)
        unbind(connection, "?", address)
    return invitation

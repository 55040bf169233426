"""Binds each email address to the one account at the identity provider that may use it.

An address alone does not identify a person, since a provider may give it to another account.
"""

import hashlib
import json
import re
import textwrap

from analysis.errors import StandpatError
from analysis.zones import utc_now
from ingest.store.access import Account, changing_access, stored_access
from ingest.store.coaching.invitations import read_address
from ingest.store.database import Database

_DIGITS, _IN_A_GROUP = 24, 4


def account_code(issuer: str, subject: str) -> str:
    """Returns the code that identifies an account. The code is not a secret.

    >>> account_code("https://accounts.example.com", "1234")
    '8648-0fde-f615-a9f2-5d2e-643c'
    """
    return _grouped(hashlib.sha256(json.dumps([issuer, subject]).encode()).hexdigest()[:_DIGITS])


def _grouped(digits: str) -> str:
    return "-".join(textwrap.wrap(digits, _IN_A_GROUP))


def accounts(database: Database) -> list[Account]:
    with database.reading() as connection:
        return stored_access(connection).accounts


def bind(database: Database, address: str, code: str) -> None:
    """Binds an address to the account that is signing in, unless it already has an account."""
    with changing_access(database) as connection:
        connection.execute(
            "INSERT INTO stored_accounts SELECT $address, $code, false, $now "
            "WHERE $address NOT IN (SELECT address FROM stored_accounts)",
            {"address": address, "code": code, "now": utc_now()},
        )


def approve(database: Database, typed_address: str, typed_code: str) -> Account:
    """Gives the address to the account that was shown that code, in place of any other."""
    digits = re.sub(r"[\W_]", "", typed_code).lower()
    if not re.fullmatch(f"[0-9a-f]{{{_DIGITS}}}", digits):
        raise StandpatError(
            f"'{typed_code.strip():.80}' is not an account's code. Copy all six groups of four "
            "characters from the page that refused the sign-in."
        )
    account = Account(read_address(typed_address), _grouped(digits), True, utc_now())
    with changing_access(database) as connection:
        access = stored_access(connection)
        if account.address not in (*access.coaches, *(each.address for each in access.invitations)):
            raise StandpatError(
                f"{account.address} is not invited, so nobody was let in. Check the address, or "
                "invite it first."
            )
        connection.execute("DELETE FROM stored_accounts WHERE address = ?", [account.address])
        connection.execute("INSERT INTO stored_accounts VALUES (?, ?, ?, ?)", account)
    return account


def reset(database: Database, typed: str | None) -> list[Account]:
    """Unbinds one address, or all if None. The next account to sign in with it is then bound."""
    address = typed and read_address(typed)
    with changing_access(database) as connection:
        gone = connection.execute(
            "DELETE FROM stored_accounts WHERE address = coalesce(?, address) RETURNING *",
            [address],
        ).fetchall()
        if address and not gone:
            raise StandpatError(
                f"No account has signed in with {address}, so there is nothing to reset. Check "
                "the address."
            )
    return [Account(*row) for row in gone]

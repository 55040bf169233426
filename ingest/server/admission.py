"""Decides who may use the server.

A visitor needs a current sign-in, by the account that is bound to an invited or a coach's address.
"""

import secrets
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from analysis.errors import StandpatError
from ingest.server.held import ANYONES
from ingest.server.privacy import UNFILED, CoachsDatabase
from ingest.store.access import NO_ACCESS, Access, Account, stored_access
from ingest.store.coaching import accounts
from ingest.store.coaching.invitations import plain_address

# A little longer than Streamlit's cookie lasts.
_SIGN_IN_SECONDS = 32 * 24 * 3_600


class NotInvited(StandpatError):
    """The visitor may not, or may no longer, come in."""


class SignedOut(NotInvited):
    """The visitor is not signed in, or must sign in again."""


class NotApproved(NotInvited):
    """The account may not use its email address until a coach approves the account's code."""


class SignIn(NamedTuple):
    """What the provider said of a person. Their browser keeps it in a signed cookie."""

    address: str
    verified: bool
    # The account's code, from `accounts.account_code`.
    code: str
    token: str = ""


class SignIns:
    """The current sign-ins, as one empty file for each account, named by its code and token.

    They are not in the database, so that a restore cannot revive one, and so that signing out works
    on a full disk.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, Lock()

    def begin(self, code: str) -> str:
        """Starts or renews a sign-in.

        Returns its token, which all of the account's browsers share.
        """
        with self._lock:
            self._folder.mkdir(0o700, exist_ok=True)
            for file in self._folder.iterdir():
                if file.stat().st_mtime < time.time() - _SIGN_IN_SECONDS:
                    file.unlink()
            new = self._folder / f"{code}.{secrets.token_hex(16)}"
            file = next(self._folder.glob(f"{code}.*"), new)
            file.touch()
            return file.suffix.removeprefix(".")

    def has(self, sign_in: SignIn) -> bool:
        return self._file(sign_in).exists()

    def end(self, sign_in: SignIn) -> None:
        with self._lock:
            self._file(sign_in).unlink(missing_ok=True)

    def _file(self, sign_in: SignIn) -> Path:
        return self._folder / f"{sign_in.code}.{sign_in.token}"


class Admission:
    def __init__(self, database: CoachsDatabase, coaches: Collection[str]) -> None:
        self._database, self.coaches = database, coaches
        self._sign_ins = SignIns(database.beside("sign-ins"))
        self._read: tuple[object, Access] = None, NO_ACCESS

    def sign_in(self, person: SignIn) -> SignIn:
        """The first verified account to sign in with an invited address takes that address."""
        address = plain_address(person.address)
        if address and person.verified and not self._account_with(address):
            with suppress(NotInvited):
                self.owner_of(address)
                accounts.bind(self._database, address, person.code)
        return person._replace(token=self._sign_ins.begin(person.code))

    def sign_out(self, sign_in: SignIn) -> None:
        """Signs the account out in every tab and on every device."""
        self._sign_ins.end(sign_in)

    def check(self, sign_in: SignIn) -> None:
        """Raises NotInvited unless the sign-in is current and its account has the address."""
        if not self._sign_ins.has(sign_in):
            raise SignedOut("You are signed out.")
        account = self._account_with(plain_address(sign_in.address))
        if account and account.code == sign_in.code and (sign_in.verified or account.approved):
            return
        if not sign_in.verified:
            raise NotApproved(
                "Your account's provider does not say that your email address is verified. Verify "
                "it there and sign in again, or have the coach let this account in."
            )
        self.owner_of(sign_in.address)
        if account:
            raise NotApproved(
                f"{sign_in.address} first signed in here with another account. Sign in with that "
                "one, or have the coach let this account in instead."
            )
        raise SignedOut("Your invitation has changed, so please sign in again.")

    def owner_of(self, address: str) -> str:
        """The student's id, or UNFILED for a coach."""
        plain = plain_address(address)
        if plain in self.coaches:
            return UNFILED
        for invited in self._access().invitations:
            if invited.address == plain:
                return invited.student_id
        raise NotInvited(
            f"{address} is not invited here. Ask your coach to invite it, or sign in with the "
            "address that they have."
        )

    def _account_with(self, address: str | None) -> Account | None:
        return next((each for each in self._access().accounts if each.address == address), None)

    def _access(self) -> Access:
        change, (read_at, access) = self._database.holder.changes(ANYONES), self._read
        if change != read_at:
            with self._database.reading() as connection:
                access = stored_access(connection)
            self._read = change, access
        return access

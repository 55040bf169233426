"""Who may use a coach's server."""

from ingest.store.coaching import (
    accounts,
    invitations,
)
from ingest.workspace.calls import Topic, cached, change


class Access(Topic):
    read_address = staticmethod(invitations.read_address)
    invite = change(invitations.invite)
    withdraw = change(invitations.withdraw)
    invitations = cached(invitations.invitations)
    approve_account = change(accounts.approve)
    reset_account = change(accounts.reset)
    accounts = cached(accounts.accounts)

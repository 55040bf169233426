"""The back end of `standpat serve`: admission, the work queue and each person's workspace.

All visitors share one DuckDB connection. A student reads through views that hold only their own
rows, and imports and reviews take turns in one queue. It assumes one server for each database, and
that the caller has authenticated each `SignIn` with the identity provider.
"""

from ingest.server.admission import NotApproved, NotInvited, SignedOut, SignIn
from ingest.server.server import Server
from ingest.server.uploads import UploadRefused
from ingest.server.workspaces import CoachsWorkspace, ServedWorkspace, StudentsWorkspace
from ingest.store.coaching.accounts import account_code

__all__ = [
    "CoachsWorkspace",
    "NotApproved",
    "NotInvited",
    "ServedWorkspace",
    "Server",
    "SignIn",
    "SignedOut",
    "StudentsWorkspace",
    "UploadRefused",
    "account_code",
]

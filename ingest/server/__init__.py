"""What `standpat serve` holds: who may come in, the queue, and each person's workspace."""

from ingest.pipeline.uploads import UploadRefused
from ingest.server.admission import NotApproved, NotInvited, SignedOut, SignIn
from ingest.server.server import Server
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

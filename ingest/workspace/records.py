"""The store's records that a workspace returns, for commands and pages to name."""

from ingest.pipeline.importing import ImportSummary
from ingest.store.backups import Restored
from ingest.store.coaching.invitations import Invitation, OnTheRoster
from ingest.store.hands.refusals import Refusal
from ingest.store.hands.removal import Removal

__all__ = ["ImportSummary", "Invitation", "OnTheRoster", "Refusal", "Removal", "Restored"]

"""One database, one queue of work, and a workspace for each person who may come in."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from threading import RLock

from ingest.pipeline.workers import usable_cores
from ingest.server.admission import Admission, SignIn
from ingest.server.backlog import Backlog
from ingest.server.fair_queue import FairQueue
from ingest.server.held import Holder, without_details
from ingest.server.isolation import check_isolation
from ingest.server.privacy import (
    UNFILED,
    CoachsDatabase,
    StudentsDatabase,
)
from ingest.server.uploads import Allowance, UploadLimits, inbox_owners
from ingest.server.workspaces import CoachsWorkspace, ServedWorkspace, StudentsWorkspace
from ingest.store import erasing
from ingest.store.access import changing_access, note_coaches
from ingest.store.coaching import roster
from ingest.store.database import Database
from ingest.store.hands import removal
from ingest.workspace import Job
from ingest.workspace.records import Removal


class Server:
    def __init__(self, path: Path, coaches: Collection[str]) -> None:
        self.limits = UploadLimits()
        self._holder = Holder(Database(path))
        self._everything = CoachsDatabase(path, self._holder)
        self.admission = Admission(self._everything, coaches)
        self._queue, self._lock = FairQueue(usable_cores()), RLock()
        # By owner: a student's id, or UNFILED for the coaches.
        self._backlogs: dict[str, Backlog] = {}
        self._allowances: dict[str, Allowance] = {}
        # The workspaces, by email address and owner.
        self._workspaces: dict[tuple[str, str], ServedWorkspace] = {}

    def prepare(self) -> None:
        """Prepares the database before serving.

        Raises StandpatError if students are not isolated.
        """
        check_isolation()
        erasing.catch_up(self._holder.database)
        # This also writes the access file beside the database, which an upgraded database lacks.
        with changing_access(self._holder.database) as connection:
            note_coaches(connection, self.admission.coaches)

    def resume(self) -> list[Job]:
        """Starts everyone's pending imports and reviews, and returns their jobs."""
        owners = [*roster.student_ids(self._everything).values(), UNFILED]
        # A command may have removed a student who had files waiting.
        for gone in {*inbox_owners(self._everything)} - {*owners}:
            self._backlog(gone).inbox.delete()
        return [self._backlog(owner).work_off() for owner in owners]

    def close(self) -> None:
        self._queue.close()
        self._holder.close()

    def workspace_for(self, sign_in: SignIn) -> ServedWorkspace:
        """Returns the sign-in's workspace, or raises NotInvited. Each later use checks again."""
        self.admission.check(sign_in)
        return replace(self.workspace_of(sign_in.address), _sign_in=sign_in)

    def workspace_of(self, address: str) -> ServedWorkspace:
        """Returns the workspace that all of an address's sign-ins share. It checks no sign-in."""
        owner, path = self.admission.owner_of(address), self._everything.path
        with self._lock:
            if (address, owner) not in self._workspaces:
                theirs = StudentsDatabase(path, self._holder, owner)
                self._workspaces[address, owner] = (
                    CoachsWorkspace(self._everything, _server=self, address=address, _owner=owner)
                    if owner == UNFILED
                    else StudentsWorkspace(theirs, _server=self, address=address, _owner=owner)
                )
            return self._workspaces[address, owner]

    def _backlog(self, owner: str) -> Backlog:
        with self._lock:
            if owner not in self._backlogs:
                self._backlogs[owner] = Backlog(self._holder, self._queue, owner)
            return self._backlogs[owner]

    def _remove_student(self, student: str) -> Removal:
        owner = roster.student_ids(self._everything).get(student)
        removed = removal.remove(self._everything, None, None, student)
        with self._lock:
            self._workspaces = {k: each for k, each in self._workspaces.items() if k[1] != owner}
            if owner:
                self._backlogs.pop(owner, None)
        self._erase_removed()
        return removed

    def _erase_removed(self) -> None:
        with without_details("It is deleted, but its text is not yet cleared from the disk."):
            erasing.erase_removed(self._holder.database)

"""A server's pending work for one owner: importing their inbox and reviewing their hands.

What is pending is worked out from the disk alone, so the work resumes after a restart.
"""

import logging
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock

from analysis.errors import StandpatError
from ingest.files.finding import name_of
from ingest.pipeline.importing import ImportSummary, Overtaken, import_uploaded, retry_rejects
from ingest.pipeline.jobs import Job
from ingest.pipeline.reviewing import review_due
from ingest.pipeline.workers import Progress
from ingest.rooms.registry import reader_version
from ingest.rooms.room import StoredReject
from ingest.server.fair_queue import FairQueue, OwnersWorkers
from ingest.server.held import Holder
from ingest.server.privacy import UNFILED, OwnersDatabase
from ingest.server.uploads import Inbox
from ingest.store.coaching.roster import StudentRemoved
from ingest.store.hands.sources import save_rejects

_LOG = logging.getLogger(__name__)
_UNEXPECTED = "standpat met a fault of its own, which is in the server's log. Nothing is lost."
_TO_A_STUDENT = (
    "The fault is the server's, and nothing is lost. If it stops again, tell your coach."
)
_UNREADABLE = "standpat met a fault of its own in this file. Please send the file to your coach"


class _Superseded(Exception):
    """Interrupts a review, so that newly uploaded files are imported first."""


class Backlog:
    def __init__(self, holder: Holder, queue: FairQueue, owner: str) -> None:
        """`owner` is a student's id, or UNFILED."""
        self.inbox = Inbox(holder.database, owner)
        self.job: Job | None = None
        self._queue, self._owner = queue, owner
        self._student_id = None if owner == UNFILED else owner
        place = partial(queue.place, owner)
        self._database = OwnersDatabase(holder.database.path, holder, owner, place)
        self._lock, self._is_asked, self._is_working = Lock(), False, False

    def work_off(self) -> Job:
        """Starts the work in the background. If it is already running, it makes one more pass."""
        with self._lock:
            self._is_asked = True
            if not (self._is_working and self.job):
                self._is_working, self.job = True, Job()
                self.job.stage_name = "Waiting in the queue"
                self.job.start(self._work)
            return self.job

    def _work(self, job: Job) -> None:
        try:
            while self._goes_on():
                self._import(job)
                with suppress(_Superseded):
                    self._review(job)
        except StudentRemoved:
            self._is_working = False
            self.inbox.delete()
        except Exception as fault:  # noqa: BLE001
            self._is_working = False
            _LOG.exception("An import or a review has stopped")
            job.cause = str(fault) if isinstance(fault, StandpatError) else _UNEXPECTED
            raise StandpatError(_TO_A_STUDENT if self._student_id else job.cause) from None

    def _goes_on(self) -> bool:
        with self._lock:
            self._is_working, self._is_asked = self._is_asked, False
            return self._is_working

    def _import(self, job: Job) -> None:
        # Two files of one name are read in two batches, and both must be counted.
        summary = ImportSummary()
        for files in self.inbox.batches():
            with job.stage("Importing") as progress:
                summary.add(self._import_files(files, progress))
                job.imported = summary
        retry_rejects(self._database, self._student_id)

    def _import_files(self, files: Sequence[Path], progress: Progress) -> ImportSummary:
        while True:
            try:
                return import_uploaded(
                    self._database, files, self._student_id, progress, self._hire
                )
            except Overtaken:
                continue
            except StandpatError:
                raise
            except Exception:  # noqa: BLE001
                _LOG.exception("An upload cannot be read")
                return self._import_apart(files, progress)

    def _import_apart(self, files: Sequence[Path], progress: Progress) -> ImportSummary:
        """Imports files one at a time, so that one that crashes a reader blocks no other upload."""
        if len(files) > 1:
            summary = ImportSummary()
            for file in files:
                summary.add(self._import_files([file], progress))
            return summary
        name = name_of(files[0].resolve())
        reject = StoredReject(name, 1, _UNREADABLE, name)
        with self._database.writing() as connection:
            save_rejects(connection, [reject], reader_version())
        return ImportSummary(files=1, rejections=1, rejected=[reject.rejected])

    def _review(self, job: Job) -> None:
        with job.stage("Reviewing") as progress:

            def report(done: int, total: int) -> None:
                progress(done, total)
                if self._is_asked and done < total:
                    raise _Superseded

            job.reviewed = review_due(self._database, report, hire=self._hire)

    def _hire(self, processes: int, threads: int) -> Executor:
        return OwnersWorkers(self._queue, self._owner)

"""The workspaces of people who have signed in: a coach's, and a student's."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from analysis.results.hands import Subject
from analysis.results.selection import Selection
from analysis.results.students import Question, Visit
from analysis.zones import utc_now
from ingest.pipeline.uploads import Upload, named_apart
from ingest.server import served_topics
from ingest.server.admission import NotInvited, SignIn
from ingest.server.own_data import everything_of
from ingest.server.privacy import (
    UNFILED,
    NotAllowed,
    OwnersDatabase,
    StudentsDatabase,
)
from ingest.server.uploads import Allowance, UploadLimits
from ingest.store.coaching import news, questions, roster
from ingest.workspace import Job, Workspace
from ingest.workspace.topics.files import Files
from ingest.workspace.topics.hands import Hands
from ingest.workspace.topics.reads import Reads
from ingest.workspace.topics.results import Results
from ingest.workspace.topics.study import Study

if TYPE_CHECKING:
    from ingest.server.server import Server


@dataclass(frozen=True, kw_only=True)
class ServedWorkspace(Workspace):
    """A signed-in person's workspace. Every call checks again that they still have access."""

    address: str
    _server: "Server" = field(repr=False)
    _owner: str
    _sign_in: SignIn | None = field(default=None, repr=False)

    def _admit(self, *, only_locally: bool = False) -> None:
        if self._sign_in:
            self._server.admission.check(self._sign_in)
        if self._server.admission.owner_of(self.address) != self._owner:
            raise NotInvited("Your invitation has changed. Reload the page.")
        if only_locally:
            raise NotAllowed("That can be done only by a command on the server itself.")

    @property
    def identity(self) -> tuple[str, str]:
        """The address and its owner. It changes if the address is given to another student."""
        return self.address, self._owner

    @property
    def _on_their_behalf(self) -> OwnersDatabase:
        self._admit()
        return OwnersDatabase(self.path, self._server._holder, self._owner)

    @property
    def upload_limits(self) -> UploadLimits:
        return self._server.limits

    @property
    def _allowance(self) -> Allowance:
        return self._server._allowances.setdefault(self._owner, Allowance(self.upload_limits))

    def allow_upload(self, size: int) -> None:
        """Counts an upload before it is read. Raises UploadRefused if it exceeds a limit."""
        self._admit()
        self._allowance.spend(size, time.monotonic())

    def take_refusal(self) -> str | None:
        """Returns the reason why the latest upload was refused, if any, and then forgets it."""
        refusal, self._allowance.refusal = self._allowance.refusal, None
        return refusal

    def _accept(self, files: Sequence[Upload], owner: str) -> Job:
        self._admit()
        backlog = self._server._backlog(owner)
        try:
            for name, content in named_apart(files):
                backlog.inbox.accept(name, content)
        finally:
            job = backlog.work_off()
        return job

    def in_turn(self) -> AbstractContextManager[None]:
        return self._server._queue.place(self._owner)

    def in_turns(self) -> AbstractContextManager[Callable[[], None]]:
        return self._server._queue.in_turns(self._owner)


@dataclass(frozen=True, kw_only=True)
class CoachsWorkspace(ServedWorkspace):
    @property
    def hands(self) -> Hands:
        return served_topics.CoachsHands(self)

    def start_import(self, files: Sequence[Upload], student: str | None) -> None:
        """A student's files are held to the same rules as if the student had sent them."""
        name = student and self.roster.add_student(student)
        owner = roster.student_ids(self._database)[name] if name else UNFILED
        self._jobs[:] = [self._accept(files, owner)]

    def start_review(self) -> None:
        self._admit()
        self._jobs[:] = self._server.resume()

    def stalled(self) -> dict[str, str]:
        """Returns the error of each student whose latest job failed, by the student's name."""
        self._admit()
        ids = roster.student_ids(self._database)
        jobs = {student: self._server._backlog(ids[student]).job for student in ids}
        return {
            student: job.cause or job.error for student, job in jobs.items() if job and job.error
        }

    def note_visit(self) -> Visit:
        """Returns the end of the visit before this one."""
        return news.note_visit(self._on_their_behalf, self.address, utc_now())


@dataclass(frozen=True, kw_only=True)
class StudentsWorkspace(ServedWorkspace):
    """A student's workspace. Its database is read-only, and has only their own rows.

    `served_topics` has what they may change.
    """

    @property
    def files(self) -> Files:
        return served_topics.StudentsFiles(self)

    @property
    def hands(self) -> Hands:
        return served_topics.StudentsHands(self)

    @property
    def results(self) -> Results:
        return served_topics.StudentsResults(self)

    @property
    def reads(self) -> Reads:
        return served_topics.StudentsReads(self)

    @property
    def study(self) -> Study:
        return served_topics.StudentsStudy(self)

    @property
    def student(self) -> str:
        return self.roster.students()[0]

    @property
    def own_selection(self) -> Selection:
        return Selection(self.student, is_student=True)

    @property
    def _watched(self) -> Sequence[Job]:
        job = self._server._backlog(self._owner).job
        return [job] if job else []

    def start_import(self, files: Sequence[Upload], student: str | None = None) -> None:
        """Imports the files as this student's own. The `student` argument is ignored."""
        self._accept(files, self._owner)

    def start_review(self) -> None:
        self._admit()
        self._server._backlog(self._owner).work_off()

    def _own(self, hand: Subject) -> Subject:
        """Returns the hand if it is this student's.

        Another student's hand gets the same error as one that does not exist.
        """
        self.hands.reviewed_hand(hand.hand_no, hand.hero, hand.room)
        return hand

    def ask(self, decision: Subject, question: str) -> None:
        questions.ask(self._on_their_behalf, self.student, self._own(decision), question)

    def mark_replies_seen(self, shown: Sequence[Question]) -> None:
        questions.mark_seen(self._on_their_behalf, self.student, shown)

    def all_my_data(self) -> bytes:
        self._admit()
        return everything_of(StudentsDatabase(self.path, self._server._holder, self._owner))

    def delete_all_my_data(self) -> None:
        """Deletes the student, with all their data and their invitation."""
        self._server._remove_student(self.student)

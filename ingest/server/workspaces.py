"""The workspaces of people who have signed in: a coach's, and a student's."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

from analysis.poker.entry import Entry
from analysis.poker.hand import ENTERED
from analysis.results.hands import Subject
from analysis.results.selection import Selection
from analysis.results.students import Question, Visit
from analysis.zones import utc_now
from ingest.export.student import everything_of
from ingest.pipeline import entering
from ingest.pipeline.uploads import (
    Allowance,
    Upload,
    UploadLimits,
    named_apart,
)
from ingest.server.admission import NotInvited, SignIn
from ingest.store.coaching import drills, news, practice, questions, roster
from ingest.store.hands import refusals, removal
from ingest.store.privacy import (
    UNFILED,
    NotAllowed,
    OwnersDatabase,
    StudentsDatabase,
)
from ingest.store.reviews import prizes, reads
from ingest.workspace import ImportSummary, Job, Removal, Workspace

if TYPE_CHECKING:
    from ingest.server.server import Server


@dataclass(frozen=True, kw_only=True)
class ServedWorkspace(Workspace):
    """Of someone who has signed in. Every call asks again whether they still may."""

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
        """It differs if the address comes to be another student's."""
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
        """Before it is read. Raises UploadRefused past a limit."""
        self._admit()
        self._allowance.spend(size, time.monotonic())

    def take_refusal(self) -> str | None:
        """Of an upload, once."""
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
    def start_import(self, files: Sequence[Upload], student: str | None) -> None:
        """A student's files are held to the same rules as if the student had sent them."""
        name = student and self.add_student(student)
        owner = roster.student_ids(self._database)[name] if name else UNFILED
        self._jobs[:] = [self._accept(files, owner)]

    def start_review(self) -> None:
        self._admit()
        self._jobs[:] = self._server.resume()

    def remove(
        self,
        path: str | None,
        player: str | None,
        student: str | None = None,
        hand: tuple[str, str] | None = None,
    ) -> Removal:
        self._admit(only_locally=bool(path))
        if student:
            return self._server._remove_student(student)
        removed = removal.remove(self._database, None, player, None, hand)
        self._server._erase_removed()
        return removed

    def stalled(self) -> dict[str, str]:
        """By student, why their latest job failed."""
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
    """Its database has only their rows, and takes no write. Their own changes are all here."""

    @property
    def student(self) -> str:
        return self.students()[0]

    @property
    def own_selection(self) -> Selection:
        return Selection(self.student, is_student=True)

    @property
    def _watched(self) -> Sequence[Job]:
        job = self._server._backlog(self._owner).job
        return [job] if job else []

    def start_import(self, files: Sequence[Upload], student: str | None = None) -> None:
        """They are the student's own, whoever is named."""
        self._accept(files, self._owner)

    def start_review(self) -> None:
        self._admit()
        self._server._backlog(self._owner).work_off()

    def import_in_words(self, summary: ImportSummary) -> list[str]:
        """With the screen names, so that one that was taken by mistake is noticed."""
        names = ", ".join(f"{name} on {room}" for room, name in summary.ranked_heroes())
        rest = super().import_in_words(replace(summary, heroes=Counter()))
        filed = f"Filed as yours: {names}. If a name is not yours, tell your coach."
        return [filed, *rest] if names else rest

    def _own(self, hand: Subject) -> Subject:
        """Refuses another's hand in the same words as one that does not exist."""
        self.reviewed_hand(hand.hand_no, hand.hero, hand.room)
        return hand

    def ask(self, decision: Subject, question: str) -> None:
        questions.ask(self._on_their_behalf, self.student, self._own(decision), question)

    def mark_replies_seen(self, shown: Sequence[Question]) -> None:
        questions.mark_seen(self._on_their_behalf, self.student, shown)

    def save_answer(self, question: Subject, answer: str, *, correct: bool, now: datetime) -> None:
        theirs = self._own(question)
        drills.save_answer(self._on_their_behalf, theirs, answer, correct=correct, now=now)

    def save_practice(self, whose: Selection, *practised: Any) -> None:
        practice.save_practice(self._on_their_behalf, self.own_selection, *practised)

    def set_read(
        self, whose: Selection, opponent: str, typed: Sequence[str]
    ) -> list[reads.ReadSet]:
        if (whose.room, whose.player) not in [name[:2] for name in self.screen_names()]:
            raise NotAllowed("A read is set for one of your own screen names.")
        theirs = Selection(whose.player, room=whose.room)
        return reads.set_read(self._on_their_behalf, theirs, opponent, typed)

    def set_prizes(self, whose: Selection, *typed: Any, **more: Any) -> None:
        theirs = self.own_selection._replace(room=whose.room)
        prizes.set_prizes(self._on_their_behalf, theirs, *typed, **more)

    def undismissed(self, most: int, student_id: str = "") -> refusals.Undismissed:
        return super().undismissed(most, self._owner)

    def dismiss(self, group: str | None = None, student_id: str = "") -> None:
        refusals.dismiss(self._on_their_behalf, group, self._owner)

    def undo_dismissals(self, student_id: str = "") -> None:
        refusals.undo_dismissals(self._on_their_behalf, self._owner)

    def enter_hand(
        self,
        entry: Entry,
        whose: Selection | None = None,
        played_at: datetime | None = None,
        replacing: str | None = None,
        *,
        apart: bool = True,
    ) -> Subject:
        if replacing:
            self.stored_entry(replacing)
        # The name that it goes under must be free among everyone's.
        everything = self._server._everything
        return entering.enter_hand(
            everything, entry, self.own_selection, played_at, replacing, apart=apart
        )

    def remove(
        self,
        path: str | None,
        player: str | None,
        student: str | None = None,
        hand: tuple[str, str] | None = None,
    ) -> Removal:
        if not hand or hand[0] != ENTERED:
            raise NotAllowed("You can remove a hand that you entered, or else all your data.")
        self.reviewed_hand(hand[1], None, ENTERED)
        # Its bytes wait for the next erasure, since everyone's pages pause for one.
        return removal.remove(self._on_their_behalf, None, None, None, hand)

    def all_my_data(self) -> bytes:
        self._admit()
        return everything_of(StudentsDatabase(self.path, self._server._holder, self._owner))

    def delete_all_my_data(self) -> None:
        """Their invitation too."""
        self._server._remove_student(self.student)

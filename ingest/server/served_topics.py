"""A server's overrides of a workspace's topics, mainly the changes that a student may make."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

from analysis.poker.entry import Entry
from analysis.poker.hand import ENTERED
from analysis.results.hands import Subject
from analysis.results.selection import Selection
from ingest.pipeline import entering
from ingest.server.privacy import (
    NotAllowed,
)
from ingest.store.coaching import drills, practice
from ingest.store.hands import refusals, removal
from ingest.store.reviews import prizes, reads
from ingest.workspace.records import ImportSummary, Removal
from ingest.workspace.topics.files import Files
from ingest.workspace.topics.hands import Hands
from ingest.workspace.topics.reads import Reads
from ingest.workspace.topics.results import Results
from ingest.workspace.topics.study import Study

if TYPE_CHECKING:
    from ingest.server.workspaces import CoachsWorkspace, StudentsWorkspace


class CoachsHands(Hands):
    _workspace: "CoachsWorkspace"

    def remove(
        self,
        path: str | None,
        player: str | None,
        student: str | None = None,
        hand: tuple[str, str] | None = None,
    ) -> Removal:
        self._workspace._admit(only_locally=bool(path))
        if student:
            return self._workspace._server._remove_student(student)
        removed = removal.remove(self._workspace._database, None, player, None, hand)
        self._workspace._server._erase_removed()
        return removed


class StudentsFiles(Files):
    _workspace: "StudentsWorkspace"

    def import_in_words(self, summary: ImportSummary) -> list[str]:
        """Describes an import with its screen names, so that the student notices a wrong one."""
        names = ", ".join(f"{name} on {room}" for room, name in summary.ranked_heroes())
        rest = super().import_in_words(replace(summary, heroes=Counter()))
        filed = f"Filed as yours: {names}. If a name is not yours, tell your coach."
        return [filed, *rest] if names else rest

    def undismissed(self, most: int, student_id: str = "") -> refusals.Undismissed:
        return super().undismissed(most, self._workspace._owner)

    def dismiss(self, group: str | None = None, student_id: str = "") -> None:
        refusals.dismiss(self._workspace._on_their_behalf, group, self._workspace._owner)

    def undo_dismissals(self, student_id: str = "") -> None:
        refusals.undo_dismissals(self._workspace._on_their_behalf, self._workspace._owner)


class StudentsHands(Hands):
    _workspace: "StudentsWorkspace"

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
        # This uses the whole database, since the hand's screen name must not be anyone else's.
        everything = self._workspace._server._everything
        return entering.enter_hand(
            everything, entry, self._workspace.own_selection, played_at, replacing, apart=apart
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
        # The file is not compacted now, since that pauses everyone's pages. The next erasure does
        # it.
        return removal.remove(self._workspace._on_their_behalf, None, None, None, hand)


class StudentsResults(Results):
    _workspace: "StudentsWorkspace"

    def set_prizes(self, whose: Selection, *typed: Any, **more: Any) -> None:
        theirs = self._workspace.own_selection._replace(room=whose.room)
        prizes.set_prizes(self._workspace._on_their_behalf, theirs, *typed, **more)


class StudentsReads(Reads):
    _workspace: "StudentsWorkspace"

    def set_read(
        self, whose: Selection, opponent: str, typed: Sequence[str]
    ) -> list[reads.ReadSet]:
        if (whose.room, whose.player) not in [
            name[:2] for name in self._workspace.roster.screen_names()
        ]:
            raise NotAllowed("A read is set for one of your own screen names.")
        theirs = Selection(whose.player, room=whose.room)
        return reads.set_read(self._workspace._on_their_behalf, theirs, opponent, typed)


class StudentsStudy(Study):
    _workspace: "StudentsWorkspace"

    def save_answer(self, question: Subject, answer: str, *, correct: bool, now: datetime) -> None:
        theirs = self._workspace._own(question)
        drills.save_answer(
            self._workspace._on_their_behalf, theirs, answer, correct=correct, now=now
        )

    def save_practice(self, whose: Selection, *practised: Any) -> None:
        practice.save_practice(
            self._workspace._on_their_behalf, self._workspace.own_selection, *practised
        )

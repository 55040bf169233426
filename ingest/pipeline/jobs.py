"""A long piece of work: how far it is, what it has done, and how to tell the user."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from threading import Thread
from typing import TYPE_CHECKING, TypeAlias

from analysis.errors import StandpatError
from analysis.plurals import counted
from ingest.pipeline.workers import Progress
from ingest.store.coaching.roster import as_filed, students
from ingest.store.database import Database
from ingest.store.reviews.saving import ReviewSummary

if TYPE_CHECKING:
    from ingest.pipeline.importing import ImportSummary

# Given a stage's name, it shows that stage's progress.
Stages: TypeAlias = Callable[[str], AbstractContextManager[Progress]]

_UNEXPECTED = "It stopped unexpectedly, and the terminal says why. What was done is stored."
_MOST_NAMED = 5


class Job:
    """A command runs one with a progress bar. A page starts one on a thread, and watches it."""

    def __init__(self, stages: Stages | None = None) -> None:
        self.stage = stages or self._note_stage
        self.stage_name, self.share = "Starting", 0.0
        self.imported: ImportSummary | None = None
        # The database's hands by player after that import. With others, its summary is out of date.
        self.heroes: dict[str, int] = {}
        self.reviewed: ReviewSummary | None = None
        self.made_the_demo = False
        self.error: str | None = None
        # On a server, the error in full. It may have the server's paths, so it is for a coach.
        self.cause: str | None = None
        self.running = False

    def start(self, work: Callable[["Job"], object]) -> None:
        def run() -> None:
            try:
                work(self)
            except StandpatError as error:
                self.error = str(error)
            except Exception:
                logging.getLogger(__name__).exception("A job failed")
                self.error = _UNEXPECTED
            finally:
                self.running = False

        self.running = True
        Thread(target=run, daemon=True).start()

    @contextmanager
    def _note_stage(self, name: str) -> Iterator[Progress]:
        def progress(done: int, total: int) -> None:
            self.share = min(done / max(total, 1), 1.0)

        self.stage_name, self.share = name, 0.0
        yield progress

    def review_in_words(self) -> list[str]:
        if not (reviewed := self.reviewed):
            return []
        if not reviewed.hands:
            return ["Nothing new to review."]
        hands, decisions = counted(reviewed.hands, "hand"), counted(reviewed.decisions, "decision")
        lines = [f"Reviewed {hands}, {decisions}."]
        if reviewed.repriced:
            lines.append(
                f"Priced {counted(reviewed.repriced, 'earlier hand')} again, so older verdicts, "
                "luck and losses may have moved. That happens when more hands show better how the "
                "opponents play and what the rake is, or when standpat is upgraded."
            )
        return lines


def import_in_words(database: Database, summary: "ImportSummary") -> list[str]:
    """Whose hands were read, and which were not stored."""
    lines = summary.filing.in_words() if summary.filing else _whose_hands(database, summary)
    if summary.new_to_player:
        lines.append(
            f"Another player's files also have {counted(summary.new_to_player, 'hand')} of these. "
            "Each player's own cards are kept."
        )
    if summary.left_out:
        hands = counted(summary.left_out, "hand")
        lines.append(
            f"Left out {hands} that you had removed. An import by their path brings them back."
        )
    if summary.skipped:
        kinds = ", ".join(f"{kind} {hands:,}" for kind, hands in summary.skipped.most_common())
        lines.append(
            f"Skipped, as other games or cancelled: {kinds}. What you won or lost in them counts "
            "in your sessions."
        )
    if summary.summaries:
        lines.append(f"Read the summaries of {counted(summary.summaries, 'tournament')}.")
    return lines


def _whose_hands(database: Database, summary: "ImportSummary") -> list[str]:
    """After an import under no student."""
    names = as_filed(database, summary.ranked_heroes())
    everyone = [*dict.fromkeys(each.student or each.name for each in names)]
    unfiled = [*dict.fromkeys(each.name for each in names if not each.student)]
    lines = []
    if everyone:
        apart = " Each player is reviewed apart." if len(everyone) > 1 else ""
        lines.append(f"The hands are those of {_some(everyone)}.{apart}")
    if unfiled and students(database):
        lines.append(
            f"No student has the hands of {_some(unfiled)}. To file them, import them again "
            "under one."
        )
    return lines


def _some(names: Sequence[str]) -> str:
    more = f", and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more

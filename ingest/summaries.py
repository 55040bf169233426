"""What the terminal and the dashboard both say after an import or a review."""

from collections.abc import Sequence

from analysis.plurals import counted
from ingest.pipeline.importing import ImportSummary
from ingest.store.coaching.filing import Hero, as_filed
from ingest.store.coaching.roster import students
from ingest.store.database import Database
from ingest.store.reviews.saving import ReviewSummary

_MOST_NAMED = 5


def whose_in_words(database: Database, summary: ImportSummary) -> list[str]:
    filing = summary.filing
    lines = filing.in_words() if filing else _heroes_in_words(database, summary.ranked_heroes())
    if summary.new_to_player:
        lines.append(
            f"Another player's files also have {counted(summary.new_to_player, 'hand')} of these. "
            "Each player's own cards are kept."
        )
    return lines


def _heroes_in_words(database: Database, heroes: Sequence[Hero]) -> list[str]:
    """Whose hands were read, after an import under no student."""
    names = as_filed(database, heroes)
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


def review_in_words(reviewed: ReviewSummary) -> list[str]:
    if not reviewed.hands:
        return ["Nothing new to review."]
    hands, decisions = counted(reviewed.hands, "hand"), counted(reviewed.decisions, "decision")
    lines = [f"Reviewed {hands}, {decisions}."]
    if reviewed.repriced:
        lines.append(
            f"Priced {counted(reviewed.repriced, 'earlier hand')} again, so older verdicts, luck "
            "and losses may have moved. That happens when more hands show better how the "
            "opponents play and what the rake is, or when standpat is upgraded."
        )
    return lines

"""The closing summary of an import or a review."""

from collections.abc import Iterable, Sequence

from analysis.plurals import counted
from ingest.cli.terminal import say
from ingest.pipeline.importing import ImportSummary
from ingest.rooms.room import Rejected
from ingest.store.reviews.saving import ReviewSummary
from ingest.summaries import review_in_words

_MOST_LISTED = 20


def import_json(summary: ImportSummary, reviewed: ReviewSummary | None) -> dict[str, object]:
    return {
        "files": summary.files,
        "imported": summary.imported,
        "duplicates": summary.duplicates,
        "new_to_player": summary.new_to_player,
        "skipped": summary.skipped.total(),
        "rejected": summary.rejections,
        "unchanged": summary.unchanged,
        "recovered": summary.recovered,
        "left_out": summary.left_out,
        "rejects": [rejected._asdict() for rejected in summary.rejected],
        "flagged": [flagged._asdict() for flagged in summary.flagged],
        "other_files": summary.other_files,
        "student": summary.filing.student if summary.filing else None,
        "screen_names": [n._asdict() for n in summary.filing.names] if summary.filing else [],
        "reviewed": reviewed._asdict() if reviewed else None,
    }


def print_import(
    summary: ImportSummary, reviewed: ReviewSummary | None, whose: Sequence[str]
) -> None:
    unchanged = f" ({summary.unchanged:,} unchanged)" if summary.unchanged else ""
    say(
        f"{counted(summary.files, 'file')}{unchanged}: {counted(summary.new_hands, 'hand')} "
        f"imported, {counted(summary.known_hands, 'duplicate')}, {summary.skipped.total():,} "
        f"skipped, {summary.rejections:,} rejected.",
        style="bold",
    )
    print_recovered(summary.recovered)
    for line in whose:
        say(line)
    if summary.left_out:
        hands = counted(summary.left_out, "hand")
        say(f"Left out {hands} that you had removed. An import by their path brings them back.")
    if summary.skipped:
        kinds = ", ".join(f"{kind} {hands:,}" for kind, hands in summary.skipped.most_common())
        say(f"Skipped, as other games or cancelled: {kinds}.")
    _listed("No hands in these files:", summary.other_files, "add --json")
    _listed(
        "Rejected. Your files are untouched, and a file is read again when it changes:",
        places(summary.rejected),
        "standpat rejects",
        summary.rejections,
    )
    _listed(
        "Imported with the room's own result, but flagged:",
        [f"{file}, line {line}, hand #{no}: {why}" for file, line, no, why in summary.flagged],
        "add --json",
    )
    if reviewed:
        print_review(reviewed)
    if summary.imported or summary.duplicates or summary.recovered:
        filing = summary.filing
        look = f'audit --student "{filing.student}"' if filing and filing.has_hands else "leaks"
        say(
            f"Next: standpat {look}, or standpat dashboard" if reviewed else "Next: standpat review"
        )
    elif summary.found_nothing:
        say("No hand of a draw game was found. Is this your HandHistory folder?")


def places(rejected: Iterable[Rejected]) -> list[str]:
    return [f"{file}, line {line}: {reason}" for file, line, reason in rejected]


def print_recovered(hands: int) -> None:
    if hands:
        say(f"Also imported {counted(hands, 'hand')} that an earlier release had rejected.")


def print_review(reviewed: ReviewSummary) -> None:
    for line in review_in_words(reviewed):
        say(line)


def _listed(heading: str, lines: Sequence[str], see_all: str, total: int = 0) -> None:
    if lines:
        say(heading, style="yellow")
    for line in lines[:_MOST_LISTED]:
        say(f"  {line}")
    if len(lines) > _MOST_LISTED:
        say(f"  and {(total or len(lines)) - _MOST_LISTED:,} more. To see them: {see_all}")

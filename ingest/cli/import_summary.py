"""The closing summary of an import or a review."""

from collections.abc import Sequence

from analysis.report.wording import counted
from ingest.cli.terminal import say
from ingest.pipeline import ImportSummary, ReviewSummary

_MOST_LISTED = 20


def import_json(summary: ImportSummary, reviewed: ReviewSummary | None) -> dict[str, object]:
    return {
        "files": summary.files,
        "imported": summary.imported,
        "duplicates": summary.duplicates,
        "skipped": summary.skipped.total(),
        "rejected": len(summary.rejected),
        "rejects": [rejected._asdict() for rejected in summary.rejected],
        "flagged": [flagged._asdict() for flagged in summary.flagged],
        "other_files": summary.other_files,
        "reviewed": reviewed._asdict() if reviewed else None,
    }


def print_import(summary: ImportSummary, reviewed: ReviewSummary | None) -> None:
    say(
        f"Read {counted(summary.files, 'file')}: {counted(summary.imported, 'hand')} imported, "
        f"{counted(summary.duplicates, 'duplicate')}, {summary.skipped.total():,} skipped, "
        f"{len(summary.rejected):,} rejected.",
        style="bold",
    )
    if summary.skipped:
        kinds = ", ".join(f"{kind} {hands:,}" for kind, hands in summary.skipped.most_common())
        say(f"Skipped, as other games or cancelled: {kinds}.")
    _listed("No PokerStars hands in these files:", summary.other_files, "add --json")
    _listed(
        "Rejected. The files are untouched; mend these hands and import them again:",
        [f"{file}, line {line}: {reason}" for file, line, reason in summary.rejected],
        'standpat sql "FROM rejects"',
    )
    _listed(
        "Imported with the room's own result, but flagged:",
        [f"{file}, line {line}, hand #{no}: {why}" for file, line, no, why in summary.flagged],
        'standpat sql "FROM hands WHERE dispute IS NOT NULL"',
    )
    if reviewed:
        print_review(reviewed)
    if summary.imported or summary.duplicates:
        say("Next: standpat leaks, or standpat dashboard" if reviewed else "Next: standpat review")
    elif not summary.rejected:
        say(
            "No badugi or 2-7 triple draw hands were found. Is this your HandHistory folder, "
            "and are the histories in English?"
        )


def print_review(reviewed: ReviewSummary) -> None:
    if reviewed.hands:
        hands, decisions = counted(reviewed.hands, "hand"), counted(reviewed.decisions, "decision")
        say(f"Reviewed {hands}, {decisions}.")
    else:
        say("Nothing new to review.")


def _listed(heading: str, lines: Sequence[str], see_all: str) -> None:
    if lines:
        say(heading, style="yellow")
    for line in lines[:_MOST_LISTED]:
        say(f"  {line}")
    if len(lines) > _MOST_LISTED:
        say(f"  and {len(lines) - _MOST_LISTED:,} more. To see them: {see_all}")

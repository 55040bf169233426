"""The commands that bring hands in, and price them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.errors import StandpatError
from analysis.plurals import counted
from ingest.cli.command import SOME_REJECTED, WRONG_USAGE, NoReview, Run, Yes, command
from ingest.cli.options import argument, option
from ingest.cli.terminal import confirm, note, say
from ingest.files.finding import name_of, path_of, paths_matching, usual_folders

if TYPE_CHECKING:
    from ingest.workspace import Job, Workspace
    from ingest.workspace.records import ImportSummary

app = typer.Typer()

_MOST_LISTED = 20


@command(app, 'import "path/to/HandHistory"')
def import_(
    run: Run,
    paths: Annotated[
        list[str] | None,
        argument(
            "PATH",
            "Files, zip archives or folders, or - for standard input. "
            "Default: the folders that you imported before.",
        ),
    ] = None,
    student: Annotated[
        str | None, option("NAME", "File the hands under this student, who may be new.")
    ] = None,
    no_review: NoReview = False,
    yes: Yes = False,
) -> None:
    """Read hand histories, and review the new hands."""
    if student is not None and not paths:
        raise typer.BadParameter("With --student, name the folder or the files of their hands.")
    workspace, job = run.workspace(may_be_new=True), run.job()
    named = [path for typed in paths or () for path in paths_matching(typed)]
    chosen = named or _everyday_folders(workspace, yes)
    summary = workspace.import_paths(job, chosen, student, everyday=not paths, review=not no_review)
    run.answer(_as_json(summary, job), lambda: _print(summary, job, workspace))
    if summary.rejections:
        raise typer.Exit(SOME_REJECTED)


def _everyday_folders(workspace: "Workspace", yes: bool) -> list[Path]:
    """Those that are remembered or, the first time, the usual ones that the user agrees to."""
    if remembered := [Path(folder) for folder in workspace.files.remembered_folders()]:
        for folder in remembered:
            if not folder.is_dir():
                note(
                    f'{folder} is not there. To stop looking: standpat folders --forget "{folder}"'
                )
        return remembered
    usual = usual_folders()
    question = "Import PokerStars' folder {}, now and at each standpat import?"
    if agreed := [f for f in usual if yes or confirm(question.format(f), default=True)]:
        return agreed
    advice = "To take those, add --yes. Or name" if usual else "Name"
    note(f"No folder is remembered yet. {advice} the one with your histories: standpat import PATH")
    raise typer.Exit(WRONG_USAGE)


@command(app, "review")
def review(
    run: Run,
    cores: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use at most this many. Default: all.")
    ] = None,
) -> None:
    """Price the hands that are new, or whose review is out of date."""
    run.workspace().review(job := run.job(), cores)
    run.answer(job.reviewed, "\n".join(job.review_in_words()))


@command(app, "rejects")
def rejects(run: Run) -> None:
    """List the hands and files that were refused, and why."""
    rejected = run.workspace().files.rejects_with_students()
    advice = (
        f"{len(rejected):,} rejected. Mend a file and import it again, or drop it with: standpat "
        "remove --file PATH. After an upgrade, the next import tries them all again."
    )
    lines = places(
        (file, line, f"{reason} (student: {student})" if student else reason)
        for file, line, reason, student in rejected
    )
    run.answer(rejected, "\n".join([*lines, advice]) if rejected else "Nothing has been rejected.")


@command(app, 'folders --forget "path/to/HandHistory"')
def folders(
    run: Run,
    forget: Annotated[str | None, option("PATH", "Stop looking in it. Its hands stay.")] = None,
) -> None:
    """List the folders that an import with no path reads."""
    workspace = run.workspace()
    if forget is not None:
        if (
            folder := name_of(path_of(forget).resolve())
        ) not in workspace.files.remembered_folders():
            raise StandpatError(f"{folder} is not remembered. For those that are: standpat folders")
        workspace.files.forget_folder(folder)
    left = workspace.files.remembered_folders()
    text = "\n".join(left) or "No folder is remembered. Each one that you import will be."
    run.answer(left, text)


def _as_json(summary: "ImportSummary", job: "Job") -> dict[str, object]:
    return {
        "files": summary.files,
        "imported": summary.imported,
        "duplicates": summary.duplicates,
        "new_to_player": summary.new_to_player,
        "skipped": summary.skipped.total(),
        "summaries": summary.summaries,
        "rejected": summary.rejections,
        "unchanged": summary.unchanged,
        "recovered": summary.recovered,
        "left_out": summary.left_out,
        "rejects": summary.rejected,
        "flagged": summary.flagged,
        "other_files": summary.other_files,
        "student": summary.filing.student if summary.filing else None,
        "screen_names": summary.filing.names if summary.filing else [],
        "reviewed": job.reviewed,
    }


def _print(summary: "ImportSummary", job: "Job", workspace: "Workspace") -> None:
    unchanged = f" ({summary.unchanged:,} unchanged)" if summary.unchanged else ""
    say(
        f"{counted(summary.files, 'file')}{unchanged}: {counted(summary.new_hands, 'hand')} "
        f"imported, {counted(summary.known_hands, 'duplicate')}, {summary.skipped.total():,} "
        f"skipped, {summary.rejections:,} rejected.",
        style="bold",
    )
    print_recovered(summary.recovered)
    for line in workspace.files.import_in_words(summary):
        say(line)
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
    for line in job.review_in_words():
        say(line)
    if summary.imported or summary.duplicates or summary.recovered:
        filing = summary.filing
        look = f'audit --student "{filing.student}"' if filing and filing.has_hands else "leaks"
        say(
            f"Next: standpat {look}, or standpat dashboard"
            if job.reviewed
            else "Next: standpat review"
        )
    elif summary.found_nothing:
        say("No hand of a draw game was found. Is this your HandHistory folder?")


def places(rejected: Iterable[tuple[str, int, str]]) -> list[str]:
    return [f"{file}, line {line}: {reason}" for file, line, reason in rejected]


def print_recovered(hands: int) -> None:
    if hands:
        say(f"Also imported {counted(hands, 'hand')} that an earlier release had rejected.")


def _listed(heading: str, lines: Sequence[str], see_all: str, total: int = 0) -> None:
    if lines:
        say(heading, style="yellow")
    for line in lines[:_MOST_LISTED]:
        say(f"  {line}")
    if len(lines) > _MOST_LISTED:
        say(f"  and {(total or len(lines)) - _MOST_LISTED:,} more. To see them: {see_all}")

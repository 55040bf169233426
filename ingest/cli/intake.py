"""The commands that bring hands in, and price them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.errors import StandpatError
from ingest.cli.options import (
    SOME_REJECTED,
    WRONG_USAGE,
    Db,
    Json,
    NoReview,
    Yes,
    answer,
    open_database,
)

if TYPE_CHECKING:
    from ingest.store.database import Database

app = typer.Typer()


@app.command("import", epilog='Example: standpat import "path/to/HandHistory"')
def import_(
    context: typer.Context,
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PATH",
            help="Files, zip archives or folders, or - for standard input. "
            "Default: the folders that you imported before.",
        ),
    ] = None,
    student: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="File the hands under this student, who may be new."),
    ] = None,
    no_review: NoReview = False,
    yes: Yes = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Read hand histories, and review the new hands."""
    from ingest.cli.printing.imports import import_json, print_import
    from ingest.cli.terminal import progress_bar
    from ingest.files.finding import path_of
    from ingest.pipeline.importing import import_paths
    from ingest.pipeline.reviewing import review_due
    from ingest.summaries import whose_in_words

    if student is not None and not paths:
        raise typer.BadParameter("With --student, name the folder or the files of their hands.")
    database = open_database(context, db)
    chosen = [path_of(path) for path in paths] if paths else _everyday_folders(database, yes)
    with progress_bar("Importing") as progress:
        summary = import_paths(database, chosen, progress, everyday=not paths, student=student)
    reviewed = None
    if not no_review:
        with progress_bar("Reviewing") as progress:
            reviewed = review_due(database, progress)
    show = partial(print_import, summary, reviewed, whose_in_words(database, summary))
    answer(context, as_json, import_json(summary, reviewed), show)
    if summary.rejections:
        raise typer.Exit(SOME_REJECTED)


def _everyday_folders(database: "Database", yes: bool) -> list[Path]:
    """Those that are remembered or, the first time, the usual ones that the user agrees to."""
    from ingest.cli.terminal import confirm, note
    from ingest.files.finding import usual_folders
    from ingest.store.hands.sources import remembered_folders

    if remembered := [Path(folder) for folder in remembered_folders(database)]:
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


@app.command(epilog="Example: standpat review")
def review(
    context: typer.Context,
    cores: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use at most this many. Default: all.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Price the hands that are new, or whose review is out of date."""
    from ingest.cli.printing.imports import print_review
    from ingest.cli.terminal import progress_bar
    from ingest.pipeline.reviewing import review_due

    with progress_bar("Reviewing") as progress:
        reviewed = review_due(open_database(context, db), progress, cores)
    answer(context, as_json, reviewed._asdict(), lambda: print_review(reviewed))


@app.command(epilog="Example: standpat rejects")
def rejects(context: typer.Context, db: Db = None, as_json: Json = False) -> None:
    """List the hands and files that were refused, and why."""
    from ingest.cli.printing.imports import places
    from ingest.cli.terminal import say
    from ingest.store.hands.sources import list_rejects

    rejected, _ = list_rejects(open_database(context, db))
    advice = (
        f"{len(rejected):,} rejected. Mend a file and import it again, or drop it with: standpat "
        "remove --file PATH. After an upgrade, the next import tries them all again."
    )
    lines = [*places(rejected), advice] if rejected else ["Nothing has been rejected."]
    answer(context, as_json, [one._asdict() for one in rejected], lambda: say("\n".join(lines)))


@app.command(epilog='Example: standpat folders --forget "path/to/HandHistory"')
def folders(
    context: typer.Context,
    forget: Annotated[
        str | None, typer.Option(metavar="PATH", help="Stop looking in it. Its hands stay.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the folders that an import with no path reads."""
    from ingest.cli.terminal import say
    from ingest.files.finding import name_of, path_of
    from ingest.store.hands.sources import forget_folder, remembered_folders

    database = open_database(context, db)
    if forget is not None:
        if (folder := name_of(path_of(forget).resolve())) not in remembered_folders(database):
            raise StandpatError(f"{folder} is not remembered. For those that are: standpat folders")
        forget_folder(database, folder)
    left = remembered_folders(database)
    text = "\n".join(left) or "No folder is remembered. Each one that you import will be."
    answer(context, as_json, left, lambda: say(text))

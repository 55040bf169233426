"""The commands that look after the database."""

from pathlib import Path
from typing import Annotated

import typer

from analysis.errors import StandpatError
from analysis.plurals import counted
from ingest.cli.options import (
    SOME_REJECTED,
    Db,
    Json,
    NoReview,
    Yes,
    answer,
    chosen_zone,
    open_database,
)
from ingest.files.finding import STANDARD_INPUT, name_of, path_of

app = typer.Typer()


def _ask_first(question: str) -> None:
    from ingest.cli.terminal import confirm

    if not (agreed := confirm(question)):
        how = " To go ahead without being asked, add --yes." if agreed is None else ""
        raise StandpatError(f"Not confirmed, so nothing was changed.{how}")


@app.command(epilog='Example: standpat remove --file "path/to/old session.txt"')
def remove(
    context: typer.Context,
    file: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="A file, archive or folder. It need not exist any more."),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="The hands that show this player's cards.")
    ] = None,
    student: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A student, with their hands, notes and homework."),
    ] = None,
    yes: Yes = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Remove a file's hands, a player's, or a student."""
    from ingest.cli.terminal import say
    from ingest.store.coaching.roster import find_one_person, find_student
    from ingest.store.hands import removal

    if sum(map(bool, (file, player, student))) != 1:
        raise typer.BadParameter("Give either --file PATH, --player NAME or --student NAME.")
    database = open_database(context, db)
    hero = find_one_person(database, player) if player else None
    student, path = find_student(database, student) if student else None, None
    if file:
        path = STANDARD_INPUT if str(file) == "-" else name_of(path_of(file).resolve())
    if not any(plan := removal.plan_removal(database, path, hero, student)) and not student:
        raise StandpatError(
            f"Nothing was imported from {path}. For the files that were: "
            'standpat sql "SELECT DISTINCT file FROM histories"'
        )

    def told(of: removal.Removal) -> str:
        if student:
            return removal.student_in_words(student, of)
        rejects = f" and {counted(of.rejects, 'reject')}" if of.rejects else ""
        shared = f" ({of.shared:,} more stay, as they are also in {', '.join(of.kept_by)})"
        return f"{counted(of.hands, 'hand')}{rejects} of {path or hero}{shared * bool(of.shared)}"

    if not yes:
        _ask_first(f"Remove {told(plan)}? Your own files are not touched.")
    done = removal.remove(database, path, hero, student)
    text = f"Removed {told(done)}."
    if done.hands or done.shared:
        text += " To price what is left without them: standpat review"
    answer(context, as_json, done._asdict(), lambda: say(text))


@app.command(epilog="Example: standpat rebuild")
def rebuild(
    context: typer.Context, no_review: NoReview = False, db: Db = None, as_json: Json = False
) -> None:
    """Derive everything again from the hands' stored text."""
    from ingest.cli.printing.imports import places, print_recovered, print_review
    from ingest.cli.terminal import progress_bar, say
    from ingest.pipeline import rebuilding, reviewing

    database, reviewed = open_database(context, db), None
    with progress_bar("Rebuilding") as progress:
        done = rebuilding.rebuild(database, progress)
    if not no_review:
        with progress_bar("Reviewing") as progress:
            reviewed = reviewing.review_due(database, progress)

    def show() -> None:
        say(f"Rebuilt {counted(done.hands, 'hand')}.", style="bold")
        print_recovered(done.recovered)
        if done.unread:
            say("These no longer read, and keep their earlier results:", style="yellow")
            say("\n".join(places(done.unread)))
        print_review(reviewed) if reviewed else say("Next: standpat review")

    value = {
        **done._asdict(),
        "unread": [rejected._asdict() for rejected in done.unread],
        "reviewed": reviewed._asdict() if reviewed else None,
    }
    answer(context, as_json, value, show)
    if done.unread:
        raise typer.Exit(SOME_REJECTED)


@app.command(epilog="Example: standpat backup --out poker.backup")
def backup(
    context: typer.Context,
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="A new file, or a folder. Default: beside the database."),
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Check the database, and copy it to one file."""
    from ingest.cli.terminal import say
    from ingest.store.backups import back_up

    made = back_up(open_database(context, db), out and path_of(out).resolve())
    text = f'Backed up {counted(made.hands, "hand")}. To go back: standpat restore "{made.path}"'
    answer(context, as_json, made._asdict(), lambda: say(text))


@app.command(epilog="Example: standpat restore poker.backup")
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    yes: Yes = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Put a backup in the database's place, and keep the old one."""
    from ingest.cli.terminal import say
    from ingest.store import backups

    database = open_database(context, db)
    found = backups.inspect_backup(path_of(file).resolve())
    hands = counted(found.hands, "hand")
    if database.exists() and not yes:
        _ask_first(f"Replace {database.path} with this backup of {hands}?")
    replaced = backups.restore(database, found)
    kept = f" The database that was there is now {replaced}" if replaced else ""
    value = {"hands": found.hands, "replaced": replaced}
    answer(context, as_json, value, lambda: say(f"Restored {hands}.{kept}"))


@app.command(epilog="Example: standpat zone Europe/Berlin")
def zone(
    context: typer.Context,
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A zone, or its city. Default: show it.")
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Go back to the computer's.")] = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show or set the time zone that times are shown in."""
    from ingest.cli.terminal import say
    from ingest.store.settings import save_zone, saved_zone

    if name and forget:
        raise typer.BadParameter("Give a zone or --forget, not both.")
    database = open_database(context, db)
    if name or forget:
        save_zone(database, name and chosen_zone(database, name))
    in_use, saved = chosen_zone(database, None), bool(saved_zone(database))
    text = f"Times are shown in {in_use}, {'as you set it' if saved else 'like this computer'}."
    answer(context, as_json, {"zone": in_use, "saved": saved}, lambda: say(text))

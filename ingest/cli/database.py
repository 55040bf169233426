"""The commands that query and look after the database as a whole."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.report.wording import in_several_rooms
from ingest.cli.command import SOME_REJECTED, NoReview, Run, Yes, command
from ingest.cli.importing import places, print_recovered
from ingest.cli.options import Room, argument, chosen_room, chosen_zone, flag, option
from ingest.cli.terminal import confirm, print_rows, say
from ingest.contract import VIEWS_IN_WORDS
from ingest.files.finding import STANDARD_INPUT, name_of, path_of

if TYPE_CHECKING:
    from ingest.workspace.records import Removal, Restored

app = typer.Typer()


@command(
    app,
    'sql "SELECT verdict, count(*) FROM decisions GROUP BY ALL"',
    help=f"Ask the database a question in SQL.\n\nThe views are {VIEWS_IN_WORDS}.",
)
def sql(run: Run, query: Annotated[str, argument("QUERY", "A DuckDB SELECT.")]) -> None:
    columns, rows = run.workspace().exports.run_query(query)
    objects = [dict(zip(columns, row, strict=True)) for row in rows]
    run.answer(objects, lambda: print_rows(columns, rows))


def _ask_first(question: str) -> None:
    if not (agreed := confirm(question)):
        how = " To go ahead without being asked, add --yes." if agreed is None else ""
        raise StandpatError(f"Not confirmed, so nothing was changed.{how}")


@command(app, 'remove --file "path/to/old session.txt"')
def remove(
    run: Run,
    file: Annotated[
        Path | None, option("PATH", "A file, archive or folder. It need not exist any more.")
    ] = None,
    player: Annotated[
        str | None, option("NAME", "The hands that show this player's cards.")
    ] = None,
    student: Annotated[
        str | None, option("NAME", "A student, with their hands, notes and homework.")
    ] = None,
    hand: Annotated[str | None, option("NUMBER", "One hand, whether imported or entered.")] = None,
    room: Room = None,
    yes: Yes = False,
) -> None:
    """Remove one hand, a file's hands, a player's, or a student."""
    if sum(map(bool, (file, player, student, hand))) != 1 or (room and not hand):
        raise typer.BadParameter(
            "Give either --file PATH, --player NAME or --student NAME, or --hand NUMBER with any "
            "--room."
        )
    workspace, one = run.workspace(), None
    if hand:
        number, room = hand.removeprefix("#"), chosen_room(workspace, room)
        if not room and len(rooms := workspace.hands.rooms_with(number)) > 1:
            raise StandpatError(in_several_rooms(number, rooms))
        one = workspace.hands.reviewed_hand(number, None, room).room, number
    hero = workspace.roster.find_one_person(player) if player else None
    student, path = workspace.roster.find_student(student) if student else None, None
    if file:
        path = STANDARD_INPUT if str(file) == "-" else name_of(path_of(file).resolve())
    if not any(plan := workspace.hands.plan_removal(path, hero, student, one)) and not student:
        raise StandpatError(
            f"Nothing was imported from {path}. For the files that were: "
            'standpat sql "SELECT DISTINCT file FROM histories"'
        )

    def in_words(of: "Removal") -> str:
        if one:
            return f"hand #{one[1]} on {one[0]}"
        if student:
            return workspace.hands.student_in_words(student, of)
        rejects = f" and {counted(of.rejects, 'reject')}" if of.rejects else ""
        if of.other_hands:
            rejects = f", {of.other_hands:,} of other games{rejects}"
        if of.finishes:
            rejects = f"{rejects}, with {counted(of.finishes, 'tournament result')},"
        shared = f" ({of.shared:,} more stay, as they are also in {', '.join(of.kept_by)})"
        return (
            f"{counted(of.hands, 'hand')}{rejects} of {path or hero}{shared if of.shared else ''}"
        )

    if not yes:
        _ask_first(f"Remove {in_words(plan)}? Your own files are not touched.")
    done = workspace.hands.remove(path, hero, student, one)
    text = f"Removed {in_words(done)}."
    if done.hands or done.shared:
        text += " To price what is left without them: standpat review"
    run.answer(done, text)


@command(app, "rebuild")
def rebuild(run: Run, no_review: NoReview = False) -> None:
    """Derive everything again from the hands' stored text."""
    done = run.workspace().rebuild(job := run.job(), review=not no_review)

    def show() -> None:
        say(f"Rebuilt {counted(done.hands, 'hand')}.", style="bold")
        print_recovered(done.recovered)
        if done.unread:
            say("These no longer read, and keep their earlier results:", style="yellow")
            say("\n".join(places(done.unread)))
        say("\n".join(job.review_in_words()) or "Next: standpat review")

    run.answer(done._asdict() | {"reviewed": job.reviewed}, show)
    if done.unread:
        raise typer.Exit(SOME_REJECTED)


@command(app, "backup --out poker.backup")
def backup(
    run: Run,
    out: Annotated[
        Path | None, option("PATH", "A new file, or a folder. Default: beside the database.")
    ] = None,
) -> None:
    """Check the database, and copy it to one file."""
    made = run.workspace(may_be_new=True).storage.back_up(out and path_of(out).resolve())
    text = f'Backed up {counted(made.hands, "hand")}. To go back: standpat restore "{made.path}"'
    run.answer(made, text)


@command(app, "restore poker.backup")
def restore(
    run: Run,
    file: Annotated[Path, argument("FILE", "A backup.")],
    with_removed: Annotated[
        bool, flag("--with-removed", "Bring back the students who were removed since, uninvited.")
    ] = False,
    yes: Yes = False,
) -> None:
    """Put a backup in the database's place, and keep the old one."""
    workspace = run.workspace(may_be_new=True)
    found = workspace.storage.inspect_backup(path_of(file).resolve())
    hands = counted(found.hands, "hand")
    if workspace.storage.exists() and not yes:
        _ask_first(f"Replace {workspace.path} with this backup of {hands}?")
    restored = workspace.storage.restore(found, with_removed=with_removed)
    run.answer(restored, "\n".join(_restored_in_words(restored)))


def _restored_in_words(restored: "Restored") -> list[str]:
    kept = f" The database that was there is now {restored.replaced}" if restored.replaced else ""
    lists = {
        "Removed again, as they were removed after the backup": restored.deleted_again,
        "Back on the roster, but not invited": restored.returned,
        "Invited after the backup, and so on the roster with no hands": restored.added,
        "Can sign in": restored.invited,
        "Invited in the backup, but cannot sign in now": restored.not_invited,
    }
    return [
        f"Restored {counted(restored.hands, 'hand')}.{kept}",
        *(f"{what}: {', '.join(names)}." for what, names in lists.items() if names),
    ]


@command(app, "zone Europe/Berlin")
def zone(
    run: Run,
    name: Annotated[str | None, argument("NAME", "A zone, or its city. Default: show it.")] = None,
    forget: Annotated[bool, flag("--forget", "Go back to the computer's.")] = False,
) -> None:
    """Show or set the time zone that times are shown in."""
    if name and forget:
        raise typer.BadParameter("Give a zone or --forget, not both.")
    workspace = run.workspace()
    if name or forget:
        workspace.storage.save_zone(name and chosen_zone(workspace, name))
    in_use, saved = workspace.zone(), bool(workspace.storage.saved_zone())
    text = f"Times are shown in {in_use}, {'as you set it' if saved else 'like this computer'}."
    run.answer({"zone": in_use, "saved": saved}, text)

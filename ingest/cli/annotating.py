"""The commands that write and list notes."""

from typing import Annotated, Any

import typer

from analysis.errors import StandpatError
from ingest.cli.filters import Filters, filtered
from ingest.cli.options import Db, Json, Room, WhoseHand, answer, chosen_room, open_database

app = typer.Typer()

_ENGINE = "engine"


@app.command(epilog='Example: standpat note 900000000103 "Fold this." --decision 7 --tag chase')
def note(
    context: typer.Context,
    number: Annotated[str, typer.Argument(metavar="NUMBER", help="The hand's number.")],
    text: Annotated[
        str | None, typer.Argument(metavar="TEXT", help='It replaces the note; "" deletes it.')
    ] = None,
    decision: Annotated[
        int,
        typer.Option(
            min=0,
            metavar="N",
            help="As standpat hand numbers them. Default: the whole hand.",
            show_default=False,
        ),
    ] = 0,
    tag: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help='They replace the tags; "" deletes them.'),
    ] = None,
    verdict: Annotated[
        str | None,
        typer.Option(
            metavar="WORD",
            help=f"Overrule with good, inaccuracy, mistake or blunder, or go back with {_ENGINE}.",
        ),
    ] = None,
    tick: Annotated[
        bool | None,
        typer.Option(
            "--tick/--untick", help="Take the hand off the audit's queue.", show_default=False
        ),
    ] = None,
    player: WhoseHand = None,
    room: Room = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Write a note or tags, overrule a verdict, or tick a hand off."""
    from analysis.results.hands import Subject, tags_from
    from ingest.cli.printing.hand import note_in_words
    from ingest.cli.terminal import say
    from ingest.store.coaching.notes import annotate
    from ingest.store.queries.hand import holders, in_several_rooms

    database = open_database(context, db)
    number = number.removeprefix("#")
    found = holders(database, number, player, chosen_room(database, room))
    if len(rooms := sorted({room for room, _, _ in found})) > 1:
        raise StandpatError(in_several_rooms(number, rooms))
    if len(found) > 1:
        names = ", ".join(f"{hero} on {room}" for room, _, hero in found)
        raise StandpatError(f"Several players have that hand: {names}. Choose with --player NAME.")
    if tick is not None and decision:
        raise typer.BadParameter("A tick is for the whole hand. Leave out --decision.")
    changes: dict[str, Any] = {"note": text, "tags": tag and tags_from(tag), "ticked": tick}
    changes = {name: value for name, value in changes.items() if value is not None}
    if verdict:
        changes["ruling"] = None if verdict.lower() == _ENGINE else verdict.lower()
    subject = Subject(*found[0], decision)
    was, now = annotate(database, subject, **changes)

    def show() -> None:
        where = f"decision {decision}" if decision else "the whole hand"
        say(
            f"Hand #{subject.hand_no}, {subject.hero}, {where}: "
            f"{note_in_words(now._asdict()) or 'no note.'}"
        )
        if was.note and was.note != now.note:
            say(f"The note was: {was.note}")

    answer(context, as_json, subject._asdict() | now._asdict(), show)


@app.command(epilog="Example: standpat notes --student Chaser --tag chase")
@filtered()
def notes(
    context: typer.Context,
    filters: Filters,
    tag: Annotated[str | None, typer.Option(metavar="WORD", help="Only those with it.")] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the notes, tags and overruled verdicts."""
    from analysis.report.coaching import what_is_noted
    from ingest.cli.printing.hand import note_in_words
    from ingest.cli.terminal import say
    from ingest.store.coaching.notes import list_notes

    database = open_database(context, db)
    found = list_notes(database, filters.of_anyone(database), tag)
    lines = [
        f"#{each.hand_no} {each.player} [{each.cards or '?'}] {what_is_noted(each)}\n  "
        f"{note_in_words(vars(each))}"
        for each in found
    ]
    answer(
        context,
        as_json,
        found,
        lambda: say("\n".join(lines) or 'No notes. Write one with: standpat note NUMBER "TEXT"'),
    )

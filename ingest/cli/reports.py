"""The commands that read the database."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from ingest.cli.filters import Filters, filtered
from ingest.cli.options import (
    Db,
    Json,
    Room,
    WhoseHand,
    Zone,
    answer,
    chosen_room,
    chosen_zone,
    open_database,
)
from ingest.store.schema import VIEWS_IN_WORDS

if TYPE_CHECKING:
    from analysis.results.selection import Selection
    from ingest.store.database import Database

Report = TypeVar("Report")

app = typer.Typer()

_LATEST_SESSIONS = 30


def _report_on_a_player(
    context: typer.Context,
    options: tuple[Filters, Path | None, bool],
    make: Callable[["Database", "Selection"], Report],
    show: Callable[[Report, "Selection"], None],
) -> None:
    """`options` are the filters, --db and --json."""
    from ingest.cli.terminal import say
    from ingest.store.coaching.roster import players

    filters, db, as_json = options
    database = open_database(context, db)
    selection = filters.of_one(database)
    report, hero = make(database, selection), selection.player

    def show_with_others() -> None:
        if hero is None:
            say("There are no hands with your cards yet. Start with: standpat import FOLDER")
            return
        if words := selection._replace(game=None).described():
            say(f"Only: {', '.join(words)}.")
        show(report, selection)
        known = {} if filters.player or filters.student else players(database)
        if others := ", ".join(whose.player or "" for whose in [*known.values()][1:]):
            say(f"Also here, with --player NAME: {others}")

    answer(context, as_json, report, show_with_others)


@app.command(epilog="Example: standpat leaks --player Hero --game badugi")
@filtered()
def leaks(
    context: typer.Context,
    filters: Filters,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Print a player's leaks by cost, with the worst hands of each."""
    from ingest.cli.printing.leaks import print_leaks
    from ingest.store.queries.leaks import leak_report

    _report_on_a_player(
        context, (filters, db, as_json), leak_report, lambda found, _: print_leaks(found)
    )


@app.command(epilog="Example: standpat stats --game 27td --definitions")
@filtered()
def stats(
    context: typer.Context,
    filters: Filters,
    definitions: Annotated[
        bool, typer.Option("--definitions", help="Say what each statistic means.")
    ] = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Print a player's statistics, beside the baseline's."""
    from ingest.cli.printing.statistics import print_statistics
    from ingest.store.queries.statistics import statistics_report

    _report_on_a_player(
        context,
        (filters, db, as_json),
        statistics_report,
        lambda found, _: print_statistics(found, definitions=definitions),
    )


@app.command(epilog="Example: standpat sessions --player Hero")
@filtered()
def sessions(
    context: typer.Context,
    filters: Filters,
    list_all: Annotated[
        bool, typer.Option("--all", help=f"List every session, not the latest {_LATEST_SESSIONS}.")
    ] = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Print a player's sessions, split into luck and skill."""
    from ingest.cli.printing.sessions import print_sessions
    from ingest.store.queries.sessions import sessions_report

    latest = None if list_all else _LATEST_SESSIONS
    _report_on_a_player(
        context,
        (filters, db, as_json),
        sessions_report,
        lambda found, selection: print_sessions(found, selection.zone, latest),
    )


@app.command(epilog="Example: standpat hand 900000000103")
def hand(
    context: typer.Context,
    number: Annotated[str, typer.Argument(metavar="NUMBER", help="As the leak report prints it.")],
    player: WhoseHand = None,
    room: Room = None,
    zone: Zone = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Print one hand, with each verdict and its reasons."""
    from ingest.cli.printing.hand import print_hand
    from ingest.cli.terminal import note
    from ingest.store.queries.hand import holders, in_several_rooms, reviewed_hand, rooms_with

    database = open_database(context, db)
    number, room, hero = number.removeprefix("#"), chosen_room(database, room), None
    rooms = [room] if room else rooms_with(database, number)
    if player:
        theirs = holders(database, number, player, room)
        (room, _, hero), rooms = theirs[0], sorted({room for room, _, _ in theirs})
    found = reviewed_hand(database, number, hero, room)
    whose = [] if player or not found.player else holders(database, number, None, found.room)
    others = [name for _, _, name in whose if name != found.player]
    shown_in = chosen_zone(database, zone)
    answer(context, as_json, found, lambda: print_hand(found, others, shown_in))
    if len(rooms) > 1:
        note(f"{in_several_rooms(number, rooms)} This is the one on {found.room}.")


@app.command(
    help=f"Ask the database a question in SQL.\n\nThe views are {VIEWS_IN_WORDS}.",
    epilog='Example: standpat sql "SELECT verdict, count(*) FROM decisions GROUP BY ALL"',
)
def sql(
    context: typer.Context,
    query: Annotated[str, typer.Argument(metavar="QUERY", help="A DuckDB SELECT.")],
    db: Db = None,
    as_json: Json = False,
) -> None:
    from ingest.cli.terminal import print_table
    from ingest.store.queries.sql import run_query

    columns, rows = run_query(open_database(context, db), query)
    objects = [dict(zip(columns, row, strict=True)) for row in rows]
    answer(context, as_json, objects, lambda: print_table(columns, rows))

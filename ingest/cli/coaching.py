"""The coach's commands: the roster, the audit, and homework."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.zones import today
from ingest.cli.filters import Filters, day, filtered, needs_a_player
from ingest.cli.options import Db, Json, answer, chosen_game, chosen_leak, open_database
from ingest.files.finding import path_of

app = typer.Typer()

_WHOSE = ("player", "student")


@app.command(epilog="Example: standpat students --game badugi --from 2026-01-01")
@filtered(without=_WHOSE)
def students(
    context: typer.Context, filters: Filters, db: Db = None, as_json: Json = False
) -> None:
    """Rank the students by their losses, and map their leaks."""
    from ingest.cli.printing.roster import print_standings
    from ingest.store.queries.leaks import standings
    from ingest.store.settings import status

    database = open_database(context, db)
    found = standings(database, filters.of_anyone(database))
    answer(
        context, as_json, found, lambda: print_standings(found, status(database).unreviewed_hands)
    )


@app.command(epilog="Example: standpat compare Chaser Sound")
@filtered(without=_WHOSE)
def compare(
    context: typer.Context,
    first: Annotated[str, typer.Argument(metavar="STUDENT")],
    second: Annotated[str, typer.Argument(metavar="STUDENT")],
    filters: Filters,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Set two students' leaks and statistics side by side."""
    from ingest.cli.printing.roster import print_side_by_side
    from ingest.store.queries.leaks import leak_report
    from ingest.store.queries.statistics import statistics_report

    database = open_database(context, db)
    both = [
        filters._replace(player=None, student=name).of_one(database) for name in (first, second)
    ]
    leaks = [leak_report(database, each) for each in both]
    statistics = [statistics_report(database, each) for each in both]
    value = {"leaks": leaks, "statistics": statistics}
    answer(context, as_json, value, lambda: print_side_by_side(leaks, statistics))


@app.command(epilog='Example: standpat student Chaser --add chaser_ftp --room "Full Tilt"')
def student(
    context: typer.Context,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="With --add, a new name joins the roster.")
    ],
    add: Annotated[
        str | None, typer.Option(metavar="SCREEN_NAME", help="File its hands under this student.")
    ] = None,
    drop: Annotated[
        str | None,
        typer.Option(metavar="SCREEN_NAME", help="It is nobody's again. Its hands stay."),
    ] = None,
    room: Annotated[str | None, typer.Option(metavar="NAME", help="Only in this room.")] = None,
    rename: Annotated[
        str | None, typer.Option(metavar="NAME", help="The student's new name.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show or change a student's screen names."""
    from ingest.cli.terminal import say
    from ingest.store.coaching import roster

    database = open_database(context, db)
    if add:
        roster.claim(database, name, roster.find_screen_names(database, add, room))
    name = roster.find_student(database, name)
    if drop:
        roster.give_screen_names(
            database, roster.find_screen_names(database, drop, room, name), None
        )
    if rename is not None:
        name = roster.rename_student(database, name, rename)
    theirs = [each for each in roster.screen_names(database) if each.student == name]
    lines = [f"  {each.name} on {each.room}: {counted(each.hands, 'hand')}" for each in theirs]
    value = {"student": name, "screen_names": [each._asdict() for each in theirs]}
    answer(
        context,
        as_json,
        value,
        lambda: say("\n".join([name, *(lines or ["  no screen name yet"])])),
    )


@app.command(epilog="Example: standpat audit --student Chaser")
@filtered()
def audit(
    context: typer.Context,
    filters: Filters,
    hands: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="Of the queue.")] = 10,
    baseline: Annotated[
        bool, typer.Option("--baseline", help="Hold the opens to its chart, even if you have one.")
    ] = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Print a student's leaks, worst hands and opens."""
    from analysis.results.selection import WORST_FIRST
    from ingest.cli.printing.audit import print_audit
    from ingest.store.coaching.opens import opens
    from ingest.store.queries.leaks import leak_report
    from ingest.store.queries.listing import list_hands

    database = open_database(context, db)
    needs_a_player(selection := filters.of_one(database))
    report, entries = (
        leak_report(database, selection),
        opens(database, selection, baseline=baseline),
    )
    left, queue = list_hands(database, selection, WORST_FIRST._replace(ticked=False), hands)
    value = {"leaks": report, "queue": queue, "queued": left, "opens": entries}
    answer(
        context,
        as_json,
        value,
        lambda: print_audit(report, selection.described(), queue, left, entries),
    )


@app.command("my-chart", epilog="Example: standpat my-chart data/charts/badugi-opens.txt")
def my_chart(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="Default: list the charts in use.")
    ] = None,
    forget: Annotated[
        str | None, typer.Option(metavar="GAME", help="Go back to the baseline's chart.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Use your own opening chart in audits, from a text file."""
    from ingest.cli.terminal import say
    from ingest.files.decoding import read_blocks
    from ingest.store.coaching.opens import charts, forget_chart, save_chart

    database = open_database(context, db)
    if game := chosen_game(forget):
        forget_chart(database, game)
    if file:
        try:
            with path_of(file).open("rb") as opened:
                text = "".join(read_blocks(opened))
        except OSError as error:
            raise StandpatError(f"Cannot read {file}: {error.strerror}. Check the path.") from error
        save_chart(database, file.name, text)
    in_use = {game: name for game, (name, _) in charts(database).items()}
    lines = [f"Audits of {game} use your chart, from {name}." for game, name in in_use.items()]
    answer(
        context,
        as_json,
        in_use,
        lambda: say("\n".join(lines) or "Audits use the baseline's chart."),
    )


@app.command(
    epilog="Example: standpat homework --student Chaser --assign chasing --since 2026-01-10"
)
@filtered(without=("player", "first_day", "last_day"))
def homework(
    context: typer.Context,
    filters: Filters,
    assign: Annotated[str | None, typer.Option(metavar="LEAK", help="Such as chasing.")] = None,
    since: Annotated[date | None, day("--since", "When it starts. Default: today.")] = None,
    cancel: Annotated[
        str | None, typer.Option(metavar="LEAK", help="Take it off the list.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Assign a leak to work on, and see whether that worked."""
    from ingest.cli.printing.audit import print_homework
    from ingest.store.coaching import homework as store
    from ingest.store.coaching.roster import students as roster

    database = open_database(context, db)
    selection = filters.of_anyone(database)
    if (assign or cancel) and not selection.player:
        raise typer.BadParameter("Say whose homework it is, with --student NAME.")
    if since and not assign:
        raise typer.BadParameter("--since goes with --assign LEAK.")
    if selection.player and cancel:
        store.cancel(database, selection.player, chosen_leak(cancel))
    if selection.player and assign:
        store.assign(
            database, selection.player, chosen_leak(assign), since or today(selection.zone_of_days)
        )
    found = [
        work
        for name in ([selection.player] if selection.player else roster(database))
        for work in store.homework(database, selection._replace(player=name, is_student=True))
    ]
    answer(context, as_json, found, lambda: print_homework(found))

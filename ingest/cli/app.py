"""The commands."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.errors import StandpatError

if TYPE_CHECKING:
    from ingest.store.database import Database

FAILED, SOME_REJECTED = 1, 3

app = typer.Typer(
    help="Review badugi and 2-7 triple draw hands, and see what each habit costs.",
    epilog="New here? Try: standpat demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Db = Annotated[
    Path | None,
    typer.Option(
        "--db",
        metavar="PATH",
        help="The database file. Default: STANDPAT_DB, else one in your data folder.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value instead of text.")]
Port = Annotated[
    int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser window.")]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"standpat {version('standpat')}")
        raise typer.Exit


@app.callback()
def _shared_options(
    context: typer.Context,
    db: Db = None,
    as_json: Json = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    # --db and --json work before the command's name as well as after it.
    context.obj = {"db": db, "json": as_json}


def _database(context: typer.Context, db: Path | None) -> "Database":
    from ingest.cli.terminal import note
    from ingest.store.database import choose_database

    database = choose_database(db or context.obj["db"])
    if context.command.name != "import" and not database.path.exists():
        note(f"There is no database at {database.path} yet.")
    return database


def _answer(context: typer.Context, as_json: bool, value: object, show: Callable[[], None]) -> None:
    from ingest.cli.terminal import print_json

    if as_json or context.obj["json"]:
        print_json(value)
    else:
        show()


@app.command(epilog="Example: standpat demo --no-serve")
def demo(
    context: typer.Context,
    no_serve: Annotated[bool, typer.Option("--no-serve", help="Stop after the report.")] = False,
    port: Port = None,
    no_browser: NoBrowser = False,
    as_json: Json = False,
    db: Annotated[Path | None, typer.Option("--db", hidden=True)] = None,
) -> None:
    """Review simulated hands in a database of their own, and open the dashboard on it."""
    from ingest.cli.leak_report import print_demo
    from ingest.cli.server import serve
    from ingest.cli.terminal import note, progress_bar
    from ingest.demo import build_demo

    if db or context.obj["db"]:
        note("The demo has a database of its own, so --db is left untouched.")
    database, reports = build_demo(progress_bar)
    value = {"simulated": True, "database": database.path, "reports": reports}
    _answer(context, as_json, value, lambda: print_demo(database.path, reports))
    if not no_serve:
        serve(database, port, open_browser=not no_browser)


@app.command("import", epilog='Example: standpat import "PokerStars/HandHistory"')
def import_(
    context: typer.Context,
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="History files, or folders."),
    ],
    no_review: Annotated[
        bool, typer.Option("--no-review", help="Leave the pricing for: standpat review")
    ] = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Read PokerStars hand histories, and review the new hands."""
    from ingest.cli.import_summary import import_json, print_import
    from ingest.cli.terminal import progress_bar
    from ingest.pipeline import import_paths, review_due

    if "" in paths:
        raise typer.BadParameter("A path is empty. For the current folder, give a dot.")
    database = _database(context, db)
    with progress_bar("Importing") as progress:
        summary = import_paths(database, [Path(path).expanduser() for path in paths], progress)
    reviewed = None
    if not no_review:
        with progress_bar("Reviewing") as progress:
            reviewed = review_due(database, progress)
    _answer(
        context, as_json, import_json(summary, reviewed), lambda: print_import(summary, reviewed)
    )
    if summary.rejected:
        raise typer.Exit(SOME_REJECTED)


@app.command(epilog="Example: standpat review")
def review(context: typer.Context, db: Db = None, as_json: Json = False) -> None:
    """Price the hands that are new, or that another version of the engine reviewed."""
    from ingest.cli.import_summary import print_review
    from ingest.cli.terminal import progress_bar
    from ingest.pipeline import review_due

    with progress_bar("Reviewing") as progress:
        reviewed = review_due(_database(context, db), progress)
    _answer(context, as_json, reviewed._asdict(), lambda: print_review(reviewed))


@app.command(epilog="Example: standpat leaks --player Hero --game badugi")
def leaks(
    context: typer.Context,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: whoever has the most hands.")
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="ID", help="badugi or 27td. Default: both.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Print a player's leaks by cost, with the worst hands of each."""
    from analysis.poker.games import find_game
    from ingest.cli.leak_report import print_leaks
    from ingest.store.leaks import leak_report
    from ingest.store.players import Selection, find_hero, heroes

    try:
        game_id = find_game(game).id if game else None
    except StandpatError as error:
        raise typer.BadParameter(str(error), param_hint="--game") from None
    database = _database(context, db)
    known = heroes(database)
    report = leak_report(database, Selection(find_hero(known, player), game_id))
    others = {name: hands for name, hands in known.items() if name != report.player}
    _answer(context, as_json, report, lambda: print_leaks(report, {} if player else others))


@app.command(epilog="Example: standpat hand 900000000103")
def hand(
    context: typer.Context,
    number: Annotated[str, typer.Argument(help="As the leak report prints it.")],
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose review, if several have the hand.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Print one hand, with the verdict on each decision and its reasons."""
    from ingest.cli.hand_review import print_hand
    from ingest.store.one_hand import reviewed_hand
    from ingest.store.players import find_hero, heroes

    database = _database(context, db)
    hero = find_hero(heroes(database), player) if player else None
    found = reviewed_hand(database, number.removeprefix("#"), hero)
    _answer(context, as_json, found, lambda: print_hand(found))


@app.command(epilog='Example: standpat sql "SELECT verdict, count(*) FROM decisions GROUP BY ALL"')
def sql(
    context: typer.Context,
    query: Annotated[str, typer.Argument(help="A DuckDB SELECT.")],
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Read the views hands, results, draws, showdowns, decisions, histories and rejects."""
    from ingest.cli.terminal import print_table
    from ingest.store.sql import run_query

    columns, rows = run_query(_database(context, db), query)
    objects = [dict(zip(columns, row, strict=True)) for row in rows]
    _answer(context, as_json, objects, lambda: print_table(columns, rows))


@app.command(epilog="Example: standpat dashboard --port 8600")
def dashboard(
    context: typer.Context, port: Port = None, no_browser: NoBrowser = False, db: Db = None
) -> None:
    """Open the dashboard, which only this computer can reach."""
    from ingest.cli.server import serve

    serve(_database(context, db), port, open_browser=not no_browser)


@app.command(epilog="Example: standpat train badugi --hands 1000000 --out badugi.npz")
def train(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help="badugi or 27td.")],
    out: Annotated[Path, typer.Option(dir_okay=False, help="The file to write.")],
    hands: Annotated[int, typer.Option(min=1, help="Hands of self-play.")] = 50_000_000,
    seed: Annotated[int, typer.Option(min=0, max=2**62)] = 0,
    as_json: Json = False,
) -> None:
    """For developers: learn a baseline by self-play. Trained ones ship with standpat."""
    from analysis.poker.games import find_game
    from analysis.strategy import trainer
    from analysis.strategy.shipped import save_baseline
    from ingest.cli.terminal import progress_bar

    if not out.parent.is_dir():
        raise StandpatError(f"There is no folder {out.parent} to write to. Create it first.")
    with progress_bar("Training") as progress:
        save_baseline(trainer.train(find_game(game), hands, seed, progress), out)
    _answer(context, as_json, {"hands": hands, "out": out}, lambda: typer.echo(f"Wrote {out}"))


def main() -> None:
    # A Windows pipe may not have a screen name's letters; that must not end the command.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="standpat")
    except StandpatError as error:
        from ingest.cli.terminal import note

        note(f"Error: {error}")
        sys.exit(FAILED)

"""The commands that open the dashboard."""

from typing import Annotated

import typer

from ingest.cli.options import (
    Db,
    Json,
    NoBrowser,
    NoDb,
    Port,
    answer,
    open_database,
)

app = typer.Typer()


@app.command(epilog="Example: standpat demo --no-serve")
def demo(
    context: typer.Context,
    no_serve: Annotated[bool, typer.Option("--no-serve", help="Open no dashboard.")] = False,
    port: Port = None,
    no_browser: NoBrowser = False,
    as_json: Json = False,
    db: NoDb = None,
) -> None:
    """Review simulated hands, and open the dashboard on them."""
    from ingest.cli.printing.leaks import print_demo
    from ingest.cli.server import serve
    from ingest.cli.terminal import note, progress_bar
    from ingest.pipeline.demo import build_demo
    from ingest.store.locations import choose_database

    if db or context.obj["db"]:
        note("The demo has a database of its own, so --db is left untouched.")
    database, found = build_demo(progress_bar)
    value = {"simulated": True, "database": database.path, "reports": found}
    answer(context, as_json, value, lambda: print_demo(database.path, found))
    if not no_serve:
        own = choose_database(db or context.obj["db"])
        serve(own, port, open_browser=not no_browser, demo=True)


@app.command(epilog="Example: standpat dashboard --port 8600")
def dashboard(
    context: typer.Context, port: Port = None, no_browser: NoBrowser = False, db: Db = None
) -> None:
    """Open the dashboard, which only this computer can reach."""
    from ingest.cli.server import serve

    serve(open_database(context, db), port, open_browser=not no_browser)

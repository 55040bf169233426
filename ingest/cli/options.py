"""The options that commands share, and what they come to."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ingest.store.database import Database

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


def open_database(context: typer.Context, db: Path | None) -> "Database":
    from ingest.cli.terminal import note
    from ingest.store.database import choose_database

    database = choose_database(db or context.obj["db"])
    if context.command.name != "import" and not database.path.exists():
        note(f"There is no database at {database.path} yet.")
    return database


def answer(context: typer.Context, as_json: bool, value: object, show: Callable[[], None]) -> None:
    from ingest.cli.terminal import print_json

    if as_json or context.obj["json"]:
        print_json(value)
    else:
        show()

"""The options that commands share, and what they come to."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.errors import StandpatError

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
# For a command that has no use for it, so that a script can pass --db to every one.
NoDb = Annotated[Path | None, typer.Option("--db", hidden=True)]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value instead of text.")]
Port = Annotated[
    int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser window.")]
GameId = Annotated[
    str | None, typer.Option(metavar="ID", help="Such as badugi or 27td. Default: all.")
]
WhoseHand = Annotated[
    str | None,
    typer.Option("--player", "--student", metavar="NAME", help="Whose, if several have the hand."),
]
Room = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Such as PokerStars, if several rooms have the number."),
]
Zone = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A time zone, such as Europe/Berlin. See: standpat zone"),
]
NoReview = Annotated[
    bool, typer.Option("--no-review", help="Leave the pricing for: standpat review")
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]

FAILED, WRONG_USAGE, SOME_REJECTED = 1, 2, 3
# The commands that make a database, or that refuse to go on without one.
_SAY_IT_THEMSELVES = ("import", "restore", "backup")


def chosen_game(game: str | None) -> str | None:
    from analysis.poker.games import find_game

    try:
        return find_game(game).id if game else None
    except StandpatError as error:
        raise typer.BadParameter(str(error), param_hint="--game") from None


def chosen_zone(database: "Database", typed: str | None) -> str:
    """The one that was typed, else the setting, else the computer's."""
    from zoneinfo import ZoneInfo

    from tzlocal import get_localzone_name

    from analysis.zones import find_zone
    from ingest.store.settings import saved_zone

    if typed is None:
        try:
            return saved_zone(database) or ZoneInfo(get_localzone_name() or "UTC").key
        except (LookupError, ValueError):
            # The computer's zone has no name, as with TZ=UTC+3.
            return "UTC"
    try:
        return find_zone(typed)
    except StandpatError as error:
        raise typer.BadParameter(str(error)) from None


def chosen_leak(typed: str) -> str:
    from analysis.review.leaks import LEAKS

    by_letters = {leak.replace("-", ""): leak for leak in LEAKS}
    if not (leak := by_letters.get(re.sub(r"[\s-]", "", typed.lower()))):
        raise typer.BadParameter(f"There is no leak '{typed}'. Choose one of: {', '.join(LEAKS)}.")
    return leak


def chosen_room(database: "Database", typed: str | None) -> str | None:
    from ingest.store.selection import find_room

    return find_room(database, typed) if typed else None


def open_database(context: typer.Context, db: Path | None) -> "Database":
    from ingest.cli.terminal import note
    from ingest.store.locations import choose_database

    database = choose_database(db or context.obj["db"])
    if context.command.name not in _SAY_IT_THEMSELVES and not database.path.exists():
        note(f"There is no database at {database.path} yet.")
    return database


def answer(context: typer.Context, as_json: bool, value: object, show: Callable[[], None]) -> None:
    from ingest.cli.terminal import print_json

    if as_json or context.obj["json"]:
        print_json(value)
    else:
        show()

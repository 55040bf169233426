"""The options that choose a player and their hands, as the dashboard's filters do."""

import inspect
import re
from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from analysis.errors import StandpatError
from ingest.cli.options import GameId, Zone, chosen_game, chosen_zone

if TYPE_CHECKING:
    from analysis.results.selection import Selection
    from ingest.store.database import Database


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def _read_day(typed: str) -> date:
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise typer.BadParameter(f"'{typed}' is no day. Give one such as 2026-01-31.") from None


def day(name: str, help: str) -> Any:
    return typer.Option(name, parser=_read_day, metavar="YYYY-MM-DD", help=help)


class Filters(NamedTuple):
    player: Annotated[str | None, _text("NAME", "A screen name, or a student.")] = None
    student: Annotated[str | None, _text("NAME", "A student, under all their screen names.")] = None
    game: GameId = None
    stakes: Annotated[str | None, _text("TEXT", 'Such as "1/2 USD".')] = None
    tournaments: Annotated[
        bool | None, typer.Option("--tournaments/--cash", help="Default: both.", show_default=False)
    ] = None
    players: Annotated[str | None, _text("N", "The number dealt in, such as 2 or 5-6.")] = None
    seat: Annotated[str | None, _text("NAME", 'Such as button or "big blind".')] = None
    first_day: Annotated[date | None, day("--from", "The first day: in UTC, or in --zone.")] = None
    last_day: Annotated[date | None, day("--to", "The last day.")] = None
    zone: Zone = None

    def of_anyone(self, database: "Database") -> "Selection":
        """With no player, unless one is named."""
        from analysis.poker.hand import SEATS, SHORT_SEATS
        from analysis.results.selection import Selection
        from ingest.store.selection import choices

        if self.player and self.student:
            raise typer.BadParameter("Give --player or --student, not both.")
        if self.first_day and self.last_day and self.first_day > self.last_day:
            raise typer.BadParameter(
                f"--from {self.first_day} is after --to {self.last_day}. Swap them."
            )
        whose, zone = self._whose(database), chosen_zone(database, self.zone)
        seat = self.seat and SHORT_SEATS.get(self.seat.lower(), self.seat.replace("-", " "))
        fewest, most = _table_sizes(self.players)
        return (
            Selection(
                None,
                game=chosen_game(self.game),
                stakes=self.stakes and _one_of("--stakes", self.stakes, choices(database).stakes),
                in_tournament=self.tournaments,
                fewest_players=fewest,
                most_players=most,
                seat=seat and _one_of("--seat", seat, [*SEATS]),
                zone=zone,
                zone_of_days=zone if self.zone else "UTC",
            )
            .between(self.first_day, self.last_day)
            .of(whose)
        )

    def of_one(self, database: "Database") -> "Selection":
        """By default of whoever has the most hands. With no player only if there are no hands."""
        from ingest.store.coaching.roster import players

        chosen = self.of_anyone(database)
        return (
            chosen if chosen.player else chosen.of(next(iter(players(database).values()), chosen))
        )

    def _whose(self, database: "Database") -> "Selection":
        from analysis.results.selection import Selection
        from ingest.store.coaching.roster import find_player, find_student

        if self.student is not None:
            return Selection(find_student(database, self.student), is_student=True)
        return find_player(database, self.player) if self.player else Selection(None)


def _one_of(option: str, typed: str, known: list[str]) -> str:
    """Its first words will do, if only one starts so."""
    wanted = typed.strip().lower()
    exact = [each for each in known if each.lower() == wanted]
    found = exact or [each for each in known if each.lower().startswith(f"{wanted} ")]
    if len(found) == 1:
        return found[0]
    raise typer.BadParameter(f"Choose one of: {', '.join(known) or 'none yet'}.", param_hint=option)


def _table_sizes(typed: str | None) -> tuple[int | None, int | None]:
    if typed is None:
        return None, None
    if not (found := re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2})|(\+))?", typed)):
        raise typer.BadParameter("Give a number such as 6, 3-4 or 7+.", param_hint="--players")
    return int(found[1]), None if found[3] else int(found[2] or found[1])


def filtered(
    *, without: tuple[str, ...] = ()
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these options in place of its parameter `filters`. Typer has no groups."""
    options = [p for p in inspect.signature(Filters).parameters.values() if p.name not in without]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**given: Any) -> None:
            command(filters=Filters(**{p.name: given.pop(p.name) for p in options}), **given)

        signature = inspect.signature(command)
        parameters = [
            each.replace(kind=each.KEYWORD_ONLY)
            for own in signature.parameters.values()
            for each in (options if own.name == "filters" else [own])
        ]
        vars(run)["__signature__"] = signature.replace(parameters=parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def needs_a_player(selection: "Selection") -> None:
    if not selection.player:
        raise StandpatError(
            "There are no hands with a player's cards yet. Start with: standpat import FOLDER"
        )

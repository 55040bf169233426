"""The options that commands share: above all the filters, which are those of the dashboard."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from analysis.errors import StandpatError
from analysis.poker.games import find_betting, find_game
from analysis.poker.hand import SEATS, SHORT_SEATS
from analysis.results.habits import read_habit
from analysis.results.selection import BIG_BLINDS, Selection
from analysis.results.tournaments import Stage
from analysis.review.leaks import LEAKS
from analysis.zones import find_zone

if TYPE_CHECKING:
    from ingest.workspace import Workspace


def option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help)


def flag(name: str, help: str) -> Any:
    """Given its name, Typer adds no --no- form."""
    return typer.Option(name, help=help)


@contextmanager
def as_wrong_usage(hint: str | None = None) -> Iterator[None]:
    """Around work that can fail only because of what was typed."""
    try:
        yield
    except StandpatError as error:
        raise typer.BadParameter(str(error), param_hint=hint) from None


GameId = Annotated[str | None, option("ID", "Such as badugi or 27td. Default: all.")]
WhoseHand = Annotated[
    str | None,
    typer.Option("--player", "--student", metavar="NAME", help="Whose, if several have the hand."),
]
Room = Annotated[
    str | None, option("NAME", "Such as PokerStars, if several rooms have the number.")
]
Zone = Annotated[
    str | None, option("NAME", "A time zone, such as Europe/Berlin. See: standpat zone")
]


def _read_day(typed: str) -> date:
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise typer.BadParameter(f"'{typed}' is no day. Give one such as 2026-01-31.") from None


def day(name: str, help: str) -> Any:
    return typer.Option(name, parser=_read_day, metavar="YYYY-MM-DD", help=help)


class Filters(NamedTuple):
    player: Annotated[str | None, option("NAME", "A screen name, or else a student.")] = None
    student: Annotated[str | None, option("NAME", "A student, under all their screen names.")] = (
        None
    )
    game: GameId = None
    betting: Annotated[
        str | None,
        option("KIND", "limit, half-pot, pot-limit, no-limit, or big-blinds for the last three."),
    ] = None
    stakes: Annotated[str | None, option("TEXT", 'Such as "1/2 USD".')] = None
    tournaments: Annotated[
        bool | None, typer.Option("--tournaments/--cash", help="Default: both.", show_default=False)
    ] = None
    players: Annotated[str | None, option("N", "The number dealt in, such as 2, 5-6 or 7+.")] = None
    seat: Annotated[str | None, option("NAME", 'Such as button or "big blind".')] = None
    depth: Annotated[
        str | None, option("N", "Your stack, in big bets or blinds, such as 0-10 or 25+.")
    ] = None
    stage: Annotated[str | None, option("NAME", f"Of a tournament: {', '.join(Stage)}.")] = None
    first_day: Annotated[date | None, day("--from", "The first day: in UTC, or in --zone.")] = None
    last_day: Annotated[date | None, day("--to", "The last day.")] = None
    zone: Zone = None
    with_entered: Annotated[
        bool, flag("--with-entered", "Count the hands that were entered from memory too.")
    ] = False
    play_money: Annotated[
        bool, flag("--play-money", "Only play money. Default: left out of rates, unless it is all.")
    ] = False

    def of_anyone(self, workspace: "Workspace") -> Selection:
        """With no player, unless one is named."""
        if self.player and self.student:
            raise typer.BadParameter("Give --player or --student, not both.")
        if self.first_day and self.last_day and self.first_day > self.last_day:
            raise typer.BadParameter(
                f"--from {self.first_day} is after --to {self.last_day}. Swap them."
            )
        whose, zone = self._whose(workspace), chosen_zone(workspace, self.zone)
        seat = self.seat and SHORT_SEATS.get(self.seat.lower(), self.seat.replace("-", " "))
        (fewest, most), (least, under) = _table_sizes(self.players), _depths(self.depth)
        return (
            Selection(
                None,
                game=chosen_game(self.game),
                betting=_chosen_betting(self.betting),
                stakes=self.stakes
                and _one_of("--stakes", self.stakes, workspace.filters.choices().stakes),
                in_tournament=self.tournaments,
                fewest_players=fewest,
                most_players=most,
                seat=seat and _one_of("--seat", seat, [*SEATS]),
                least_depth=least or None,
                under_depth=under,
                stage=self.stage and _chosen_stage(self.stage),
                with_entered=self.with_entered,
                play_money=self.play_money or None,
                zone=zone,
                zone_of_days=zone if self.zone else "UTC",
            )
            .between(self.first_day, self.last_day)
            .of(whose)
        )

    def of_one(self, workspace: "Workspace") -> Selection:
        """By default of whoever has the most hands. With no player only if there are no hands."""
        chosen = self.of_anyone(workspace)
        return (
            chosen
            if chosen.player
            else chosen.of(next(iter(workspace.roster.players().values()), chosen))
        )

    def _whose(self, workspace: "Workspace") -> Selection:
        if self.student is not None:
            return Selection(workspace.roster.find_student(self.student), is_student=True)
        return workspace.roster.find_player(self.player) if self.player else Selection(None)


def _one_of(name: str, typed: str, known: list[str]) -> str:
    """Its first words will do, if only one starts so."""
    wanted = typed.strip().lower()
    exact = [each for each in known if each.lower() == wanted]
    found = exact or [each for each in known if each.lower().startswith(f"{wanted} ")]
    if len(found) == 1:
        return found[0]
    raise typer.BadParameter(f"Choose one of: {', '.join(known) or 'none yet'}.", param_hint=name)


def _chosen_betting(typed: str | None) -> str | None:
    if typed is None:
        return None
    if re.fullmatch(r"big[ _-]?blinds?", typed.strip().lower()):
        return BIG_BLINDS
    try:
        return str(find_betting(typed))
    except StandpatError as error:
        advice = f"{error} For the last three together: big-blinds."
        raise typer.BadParameter(advice, param_hint="--betting") from None


def _table_sizes(typed: str | None) -> tuple[int | None, int | None]:
    if typed is None:
        return None, None
    if not (found := re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2})|(\+))?", typed)):
        raise typer.BadParameter("Give a number such as 6, 3-4 or 7+.", param_hint="--players")
    return int(found[1]), None if found[3] else int(found[2] or found[1])


def _depths(typed: str | None) -> tuple[float | None, float | None]:
    if typed is None:
        return None, None
    number = r"([0-9]{1,6}(?:\.[0-9]+)?)"
    found = re.fullmatch(rf"{number}(?:-{number}|\+)", typed.strip())
    if not found or (found[2] and float(found[2]) <= float(found[1])):
        raise typer.BadParameter("Give a span such as 0-10 or 25+.", param_hint="--depth")
    return float(found[1]), float(found[2]) if found[2] else None


def _chosen_stage(typed: str) -> str:
    by_words = {stage.replace("-", " "): str(stage) for stage in Stage}
    return by_words[_one_of("--stage", typed.replace("-", " "), [*by_words])]


def needs_a_player(selection: Selection) -> None:
    if not selection.player:
        raise StandpatError(
            "There are no hands with a player's cards yet. Start with: standpat import FOLDER"
        )


def chosen_game(game: str | None) -> str | None:
    with as_wrong_usage("--game"):
        return find_game(game).id if game else None


def chosen_zone(workspace: "Workspace", typed: str | None) -> str:
    """The one that was typed, else the setting, else the computer's."""
    if typed is None:
        return workspace.zone()
    with as_wrong_usage():
        return find_zone(typed)


def chosen_leak(typed: str) -> str:
    by_letters = {leak.replace("-", ""): leak for leak in LEAKS}
    if not (leak := by_letters.get(re.sub(r"[\s-]", "", typed.lower()))):
        raise typer.BadParameter(f"There is no leak '{typed}'. Choose one of: {', '.join(LEAKS)}.")
    return leak


def chosen_lesson(typed: str) -> str:
    with as_wrong_usage():
        return read_habit(typed).id


def chosen_room(workspace: "Workspace", typed: str | None) -> str | None:
    return workspace.filters.find_room(typed) if typed else None

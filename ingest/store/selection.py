"""Whose hands to look at, and which. Every report reads the view `selected`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.poker.games import GAMES
from analysis.zones import as_stored, in_zone
from ingest.store.database import Connection, Database
from ingest.store.tables import records


class Selection(NamedTuple):
    # A screen name or a student's. None stands for all of them, which no cost may pool.
    player: str | None
    game: str | None = None
    is_student: bool = False
    # Leave out the rooms in which the screen name is a student's.
    only_unfiled: bool = False
    stakes: str | None = None
    in_tournament: bool | None = None
    # The number dealt in.
    fewest_players: int | None = None
    most_players: int | None = None
    seat: str | None = None
    # In UTC, and both included.
    since: datetime | None = None
    until: datetime | None = None
    currency: str | None = None
    room: str | None = None
    tournament: str | None = None
    # The zone that times are shown in, and the one whose midnight starts a day that is asked for.
    zone: str = "UTC"
    zone_of_days: str = "UTC"

    def between(self, first: date | None, last: date | None) -> "Selection":
        """Whole days."""
        return self._replace(
            since=as_stored(first, time.min, self.zone_of_days) if first else None,
            until=as_stored(last, time.max, self.zone_of_days) if last else None,
        )

    def of(self, whose: "Selection") -> "Selection":
        """The same filters, for another's player."""
        return self._replace(
            player=whose.player, is_student=whose.is_student, only_unfiled=whose.only_unfiled
        )

    def described(self) -> list[str]:
        """The filters, in words.

        >>> Selection("Hero", "27td", fewest_players=3, most_players=4).described()
        ['2-7 triple draw', '3 to 4 players']
        """
        sizes = sorted({self.fewest_players, self.most_players} - {None}, key=str)
        size = " to ".join(map(str, sizes)) + " or more" * (self.most_players is None)
        words = (
            self.game and GAMES[self.game].name,
            self.stakes,
            {True: "tournaments", False: "cash games", None: None}[self.in_tournament],
            sizes and f"{size} players",
            self.seat,
            self.since and f"from {self._day(self.since)}",
            self.until and f"to {self._day(self.until)}",
        )
        return [word for word in words if isinstance(word, str)]

    def _day(self, stored: datetime) -> str:
        day, shown = in_zone(stored, self.zone_of_days), in_zone(stored, self.zone)
        return f"{day:%d %b %Y}" if day.utcoffset() == shown.utcoffset() else f"{day:%d %b %Y %Z}"


class Picked(NamedTuple):
    """Among a selection's hands: only those with these numbers, or with this tag."""

    numbers: tuple[str, ...] = ()
    tag: str | None = None


EVERYONE, ALL_HANDS = Selection(None), Picked()
_PICKS = {
    "numbers": "list_contains(getvariable('chosen_numbers'), hand_no)",
    "tag": "(room, hand_no, hero) IN (SELECT room, hand_no, hero FROM stored_notes "
    "WHERE list_contains(tags, lower(getvariable('chosen_tag'))))",
}
_FILTERS = {
    "game": "game = {}",
    "stakes": "stakes = {}",
    "in_tournament": "in_tournament = {}",
    "fewest_players": "players >= {}",
    "most_players": "players <= {}",
    "seat": "text_id IN (SELECT text_id FROM stored_reviews WHERE position = {})",
    "since": "played_at >= {}",
    "until": "played_at <= {}",
    "currency": "currency = {}",
    "room": "room = {}",
    "tournament": "(room, hand_no) IN (SELECT room, hand_no FROM stored_hands "
    "WHERE tournament = {})",
}


def select(connection: Connection, selection: Selection, picked: Picked = ALL_HANDS) -> None:
    """Make `selected` the selection's rows of `stored_plays`, with their reviews if any.

    `selected_plays` is the same without the reviews, which DuckDB joins even when none is read.
    """
    tests = _FILTERS | {"player": "student = {}" if selection.is_student else "hero = {}"}
    given = {name: value for name in tests if (value := getattr(selection, name)) is not None}
    picks = {name: value for name, value in picked._asdict().items() if value}
    # A view takes no parameters, and users' text must not be spliced into it.
    for name, value in (given | picks).items():
        connection.execute(f"SET VARIABLE chosen_{name} = ?", [value])
    wanted = [tests[name].format(f"getvariable('chosen_{name}')") for name in given]
    wanted += [_PICKS[name] for name in picks]
    join = "JOIN" if selection.is_student else "ANTI JOIN" if selection.only_unfiled else None
    roster = f"{join} stored_screen_names USING (room, hero)" if join else ""
    connection.execute(
        f"""
        CREATE OR REPLACE TEMP VIEW selected_plays AS
        FROM stored_plays {roster} WHERE {" AND ".join(["true", *wanted])};
        CREATE OR REPLACE TEMP VIEW selected AS
        SELECT *, engine IS NOT NULL AND reason IS NULL AS priced
        FROM selected_plays LEFT JOIN stored_reviews USING (text_id)
        """
    )


@contextmanager
def selecting(
    database: Database, selection: Selection, picked: Picked = ALL_HANDS
) -> Iterator[Connection]:
    with database.reading() as connection:
        select(connection, selection, picked)
        yield connection


def find_room(database: Database, typed: str) -> str:
    """The room as its hands name it, whatever letter case and spaces it was typed with."""
    with database.reading() as connection:
        rows = connection.execute("SELECT DISTINCT room FROM stored_hands ORDER BY room").fetchall()
    rooms = [room for (room,) in rows]
    alike = [r for r in rooms if r.replace(" ", "").lower() == typed.replace(" ", "").lower()]
    if not alike:
        advice = f"Choose one of: {', '.join(rooms)}" if rooms else "Import its files first"
        raise StandpatError(f"No stored hand is from the room '{typed}'. {advice}.")
    return typed if typed in rooms else alike[0]


class Choices(NamedTuple):
    """What the filters can be set to."""

    games: list[str]
    stakes: list[str]


def choices(database: Database, whose: Selection = EVERYONE) -> Choices:
    """Those of the player's hands, whatever the other filters are."""
    with selecting(database, EVERYONE.of(whose)) as connection:
        rows = records(
            connection,
            "SELECT game, stakes "
            "FROM selected_plays GROUP BY ALL ORDER BY bool_or(in_tournament), min(bet), stakes",
        )
    return Choices(
        games=[game for game in GAMES if any(row["game"] == game for row in rows)],
        stakes=[*dict.fromkeys(row["stakes"] for row in rows)],
    )

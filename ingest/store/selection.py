"""Whose hands to look at, and which. Every report reads the view `selected`."""

from collections.abc import Iterator
from contextlib import contextmanager

from analysis.errors import StandpatError
from analysis.poker.games import GAMES
from analysis.poker.hand import ENTERED
from analysis.results.selection import ALL_HANDS, EVERYONE, Choices, Picked, Selection
from analysis.review.decision import FAULTS
from ingest.store.database import Connection, Database
from ingest.store.rows import records

# A decision keeps the engine's `leak` under a ruling that clears it, so a query must ask this too.
AT_FAULT = f"verdict IN {tuple(map(str, FAULTS))}"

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
    if not (selection.with_entered or selection.room or picks):
        wanted.append(f"room <> '{ENTERED}'")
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
    database: Database,
    selection: Selection,
    picked: Picked = ALL_HANDS,
    *,
    every_hand: bool = False,
) -> Iterator[Connection]:
    """`every_hand` is for lists and exports, which have the entered hands without being asked."""
    with database.reading() as connection:
        select(
            connection, selection._replace(with_entered=True) if every_hand else selection, picked
        )
        yield connection


def find_room(database: Database, typed: str) -> str:
    """The room as its hands name it, whatever letter case and spaces it was typed with."""
    rooms = database.column("SELECT DISTINCT room FROM stored_hands ORDER BY room")
    alike = [r for r in rooms if r.replace(" ", "").lower() == typed.replace(" ", "").lower()]
    if not alike:
        advice = f"Choose one of: {', '.join(rooms)}" if rooms else "Import its files first"
        raise StandpatError(f"No stored hand is from the room '{typed}'. {advice}.")
    return typed if typed in rooms else alike[0]


def choices(database: Database, whose: Selection = EVERYONE) -> Choices:
    """Those of the player's hands, whatever the other filters are."""
    with selecting(database, EVERYONE.of(whose), every_hand=True) as connection:
        rows = records(
            connection,
            f"SELECT game, stakes, count(*) FILTER (room = '{ENTERED}') AS entered "
            "FROM selected_plays GROUP BY ALL ORDER BY bool_or(in_tournament), min(bet), stakes",
        )
    return Choices(
        games=[game for game in GAMES if any(row["game"] == game for row in rows)],
        stakes=[*dict.fromkeys(row["stakes"] for row in rows)],
        entered=sum(row["entered"] for row in rows),
    )

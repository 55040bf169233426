"""Rows into a table, and out of a query. Workers import this, so it must not load DuckDB."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeAlias

from analysis.poker.cards import show_cards
from analysis.poker.hand import Move
from analysis.poker.replay import Replay
from ingest.store.database import Connection

Row: TypeAlias = tuple[object, ...]
# One JSON array a column. That crosses between processes and into DuckDB about as fast as a data
# frame does, and spares each process the second that it takes to load a library for those.
# A column of long texts is quicker still as a plain list.
Columns: TypeAlias = list[str | list[str]]

# One row for each hand that arrives. The lists become the rows of its results and draws.
ARRIVAL = """
    text VARCHAR, place BIGINT, source VARCHAR, file VARCHAR, line BIGINT, heroes VARCHAR[],
    room VARCHAR, hand_no VARCHAR, game VARCHAR, betting VARCHAR, played_at TIMESTAMP,
    currency VARCHAR, tournament VARCHAR, buy_in VARCHAR, table_name VARCHAR,
    big_blind BIGINT, big_bet BIGINT, pot BIGINT, rake BIGINT,
    showdown BOOLEAN, dispute VARCHAR, card_faults VARCHAR[],
    seats TINYINT[], names VARCHAR[], stacks BIGINT[], bounties BIGINT[], nets BIGINT[],
    vpips BOOLEAN[], shown VARCHAR[], drawers VARCHAR[], draws TINYINT[], cards_drawn TINYINT[]
"""

_DRAW = Move.DRAW
# The heroes of a hand that has none.
_WATCHED = [None]
# NumPy's numbers have `item`.
_encode = json.JSONEncoder(
    separators=(",", ":"), check_circular=False, default=lambda number: number.item()
).encode


def to_columns(rows: Sequence[Sequence[object]]) -> Columns:
    return [_encode(column) for column in zip(*rows, strict=True)]


def arrival_columns(rows: Sequence[Row]) -> Columns:
    columns = zip(*rows, strict=True)
    return [list(next(columns)), *map(_encode, columns)] if rows else []


def arrival_row(place: int, source: str, file: str, line: int, replay: Replay) -> Row:
    """`place` orders the hands of a batch."""
    hand = replay.hand
    seats, names, stacks, bounties = zip(*sorted(hand.seats), strict=True)
    shown, first_draw = hand.shown, min(hand.game.deal.draws_after, default=0)
    draws = [action for action in hand.actions if action.move is _DRAW]
    faults = [held.fault for held in replay.holdings.values() if held.fault]
    return (
        hand.text, place, source, file, line, [*hand.dealt] or _WATCHED,
        hand.room, hand.number, hand.game.id, hand.betting, hand.played_at.isoformat()[:19],
        hand.currency, hand.tournament, hand.buy_in, hand.table,
        hand.big_blind, hand.big_bet, hand.pot, hand.rake,
        bool(replay.at_showdown), replay.dispute, faults,
        seats, names, stacks, bounties if any(bounties) else None,
        [*map(replay.net.get, names)],
        [*map(replay.vpip.__contains__, names)],
        [show_cards(shown[name]) if name in shown else None for name in names] if shown else None,
        [draw.player for draw in draws],
        [draw.street - first_draw + 1 for draw in draws],
        [draw.cards_drawn for draw in draws],
    )  # fmt: skip


# An import has no use for Polars, which is slow to load.
if TYPE_CHECKING:
    import polars as pl

# Binding a statement takes a while, but a large one takes memory.
_PARTS_A_STATEMENT = 5


def insert(connection: Connection, table: str, rows: Sequence[Sequence[object]]) -> None:
    """Append rows whose values are in the order of the table's columns."""
    insert_columns(connection, table, [to_columns(rows)])


def insert_columns(connection: Connection, table: str, parts: Iterable[Columns]) -> None:
    filled = (columns for columns in parts if columns)
    while some := list(islice(filled, _PARTS_A_STATEMENT)):
        _insert(connection, table, some)


def _insert(connection: Connection, table: str, parts: Sequence[Columns]) -> None:
    types = [column[1] for column in connection.execute(f"FROM {table} LIMIT 0").description]
    selected = []
    values: list[object] = []
    for kind, column in zip(types, zip(*parts, strict=True), strict=True):
        if isinstance(column[0], str):
            selected.append(f"""unnest(from_json_strict(?, '["{kind}"]'))""")
            values.append(f"[{','.join(part[1:-1] for part in column)}]")
        else:
            selected.append("unnest(?)")
            values.append([*chain(*column)])
    connection.execute(f"INSERT INTO {table} SELECT {', '.join(selected)}", values)


def records(
    connection: Connection, query: str, values: Mapping[str, object] | None = None
) -> list[dict[str, Any]]:
    result = connection.execute(query, values)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def frame(
    connection: Connection, query: str, values: Mapping[str, object] | None = None
) -> "pl.DataFrame":
    rows: pl.DataFrame = connection.sql(query, params=values).pl()
    return rows

"""The read of each opponent in a hand: the latest style that was fitted to earlier hands alone.

So a verdict never rests on what came after it, and later hands never change it.
"""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from analysis.errors import StandpatError
from analysis.opponents.read import Read, set_reads_from
from analysis.poker.hand import ENTERED
from analysis.results.selection import EVERYONE, Selection
from ingest.store.database import Connection, Database
from ingest.store.reviews.fits import (
    IS_FITTED,
    MEETINGS,
    THE_TABLE,
    WHOSE,
    latest_refit,
    read_style,
)
from ingest.store.selection import select

_SEAT_READS = f"""
CREATE TEMP TABLE seat_reads AS
SELECT text_id, seat, opponent, coalesce(own.rowid, everyones.rowid) AS fit,
    coalesce(set_reads, []) AS set_reads,
    coalesce(own.stamp, everyones.stamp, 0) + coalesce(set_stamp, 0) AS stamp
FROM (
    SELECT *, {latest_refit("met - 1")} AS hands_met, {latest_refit("place - 1")} AS table_hands
    FROM {{meetings}} WHERE opponent <> '{THE_TABLE}'
)
LEFT JOIN stored_styles own USING ({WHOSE}, opponent, hands_met)
LEFT JOIN (
    SELECT {WHOSE}, hands_met AS table_hands, stamp, rowid FROM stored_styles
    WHERE opponent = '{THE_TABLE}'
) everyones USING ({WHOSE}, table_hands)
LEFT JOIN (
    SELECT hero, room, opponent, list(read ORDER BY read) AS set_reads,
        sum(md5_number_upper(opponent || read) >> 32)::BIGINT AS set_stamp
    FROM stored_set_reads GROUP BY ALL
) USING (hero, room, opponent)
"""
# A hand to which no style is fitted counts no meetings, and so has only the reads that were set.
_ALL_MEETINGS = f"""(
    FROM {MEETINGS} UNION ALL BY NAME
    SELECT text_id, {WHOSE}, player AS opponent, seat
    FROM (FROM stored_plays WHERE NOT ({IS_FITTED}) AND room <> '{ENTERED}')
    JOIN stored_results USING (room, hand_no) WHERE player <> hero
)"""
# The same for one hand. Counting the earlier ones is far quicker than numbering them.
_MEETINGS_IN_A_HAND = f"""(
    WITH hand AS (
        SELECT *, {IS_FITTED} AS is_fitted
        FROM stored_plays WHERE (room, hand_no, hero) = ($room, $hand_no, $hero)
    ), so_far AS MATERIALIZED (
        SELECT room, a.hand_no FROM (
            SELECT *, {IS_FITTED} AS is_fitted FROM stored_plays
        ) a JOIN hand b USING ({WHOSE}, is_fitted)
        WHERE (a.played_at, a.hand_no) <= (b.played_at, b.hand_no)
    )
    SELECT text_id, {WHOSE}, player AS opponent, seat, CASE WHEN is_fitted THEN met END AS met,
        CASE WHEN is_fitted THEN (SELECT count(*) FROM so_far) END AS place
    FROM hand JOIN stored_results USING (room, hand_no) JOIN (
        SELECT player, count(*) AS met FROM stored_results JOIN so_far USING (room, hand_no)
        GROUP BY player
    ) USING (player) WHERE player <> hero
)"""


class SeatRead(NamedTuple):
    seat: int
    opponent: str
    read: Read
    # A review is stale when the sum of these, over the seats that it depends on, has changed.
    stamp: int


def gather_seat_reads(connection: Connection) -> None:
    """Into `seat_reads`, for every hand."""
    connection.execute(_SEAT_READS.format(meetings=_ALL_MEETINGS))


def reads_by_hand(connection: Connection, ids: Sequence[int]) -> dict[int, tuple[SeatRead, ...]]:
    """From `seat_reads`. Hands with the same reads share them."""
    tables = connection.execute(
        """
        SELECT seats, list(text_id) FROM (
            SELECT text_id, list((seat, opponent, fit, set_reads, stamp) ORDER BY seat) AS seats
            FROM seat_reads WHERE text_id IN (SELECT unnest(?::BIGINT[])) GROUP BY text_id
        ) GROUP BY seats
        """,
        [ids],
    ).fetchall()
    fits = connection.execute(
        f"SELECT rowid, (style, hands, opponent <> '{THE_TABLE}') "
        "FROM stored_styles WHERE rowid IN (SELECT unnest(?::BIGINT[]))",
        [[*{seat[2] for seats, _ in tables for seat in seats} - {None}]],
    ).fetchall()
    reads = {at: Read(*read_style(style), *rest) for at, (style, *rest) in fits}

    @cache
    def seat_read(seat: int, opponent: str, fit: int, stamp: int, *set_reads: Any) -> SeatRead:
        return SeatRead(seat, opponent, reads.get(fit, Read())._replace(set_reads=set_reads), stamp)

    found: dict[int, tuple[SeatRead, ...]] = {}
    for seats, text_ids in tables:
        table = tuple(seat_read(*facts, stamp, *set_reads) for *facts, set_reads, stamp in seats)
        found |= dict.fromkeys(text_ids, table)
    return found


def reads_in_a_hand(database: Database, room: str, hand_no: str, hero: str) -> dict[str, Read]:
    """By opponent."""
    with database.reading() as connection:
        connection.execute(
            _SEAT_READS.format(meetings=_MEETINGS_IN_A_HAND),
            {"room": room, "hand_no": hand_no, "hero": hero},
        )
        ids = [at for (at,) in connection.execute("SELECT text_id FROM seat_reads").fetchall()]
        tables = reads_by_hand(connection, ids).values()
    return {seat.opponent: seat.read for table in tables for seat in table}


class ReadSet(NamedTuple):
    player: str
    room: str
    opponent: str
    reads: tuple[str, ...]


def set_read(
    database: Database, whose: Selection, opponent: str, typed: Sequence[str]
) -> list[ReadSet]:
    """In place of any earlier ones, for each of the player's screen names that has met them."""
    reads = set_reads_from(typed)
    with database.writing() as connection:
        select(connection, EVERYONE.of(whose)._replace(room=whose.room))
        met = connection.execute(
            "SELECT DISTINCT hero, room, player FROM selected_plays "
            "JOIN stored_results USING (room, hand_no) WHERE player <> hero ORDER BY ALL"
        ).fetchall()
        found = [row for row in met if row[2] == opponent]
        found = found or [row for row in met if row[2].casefold() == opponent.strip().casefold()]
        if not found:
            alike = get_close_matches(opponent, {name for _, _, name in met})
            advice = f"Did you mean {' or '.join(alike)}?" if alike else "See: standpat opponents"
            raise StandpatError(f"{whose.player} has not played against '{opponent}'. {advice}")
        if len(rooms := sorted({room for _, room, _ in found})) > 1:
            raise StandpatError(
                f"There is a {opponent} on each of {' and '.join(rooms)}. Choose with --room NAME."
            )
        for row in found:
            connection.execute(
                "DELETE FROM stored_set_reads WHERE (hero, room, opponent) = (?, ?, ?)", row
            )
            connection.execute(
                "INSERT INTO stored_set_reads SELECT ?, ?, ?, unnest(?::VARCHAR[])",
                [*row, [*reads]],
            )
    return [ReadSet(hero, room, name, reads) for hero, room, name in found]


def opponent_reads(database: Database, whose: Selection, game: str, most: int) -> dict[str, Read]:
    """The latest read of each of the player's opponents in that game, the best known first."""
    with database.reading() as connection:
        select(connection, EVERYONE.of(whose)._replace(game=game))
        rows = connection.execute(
            f"""
            SELECT opponent, style, hands, coalesce(set_reads, []) FROM stored_styles
            SEMI JOIN (SELECT DISTINCT {WHOSE} FROM selected_plays) USING ({WHOSE})
            LEFT JOIN (
                SELECT hero, room, opponent, list(read ORDER BY read) AS set_reads
                FROM stored_set_reads GROUP BY ALL
            ) USING (hero, room, opponent) WHERE opponent <> '{THE_TABLE}'
            QUALIFY row_number() OVER (PARTITION BY opponent ORDER BY hands_met DESC, room) = 1
            ORDER BY hands_met DESC, opponent LIMIT ?
            """,
            [most],
        ).fetchall()
    return {
        name: Read(*read_style(style), hands, True, tuple(told))
        for name, style, hands, told in rows
    }

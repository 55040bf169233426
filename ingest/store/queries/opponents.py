"""A player's opponents, from that player's own hands: their tendencies, and what they showed."""

import json
from typing import Any

from analysis.opponents.read import Share
from analysis.results.leaks import FieldSummary
from analysis.results.opponents import HANDS_FOR_OPPONENTS, Opponent, Showdown
from analysis.results.selection import Selection
from ingest.store.database import Connection, Database
from ingest.store.reviews.fits import IS_FITTED, THE_TABLE, WHOSE
from ingest.store.rows import records
from ingest.store.selection import selecting

# With fewer chances than this, a tendency would reflect the prior more than these opponents.
_FEWEST_CHANCES = 15
_MOST_SHOWDOWNS = 30
_LATEST_FITS = f"""(
    SELECT {WHOSE}, opponent, max(hands) AS read_hands, arg_max(shares, hands_met) AS shares
    FROM stored_styles GROUP BY ALL
)"""


def _shares(row: dict[str, Any]) -> dict[str, Share]:
    return {name: Share(*share) for name, share in json.loads(row.pop("shares") or "{}").items()}


def field_summaries(connection: Connection) -> list[FieldSummary]:
    """Returns the latest fitted tendencies of the selected hands' opponents as a group."""
    rows = records(
        connection,
        f"""
        SELECT game, currency, room, read_hands AS hands, shares FROM {_LATEST_FITS}
        SEMI JOIN (SELECT DISTINCT {WHOSE} FROM selected_plays WHERE {IS_FITTED}) USING ({WHOSE})
        WHERE opponent = '{THE_TABLE}' ORDER BY hands DESC, game, currency, room
        """,
    )
    return [
        FieldSummary(
            tendencies={
                n: s.share for n, s in _shares(row).items() if s.chances >= _FEWEST_CHANCES
            },
            **row,
        )
        for row in rows
    ]


def opponents(database: Database, selection: Selection) -> list[Opponent]:
    """Lists the opponents in the latest HANDS_FOR_OPPONENTS hands, most often met first."""
    # The opponents in an entered hand have no names.
    with selecting(database, selection._replace(with_entered=False)) as connection:
        connection.execute(
            f"CREATE TEMP TABLE latest AS SELECT {WHOSE}, hand_no, played_at, betting "
            f"FROM selected_plays ORDER BY played_at DESC LIMIT {HANDS_FOR_OPPONENTS}"
        )
        rows = records(
            connection,
            f"""
            WITH seen AS (
                SELECT {WHOSE}, player AS opponent, count(*) AS hands, max(played_at) AS last_seen,
                    avg(vpip::INTEGER) AS vpip, count(shown) AS shown
                FROM stored_results JOIN latest USING (room, hand_no)
                WHERE player <> hero GROUP BY ALL
            ), drew AS (
                SELECT {WHOSE}, player AS opponent,
                    avg(cards_drawn) FILTER (draw = 1) AS first_draw,
                    avg((cards_drawn = 0)::INTEGER) AS pat
                FROM stored_draws JOIN latest USING (room, hand_no) GROUP BY ALL
            ), told AS (
                SELECT hero, room, opponent, list(read ORDER BY read) AS set_reads
                FROM stored_set_reads GROUP BY ALL
            )
            SELECT * EXCLUDE (hero, read_hands, set_reads), hero AS player,
                coalesce(read_hands, 0) AS read_hands, coalesce(set_reads, []) AS set_reads
            FROM seen LEFT JOIN drew USING ({WHOSE}, opponent)
            LEFT JOIN (
                FROM {_LATEST_FITS} SEMI JOIN (FROM latest WHERE {IS_FITTED}) USING ({WHOSE})
            ) USING ({WHOSE}, opponent)
            LEFT JOIN told USING (hero, room, opponent)
            ORDER BY hands DESC, opponent, room, game, currency, hero
            """,
        )
    return [Opponent(tendencies=_shares(row), **row) for row in rows]


def showdowns_of(database: Database, selection: Selection, opponent: Opponent) -> list[Showdown]:
    """The latest hands in which they showed their cards."""
    whose = {name: getattr(opponent, name) for name in ("opponent", "game", "currency", "room")}
    with selecting(database, selection) as connection:
        rows = records(
            connection,
            f"""
            WITH shown AS (
                SELECT room, hand_no, hero, game, played_at, player, shown AS cards,
                    money(r.net) AS net
                FROM selected_plays JOIN stored_results r USING (room, hand_no)
                WHERE ({WHOSE}, player) = ($hero, $game, $currency, $room, $opponent)
                    AND shown IS NOT NULL
                ORDER BY played_at DESC LIMIT {_MOST_SHOWDOWNS}
            )
            SELECT room, hand_no, hero AS player, game, played_at, cards, net,
                coalesce(list(cards_drawn ORDER BY draw) FILTER (draw NOT NULL), []) AS draws
            FROM shown LEFT JOIN stored_draws USING (room, hand_no, player)
            GROUP BY ALL ORDER BY played_at DESC
            """,
            whose | {"hero": opponent.player},
        )
    return [Showdown(**row) for row in rows]

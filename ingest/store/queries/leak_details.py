"""Where and when a leak costs: by street and seat, over time, and in calls and draws."""

from typing import TYPE_CHECKING

import numpy as np

from analysis.poker.games import GAMES, SINGLE_DRAW
from analysis.results.costs import trend_periods
from analysis.results.leaks import (
    LeakDetails,
    StreetCost,
    TrendPeriod,
)
from analysis.results.selection import Selection
from ingest.store.database import Connection, Database
from ingest.store.rows import frame, records
from ingest.store.selection import selecting_rated

if TYPE_CHECKING:
    import polars as pl

_SINGLE_DRAW = [game.id for game in GAMES.values() if game.deal is SINGLE_DRAW]
_WITH_A_BOARD = [game.id for game in GAMES.values() if game.deal.board]
_MOST_CALLS = 600


def loss_trend(database: Database, selection: Selection, without: list[str]) -> list[TrendPeriod]:
    """Returns the trend of the total loss, leaving out the leaks in `without` (adjustments)."""
    with selecting_rated(database, selection) as connection:
        hands = _in_order(connection, "coalesce(lost, 0) - coalesce(charged, 0)", without)
    return trend_periods(hands["played_at"].to_numpy(), np.asarray(hands["cost"]))


def leak_details(database: Database, selection: Selection, leak: str) -> LeakDetails:
    with selecting_rated(database, selection, leak) as connection:
        costs = costs_in_order(connection, leak)
        places = records(
            connection,
            """
            SELECT street AS round, kind,
                list_contains($single, game) AND (street > 0 OR kind = 'draw') AS single_draw,
                list_contains($boards, game) AND street > 0 AS with_a_board,
                position AS seat, count_if(took) AS count,
                100 * sum(cost) / $hands AS cost_per_100
            FROM (FROM stored_charges WHERE leak = $leak AND (took OR cost <> 0))
            JOIN selected USING (text_id) JOIN stored_decisions USING (text_id, step)
            GROUP BY ALL ORDER BY ALL
            """,
            {
                "leak": leak,
                "hands": max(len(costs), 1),
                "single": _SINGLE_DRAW,
                "boards": _WITH_A_BOARD,
            },
        )
    trend = trend_periods(costs["played_at"].to_numpy(), np.asarray(costs["cost"]))
    return LeakDetails(places=[StreetCost(**place) for place in places], trend=trend)


def costs_in_order(connection: Connection, leak: str) -> "pl.DataFrame":
    """For each selected hand that is priced: `played_at`, and its `cost` under that leak."""
    return _in_order(connection, "coalesce(charged, 0)", [leak])


def _in_order(connection: Connection, cost: str, leaks: list[str]) -> "pl.DataFrame":
    """The SQL `cost` may use `charged`, which is the hand's cost under those leaks."""
    hands = frame(
        connection,
        f"""
        SELECT text_id, played_at, {cost} AS cost FROM selected LEFT JOIN (
            SELECT text_id, sum(cost) AS charged FROM stored_charges
            WHERE len($leaks::VARCHAR[]) > 0 AND leak IN $leaks::VARCHAR[] AND cost <> 0
            GROUP BY text_id
        ) USING (text_id) WHERE priced
        """,
        {"leaks": leaks},
    )
    return hands.sort("played_at", "text_id")


def calls_with_a_draw(database: Database, selection: Selection) -> "pl.DataFrame":
    """Returns the latest calls made after a draw with a hand that is still drawing.

    `needs` is the equity that the pot odds required, and `had` is the hand's equity.
    """
    with selecting_rated(database, selection) as connection:
        return frame(
            connection,
            f"""
            WITH calls AS (
                SELECT text_id, step, to_call / (d.pot + to_call) AS needs, equity AS had, verdict
                FROM stored_decisions d JOIN selected USING (text_id)
                WHERE action = 'call' AND street > 0 AND cards_needed > 0 AND equity IS NOT NULL
                ORDER BY played_at DESC, text_id, step LIMIT {_MOST_CALLS}
            )
            SELECT room, hand_no, hero, step, needs, had, verdict
            FROM calls JOIN stored_plays USING (text_id) ORDER BY played_at, step
            """,
        )


def draws_beside_the_baseline(database: Database, selection: Selection) -> "pl.DataFrame":
    """Counts `draws` by the cards that the player took (`drawn`) and the baseline's `usual`."""
    with selecting_rated(database, selection) as connection:
        return frame(
            connection,
            """
            SELECT cards_drawn AS drawn, usual_draw AS usual, count(*) AS draws
            FROM stored_decisions SEMI JOIN selected_plays USING (text_id)
            WHERE usual_draw IS NOT NULL GROUP BY ALL ORDER BY ALL
            """,
        )

"""Which mistakes to put before a student and in what order, and which leaks they have mended."""

from datetime import datetime

import polars as pl

from analysis.results.leaks import FEWEST_TIMES
from analysis.results.mending import mended_after
from ingest.store.database import Connection
from ingest.store.rows import frame
from ingest.store.selection import AT_FAULT

# A mistake by the coach's ruling always counts as sure.
IS_SURE = f"{AT_FAULT} AND (sure OR engine_verdict IS NOT NULL)"


def lapses(connection: Connection, whose: str = "NULL") -> pl.DataFrame:
    """Returns the selected hands in which a leak plainly showed, once for each `leak`.

    A costly play that is off the chart counts even if it is only `close`. Otherwise a new read that
    softens the verdict on an unchanged play would pass for a change of habit.

    `whose` is the SQL expression for the column `student`.
    """
    return frame(
        connection,
        f"""
        SELECT DISTINCT {whose} AS student, leak, game, text_id FROM (
            SELECT text_id, leak FROM stored_decisions WHERE {IS_SURE} AND leak NOT NULL
            UNION ALL SELECT text_id, charged.leak
            FROM stored_decisions JOIN stored_charges charged USING (text_id, step)
            WHERE verdict = 'close' AND off_chart AND took AND cost > 0
        ) JOIN selected_plays USING (text_id)
        """,
    )


def mended_among(hands: pl.DataFrame, faults: pl.DataFrame) -> dict[str, datetime]:
    """Returns when each mended leak was last a habit. `hands` must be in the order of play.

    Only the games in which the leak occurred count, so that changing games does not mend it.
    """
    mended = {}
    for (leak,), its in faults.group_by("leak"):
        if len(its) >= FEWEST_TIMES:
            played = hands.filter(pl.col("game").is_in(its["game"].unique().implode()))
            places = played["text_id"].is_in(its["text_id"].implode()).arg_true().to_list()
            if (last := mended_after(places, len(played))) is not None:
                mended[str(leak)] = played["played_at"][last]
    return mended


def mended_leaks(connection: Connection) -> dict[str, datetime]:
    """Returns when each mended leak was last a habit, among the selected hands."""
    if len(faults := lapses(connection)) < FEWEST_TIMES:
        return {}
    hands = frame(connection, "SELECT text_id, played_at, game FROM selected_plays")
    return mended_among(hands.sort("played_at", "text_id"), faults)


def gather_queue(connection: Connection) -> None:
    """Creates the table `queue` of the selected sure mistakes. The lowest `priority` is first.

    Mistakes are grouped by leak and round. Each group gets turns in proportion to its cost, by the
    Sainte-Laguë method. Within a group the more recent half comes first, and within each half the
    losses nearest the median. The coach's rulings come before all others, and mistakes from before
    a leak was mended are left out.

    Big bets and big blinds cannot be compared, so each cost is divided by the mean loss in its
    unit. Each unit therefore gets turns in proportion to its number of mistakes.
    """
    mended = mended_leaks(connection)
    connection.execute(
        f"""
        CREATE TEMP TABLE queue AS
        WITH sure AS (
            SELECT text_id, step, in_limit, street, kind, leak, engine_verdict IS NOT NULL AS ruled,
                avg(loss) OVER (PARTITION BY in_limit) AS mean,
                sum(loss) OVER alike AS cost, abs(loss - median(loss) OVER alike) AS apart,
                played_at + INTERVAL 1 DAY < median(played_at) OVER alike AS is_old
            FROM stored_decisions JOIN selected_plays USING (text_id)
            WHERE {IS_SURE} AND (
                ruled OR (played_at <= list_extract(
                    $until::TIMESTAMP[], list_position($leaks::VARCHAR[], leak)
                )) IS NOT true
            )
            WINDOW alike AS (PARTITION BY in_limit, leak, street, kind)
        )
        SELECT text_id, step, CASE WHEN ruled THEN 0 ELSE
            (2 * row_number() OVER in_turn - 1) / round(cost, 6) * round(mean, 6) END AS priority
        FROM sure WINDOW in_turn AS (
            PARTITION BY in_limit, leak, street, kind ORDER BY is_old, apart, text_id, step
        )
        """,
        {"leaks": [*mended], "until": [*mended.values()]},
    )

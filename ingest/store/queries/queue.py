"""Which mistakes to put before a student and in what order, and which leaks they have mended."""

from datetime import datetime

import polars as pl

from analysis.results.leaks import FEWEST_TIMES
from analysis.results.mending import mended_after
from ingest.store.database import Connection
from ingest.store.rows import frame
from ingest.store.selection import AT_FAULT

# A coach's ruling is sure. So is a fault of an older review, until it is reviewed again.
IS_SURE = f"{AT_FAULT} AND (sure IS NOT false OR engine_verdict IS NOT NULL)"


def sure_faults(connection: Connection, whose: str = "NULL") -> pl.DataFrame:
    """The selected hands that have one, for each `leak`. `whose` is what `student` holds."""
    return frame(
        connection,
        f"SELECT DISTINCT {whose} AS student, leak, game, text_id FROM stored_decisions "
        f"JOIN selected_plays USING (text_id) WHERE {IS_SURE} AND leak NOT NULL",
    )


def mended_among(hands: pl.DataFrame, faults: pl.DataFrame) -> dict[str, datetime]:
    """By leak, when it was last a habit. The `hands` are in the order of play.

    To have moved to another game is not to have mended it, so only its own games count.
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
    """Among the selected hands."""
    if len(faults := sure_faults(connection)) < FEWEST_TIMES:
        return {}
    hands = frame(connection, "SELECT text_id, played_at, game FROM selected_plays")
    return mended_among(hands.sort("played_at", "text_id"), faults)


def gather_queue(connection: Connection) -> None:
    """Into `queue`: the selected decisions that are sure faults, each with its `priority`.

    Each leak and round gets turns in proportion to its cost, as parties get seats by the
    Sainte-Laguë method. Within one, the later half comes first, and in each half the losses nearest
    to the median. Rulings lead, and a leak that has been mended since is left out.
    Costs are in mean losses of their own unit, so each unit's turns go by its number of faults.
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

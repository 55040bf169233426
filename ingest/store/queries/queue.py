"""Which mistakes to put before a student and in what order, and which leaks they have mended."""

from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from analysis.poker.games import GAMES
from analysis.results.leaks import FEWEST_TIMES
from analysis.results.mending import mended_after
from analysis.review.leaks import LEAKS
from ingest.store.database import Connection
from ingest.store.rows import Arrays, arrays, number_of, rows_at
from ingest.store.selection import AT_FAULT

# A mistake by the coach's ruling always counts as sure.
IS_SURE = f"{AT_FAULT} AND (sure OR engine_verdict IS NOT NULL)"
GAME_NUMBER = number_of("game", GAMES)


def lapses(connection: Connection) -> Arrays:
    """Returns the selected hands in which a leak plainly showed, once for each `leak`.

    A costly play that is off the chart counts even if it is only `close`. Otherwise a new read that
    softens the verdict on an unchanged play would pass for a change of habit.
    """
    query = f"""
        SELECT DISTINCT {number_of("leak", LEAKS)}, {GAME_NUMBER}, text_id
        FROM (
            SELECT text_id, leak FROM stored_decisions WHERE {IS_SURE} AND leak NOT NULL
            UNION ALL SELECT text_id, charged.leak
            FROM stored_decisions JOIN stored_charges charged USING (text_id, step)
            WHERE verdict = 'close' AND off_chart AND took AND cost > 0
        ) JOIN selected_plays USING (text_id)
    """
    return arrays(connection, query)


def order_of_play(hands: Arrays) -> NDArray[np.intp]:
    return np.lexsort((hands["text_id"], hands["played_at"]))


def mended_among(hands: Arrays, faults: Arrays) -> dict[str, datetime]:
    """Returns when each mended leak was last a habit. `faults` are rows of `lapses`.

    `hands` must be in the order of play. Only the games in which the leak occurred count, so that
    changing games does not mend it.
    """
    ids, games = hands["text_id"], hands["game"]
    # A fault that is not among the hands keeps the place -1.
    places = np.full(max(ids.max(initial=0), faults["text_id"].max(initial=0)) + 1, -1)
    places[ids] = np.arange(len(ids))
    mended = {}
    for number, leak in enumerate(LEAKS, start=1):
        its = faults["leak"] == number
        if its.sum() >= FEWEST_TIMES:
            chances = np.flatnonzero(np.isin(games, np.unique(faults["game"][its]), kind="sort"))
            shown = np.sort(places[faults["text_id"][its]])
            among_chances = np.searchsorted(chances, shown[shown >= 0]).tolist()
            if (last := mended_after(among_chances, len(chances))) is not None:
                mended[leak] = hands["played_at"][chances[last]].item()
    return mended


def mended_leaks(connection: Connection) -> dict[str, datetime]:
    """Returns when each mended leak was last a habit, among the selected hands."""
    faults = lapses(connection)
    if len(faults["leak"]) < FEWEST_TIMES:
        return {}
    hands = arrays(connection, f"SELECT text_id, played_at, {GAME_NUMBER} FROM selected_plays")
    return mended_among(rows_at(hands, order_of_play(hands)), faults)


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

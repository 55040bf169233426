"""Leaks that a student was asked to work on, and whether that worked."""

from datetime import date, datetime, time

import numpy as np
import polars as pl

from analysis.errors import StandpatError
from analysis.results.costs import compare
from analysis.results.practice import set_practice
from analysis.results.selection import Selection
from analysis.results.statistics import share_interval
from analysis.results.students import Frequency, Homework
from analysis.zones import as_stored, utc_now
from ingest.store.coaching.practice import spot_losses
from ingest.store.coaching.roster import must_be_listed
from ingest.store.database import Connection, Database
from ingest.store.queries.leaks import costs_in_order
from ingest.store.selection import select_one_unit


def assign(
    database: Database,
    student: str,
    leak: str,
    since: date,
    spots: int | None = None,
    zone: str = "UTC",
) -> None:
    """In place of any earlier homework on that leak. `spots` is how many to practise.

    Hands count from the start of the day `since` in `zone`, whoever looks later. Practice counts
    from then too, or from now if that day is still to come.
    """
    starts_at = as_stored(since, time.min, zone)
    with database.writing() as connection:
        must_be_listed(connection, student)
        connection.execute(
            "DELETE FROM stored_homework WHERE student = ? AND leak = ?", [student, leak]
        )
        connection.execute(
            "INSERT INTO stored_homework (student, leak, since, spots, starts_at, practice_from) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            [student, leak, since, spots or None, starts_at, min(starts_at, utc_now())],
        )


def cancel(database: Database, student: str, leak: str) -> None:
    gone = database.execute(
        "DELETE FROM stored_homework WHERE student = ? AND leak = ? RETURNING leak", [student, leak]
    )
    if not gone:
        raise StandpatError(f"{student} has no homework on {leak}. See: standpat homework")


def homework(database: Database, selection: Selection) -> list[Homework]:
    """Of the selection's student. Its dates are ignored, as they would cut off the hands before."""
    if not selection.is_student or not selection.player:
        return []
    with database.reading() as connection:
        assigned = connection.execute(
            "SELECT leak, since, spots, starts_at, practice_from FROM stored_homework "
            "WHERE student = ? ORDER BY since, leak",
            [selection.player],
        ).fetchall()
        return [_progress(connection, selection, *each) for each in assigned]


def _progress(
    connection: Connection,
    whose: Selection,
    leak: str,
    since: date,
    spots: int | None,
    start: datetime,
    practice_from: datetime,
) -> Homework:
    unit = select_one_unit(connection, whose.between(None, None), leak)
    hands = costs_in_order(connection, leak)
    is_after = pl.col("played_at") >= start
    before, after = (np.asarray(hands.filter(side)["cost"]) for side in (~is_after, is_after))
    rows = connection.execute(
        "SELECT played_at >= ?, count_if(took), count(*) FROM stored_charges "
        "JOIN selected_plays USING (text_id) WHERE leak = ? GROUP BY 1",
        [start, leak],
    ).fetchall()
    rates = {later: _how_often(count, chances) for later, count, chances in rows}
    practised = spot_losses(connection, whose, leak, practice_from)
    return Homework(
        **unit,
        student=str(whose.player),
        leak=leak,
        since=since,
        starts_at=start,
        cost=compare(before, after, unit["in_limit"]),
        rate_before=rates.get(False, Frequency()),
        rate_after=rates.get(True, Frequency()),
        practice=set_practice(spots, practised, unit["in_limit"]),
    )


def _how_often(count: int, chances: int) -> Frequency:
    low, high = share_interval(count / chances, chances)
    return Frequency(count=count, opportunities=chances, share=count / chances, low=low, high=high)

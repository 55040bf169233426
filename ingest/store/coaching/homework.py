"""Leaks and lessons that a student was asked to work on, and whether that worked."""

from datetime import date, datetime, time
from typing import TypeAlias

import numpy as np
import polars as pl

from analysis.errors import StandpatError
from analysis.report.lessons import title_of
from analysis.results.costs import compare
from analysis.results.habit_search import chances_in
from analysis.results.habits import Habit, read_habit
from analysis.results.practice import set_practice
from analysis.results.selection import Selection
from analysis.results.statistics import share_interval
from analysis.results.students import Frequency, Homework
from analysis.review.leaks import LEAKS
from analysis.zones import as_stored, utc_now
from ingest.store.coaching.practice import spot_losses
from ingest.store.coaching.roster import must_be_listed
from ingest.store.database import Connection, Database
from ingest.store.queries.leak_details import costs_in_order
from ingest.store.queries.lessons import chances_of, latest_decisions
from ingest.store.rows import frame
from ingest.store.selection import select_one_unit

_ON_A_TOPIC = "FROM stored_homework WHERE student = ? AND coalesce(lesson, leak) = ?"
# A lesson's homework is judged on this many of the latest hands.
_MOST_HANDS = 50_000


def assign(
    database: Database,
    student: str,
    topic: str,
    since: date,
    spots: int | None = None,
    zone: str = "UTC",
) -> None:
    """Assigns homework, replacing any on that leak or lesson. `spots` is how many to practise.

    Hands count from the start of the day `since` in `zone`, whoever looks later. Practice counts
    from then too, or from now if that day is still to come.
    """
    starts_at = as_stored(since, time.min, zone)
    leak, lesson = (topic, None) if topic in LEAKS else (read_habit(topic).leak, topic)
    with database.writing() as connection:
        must_be_listed(connection, student)
        connection.execute(f"DELETE {_ON_A_TOPIC}", [student, topic])
        connection.execute(
            "INSERT INTO stored_homework "
            "(student, leak, lesson, since, spots, starts_at, practice_from) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            [student, leak, lesson, since, spots or None, starts_at, min(starts_at, utc_now())],
        )


def cancel(database: Database, student: str, topic: str) -> None:
    if not database.execute(f"DELETE {_ON_A_TOPIC} RETURNING leak", [student, topic]):
        raise StandpatError(f"{student} has no homework on {topic}. See: standpat homework")


def homework(database: Database, selection: Selection) -> list[Homework]:
    """Returns the selected student's homework, with their progress.

    The selection's dates are ignored, since they could cut off the hands from before the homework.
    """
    if not selection.is_student or not selection.player:
        return []
    with database.reading() as connection:
        assigned = connection.execute(
            "SELECT leak, lesson, since, spots, starts_at, practice_from FROM stored_homework "
            "WHERE student = ? ORDER BY since, leak, lesson",
            [selection.player],
        ).fetchall()
        return [_progress(connection, selection, *each) for each in assigned]


def _progress(
    connection: Connection,
    whose: Selection,
    leak: str,
    lesson: str | None,
    since: date,
    spots: int | None,
    start: datetime,
    practice_from: datetime,
) -> Homework:
    unit = select_one_unit(connection, whose.between(None, None), leak)
    habit = read_habit(lesson) if lesson else None
    hands, rows = (
        _of_a_habit(connection, habit, start, unit["in_limit"])
        if habit
        else _of_a_leak(connection, leak, start)
    )
    is_after = pl.col("played_at") >= start
    before, after = (np.asarray(hands.filter(side)["cost"]) for side in (~is_after, is_after))
    rates = {later: _how_often(count, chances) for later, count, chances in rows}
    practised = spot_losses(connection, whose, leak, practice_from)
    return Homework(
        **unit,
        student=str(whose.player),
        leak=leak,
        lesson=lesson,
        title=habit and title_of(habit).removesuffix("."),
        since=since,
        starts_at=start,
        cost=compare(before, after, unit["in_limit"]),
        rate_before=rates.get(False, Frequency()),
        rate_after=rates.get(True, Frequency()),
        practice=set_practice(spots, practised, unit["in_limit"]),
    )


# A frame of each hand's `played_at` and `cost`, and rows of (whether after the start, times the
# play was made, opportunities).
_Record: TypeAlias = tuple[pl.DataFrame, list[tuple[bool, int, int]]]


def _of_a_leak(connection: Connection, leak: str, start: datetime) -> _Record:
    rows = connection.execute(
        "SELECT played_at >= ?, count_if(took), count(*) FROM stored_charges "
        "JOIN selected_plays USING (text_id) WHERE leak = ? GROUP BY 1",
        [start, leak],
    ).fetchall()
    return costs_in_order(connection, leak), rows


def _of_a_habit(connection: Connection, habit: Habit, start: datetime, in_limit: bool) -> _Record:
    _, decisions = latest_decisions(connection, _MOST_HANDS, habit.game)
    chances = chances_of(habit, chances_in(decisions, in_limit))
    costs = chances.filter("departed").group_by("text_id").agg(pl.sum("cost"))
    hands = frame(
        connection,
        "SELECT text_id, played_at FROM planned WHERE game = $game ORDER BY hand",
        {"game": habit.game},
    )
    rows = chances.group_by(pl.col("played_at") >= start).agg(pl.sum("departed"), pl.len()).rows()
    return hands.join(costs, "text_id", "left", maintain_order="left").fill_null(0.0), rows


def _how_often(count: int, chances: int) -> Frequency:
    low, high = share_interval(count / chances, chances)
    return Frequency(count=count, opportunities=chances, share=count / chances, low=low, high=high)

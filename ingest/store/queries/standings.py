"""The students, ranked by what their mistakes cost."""

import numpy as np
import polars as pl

from analysis.results.costs import Tally, compare, cost_leaks, cost_per_100
from analysis.results.leaks import (
    FEWEST_HANDS_TO_RANK,
)
from analysis.results.selection import Selection
from analysis.results.students import Standing
from ingest.store.coaching.roster import students
from ingest.store.database import Database
from ingest.store.queries.leaks import adjustments_among, marked_as_mended, select_charges
from ingest.store.queries.queue import GAME_NUMBER, lapses, mended_among
from ingest.store.rows import Arrays, frame
from ingest.store.selection import Scope, select_students, selected_ids


def standings(database: Database, filters: Selection) -> list[Standing]:
    """Ranks the students, with those who are rated in limit first.

    Within a unit the biggest loss comes first, and students with too few hands come last.
    """
    names = students(database)
    with database.reading() as connection:
        scopes = select_students(connection, filters, names)
        hands = frame(
            connection,
            f"SELECT student, text_id, {GAME_NUMBER}, played_at, coalesce(lost, 0) AS cost "
            "FROM selected WHERE priced",
        ).sort("played_at", "text_id")
        select_charges(connection, selected_ids(connection))
        charges = frame(
            connection,
            "SELECT student, leak, text_id, sum(cost) AS cost, "
            "count_if(took)::BIGINT AS times, sum(cost * took::INTEGER) AS of_the_play "
            "FROM charged JOIN selected_plays USING (text_id) "
            "GROUP BY student, leak, text_id",
        )
        faults = frame(connection, f"FROM {lapses('student')}")
    found = [
        _standing(
            student, scope, *(rows.filter(student=student) for rows in (hands, charges, faults))
        )
        for student, scope in scopes.items()
    ]
    return sorted(
        found,
        key=lambda s: (
            not s.hands,
            not s.in_limit,
            s.hands < FEWEST_HANDS_TO_RANK,
            -s.loss_per_100,
        ),
    )


def _numbers(rows: pl.DataFrame) -> Arrays:
    return {column.name: column.to_numpy() for column in rows.drop("student")}


def _standing(
    student: str, scope: Scope, hands: pl.DataFrame, charges: pl.DataFrame, faults: pl.DataFrame
) -> Standing:
    in_limit = scope["in_limit"]
    tallies = {
        str(leak): Tally(
            np.asarray(rows["cost"]),
            int(rows["times"].sum()),
            cost_of_the_play=float(rows["of_the_play"].sum()),
        )
        for (leak,), rows in charges.group_by("leak")
    }
    leaks = cost_leaks(tallies, len(hands), in_limit=in_limit)
    leaks = marked_as_mended(leaks, lambda: mended_among(_numbers(hands), _numbers(faults)))
    gains = charges.filter(pl.col("leak").is_in(adjustments_among(leaks))).group_by("text_id")
    gained = hands.join(gains.agg(gain=pl.sum("cost")), "text_id", "left", maintain_order="left")
    costs = np.asarray(gained["cost"] - gained["gain"].fill_null(0))
    loss = cost_per_100(costs[costs != 0], len(costs))
    earlier, later = np.array_split(costs, 2)
    change = compare(earlier, later, in_limit)
    return Standing(
        **scope,
        student=student,
        hands=len(costs),
        last_played=hands["played_at"][-1] if len(costs) else None,
        loss_per_100=loss.per_100,
        loss_low=loss.low,
        loss_high=loss.high,
        trend=change.direction,
        change_per_100=change.change.per_100,
        top_leak=next((leak.id for leak in leaks if leak.is_current), None),
        leaks=leaks,
    )

"""The students, ranked by what their mistakes cost."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from analysis.results.costs import compare, cost_leaks, cost_per_100
from analysis.results.leaks import FEWEST_HANDS_TO_RANK, adjustments_among
from analysis.results.selection import Selection
from analysis.results.students import Standing
from analysis.review.leaks import LEAKS
from ingest.store.coaching.roster import students
from ingest.store.database import Database
from ingest.store.queries.leaks import (
    fetch_charges,
    marked_as_mended,
    select_charges,
    tallies_of,
)
from ingest.store.queries.queue import GAME_NUMBER, lapses, mended_among, order_of_play
from ingest.store.rows import Arrays, arrays, rows_at
from ingest.store.selection import Scope, select_students, selected_ids


def standings(database: Database, filters: Selection) -> list[Standing]:
    """Ranks the students, with those who are rated in limit first.

    Within a unit the biggest loss comes first, and students with too few hands come last.
    """
    names = students(database)
    with database.reading() as connection:
        scopes = select_students(connection, filters, names)
        connection.execute("SET VARIABLE students = ?::VARCHAR[]", [names])
        whose = "list_position(getvariable('students'), student)::INTEGER"
        hands = arrays(
            connection,
            f"SELECT {whose} AS student, text_id, {GAME_NUMBER}, played_at, priced, "
            "coalesce(lost, 0) AS cost FROM selected",
        )
        select_charges(connection, selected_ids(connection))
        charges = fetch_charges(connection)
        faults = lapses(connection)
    owners = np.zeros(hands["text_id"].max(initial=0) + 1, np.int32)
    owners[hands["text_id"]] = hands["student"]
    order = order_of_play(hands)
    priced = rows_at(hands, order[hands["priced"][order]])
    each = [_by_student(rows, owners, len(names)) for rows in (priced, charges, faults)]
    found = [_standing(name, scopes[name], *own) for name, *own in zip(names, *each, strict=True)]
    return sorted(
        found,
        key=lambda s: (
            not s.hands,
            not s.in_limit,
            s.hands < FEWEST_HANDS_TO_RANK,
            -s.loss_per_100,
        ),
    )


def _by_student(rows: Arrays, owners: NDArray[np.int32], students: int) -> Iterator[Arrays]:
    """`owners` has each text id's student, counted from 1."""
    whose = owners.take(rows["text_id"])
    for student in range(1, students + 1):
        yield rows_at(rows, np.flatnonzero(whose == student))


def _standing(
    student: str, scope: Scope, hands: Arrays, charges: Arrays, faults: Arrays
) -> Standing:
    """`hands` are the priced ones, in the order of play."""
    in_limit, ids, costs = scope["in_limit"], hands["text_id"], hands["cost"]
    leaks = cost_leaks(tallies_of(charges), len(ids), in_limit=in_limit)
    leaks = marked_as_mended(leaks, partial(mended_among, hands, faults))
    if adjustments := adjustments_among(leaks):
        gains = np.isin(charges["leak"], [1 + [*LEAKS].index(leak) for leak in adjustments])
        by_hand = np.bincount(charges["text_id"][gains], charges["cost"][gains], ids.max() + 1)
        costs = costs - by_hand[ids]
    loss = cost_per_100(costs[costs != 0], len(costs))
    earlier, later = np.array_split(costs, 2)
    change = compare(earlier, later, in_limit)
    return Standing(
        **scope,
        student=student,
        hands=len(costs),
        last_played=hands["played_at"][-1].item() if len(costs) else None,
        loss_per_100=loss.per_100,
        loss_low=loss.low,
        loss_high=loss.high,
        trend=change.direction,
        change_per_100=change.change.per_100,
        top_leak=next((leak.id for leak in leaks if leak.is_current), None),
        leaks=leaks,
    )

"""What leaks cost: a player's report, one leak in depth, and the students' standings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import pairwise

import numpy as np
import polars as pl

from analysis.poker.games import GAMES, SINGLE_DRAW
from analysis.results.costs import Tally, compare, cost_leaks, cost_per_100, trend_periods
from analysis.results.leaks import (
    FEWEST_HANDS_TO_RANK,
    SMALL_SAMPLE_HANDS,
    CostlyHand,
    LeakCost,
    LeakDetails,
    LeakReport,
    OneLeak,
    StreetCost,
    TrendPeriod,
)
from analysis.results.selection import Selection
from analysis.results.students import Standing
from analysis.review.leaks import LEAKS
from ingest.store.coaching.roster import students
from ingest.store.database import Connection, Database
from ingest.store.queries.opponents import field_summaries
from ingest.store.queries.queue import IS_SURE, lapses, mended_among, mended_leaks
from ingest.store.rows import count_of, frame, records
from ingest.store.selection import Scope, rating, select_students, selected_ids, selecting_rated
from ingest.store.settings import is_simulated

WORST_HANDS = 3
_MOST_RULES, _FEWEST_FOR_A_RULE = 3, 3
_SINGLE_DRAW = [game.id for game in GAMES.values() if game.deal is SINGLE_DRAW]
_WITH_A_BOARD = [game.id for game in GAMES.values() if game.deal.board]


def leak_report(
    database: Database, selection: Selection, worst_hands: int = WORST_HANDS, *, brief: bool = False
) -> LeakReport:
    """Returns the leak report. A `brief` one has no `fields`, opportunities, patterns or rules."""
    with rating(database, selection) as (connection, scope):
        chosen = selected_ids(connection)
        [counts] = records(
            connection,
            f"""
            SELECT count(*) - $unpriced AS hands, $unpriced AS unjudged_hands,
                (SELECT count(*) FROM selected WHERE priced AND in_tournament) AS tournament_hands,
                (SELECT count(*) FROM selected_plays) - count(*) AS unreviewed_hands
            FROM stored_reviews WHERE {chosen}
            """,
            {"unpriced": scope["unjudged"].unpriced_hands},
        )
        _select_charges(connection, chosen)
        tallies = _tallies(connection) if brief else _full_tallies(connection)
        [labels] = records(
            connection,
            f"""
            WITH decided AS NOT MATERIALIZED (FROM stored_decisions WHERE {chosen})
            SELECT count(*) AS snows, count(*) FILTER (net > 0 AND NOT showdown) AS snows_worked,
                (SELECT count(*) FROM decided WHERE engine_verdict NOT NULL) AS overruled
            FROM stored_plays SEMI JOIN (FROM decided WHERE snow) USING (text_id)
            """,
        )
        [(excused,)] = connection.execute(
            "SELECT coalesce(sum(excused), 0) FROM chances WHERE excused NOT NULL"
        ).fetchall()
        fields = [] if brief else field_summaries(connection)
        worst = _costly_hands(connection, worst_hands) if worst_hands else []
        simulated = is_simulated(connection)
        by_leak: dict[str, list[CostlyHand]] = {}
        for leak, hand in worst:
            by_leak.setdefault(leak, []).append(hand)
        leaks = cost_leaks(tallies, counts["hands"], by_leak, scope["in_limit"])
        leaks = _marked(leaks, partial(mended_leaks, connection))
        lost = frame(connection, _lost_by_hand(chosen, _adjustments(leaks)))
    loss = cost_per_100(np.asarray(lost["lost"]), counts["hands"])
    return LeakReport(
        player=selection.player,
        game=selection.game,
        **scope,
        **counts,
        **labels,
        excused_per_100=100 * excused / max(counts["hands"], 1),
        simulated=simulated,
        small_sample=counts["hands"] < SMALL_SAMPLE_HANDS,
        loss_per_100=loss.per_100,
        loss_low=loss.low,
        loss_high=loss.high,
        fields=fields,
        leaks=leaks,
    )


def _marked(leaks: list[LeakCost], find: Callable[[], dict[str, datetime]]) -> list[LeakCost]:
    """Sets `mended_since` on each significant leak that `find` reports as mended."""
    mended = find() if any(leak.significant for leak in leaks) else {}
    return [
        replace(leak, mended_since=mended.get(leak.id)) if leak.significant else leak
        for leak in leaks
    ]


def _adjustments(leaks: Sequence[LeakCost]) -> list[str]:
    return [leak.id for leak in leaks if leak.adjustment]


def _lost_by_hand(chosen: str, adjustments: list[str]) -> str:
    if not adjustments:
        return f"SELECT lost FROM stored_reviews WHERE lost <> 0 AND {chosen}"
    return (
        "SELECT sum(cost ORDER BY step, leak) AS lost FROM charged "
        f"WHERE NOT list_contains({adjustments}, leak) GROUP BY text_id"
    )


def loss_trend(database: Database, selection: Selection, without: list[str]) -> list[TrendPeriod]:
    """Returns the trend of the total loss, leaving out the leaks in `without` (adjustments)."""
    with selecting_rated(database, selection) as connection:
        hands = frame(
            connection,
            """
            SELECT text_id, played_at, coalesce(lost, 0) - coalesce(gained, 0) AS cost
            FROM selected LEFT JOIN (
                SELECT text_id, sum(cost) AS gained FROM stored_charges
                WHERE list_contains($without::VARCHAR[], leak) AND len($without::VARCHAR[]) > 0
                GROUP BY text_id
            ) USING (text_id) WHERE priced
            """,
            {"without": without},
        ).sort("played_at", "text_id")
    return trend_periods(hands["played_at"].to_numpy(), np.asarray(hands["cost"]))


def one_leak(database: Database, selection: Selection, leak: str) -> OneLeak:
    """Returns one leak's figures as `leak_report` gives them, but much more quickly."""
    with rating(database, selection, leak) as (connection, scope):
        hands = count_of(connection, "selected WHERE priced")
        _select_charges(connection, selected_ids(connection), leak)
        costs = cost_leaks(_full_tallies(connection), hands, in_limit=scope["in_limit"])
        costs = _marked(costs, partial(mended_leaks, connection))
    return OneLeak(**scope, hands=hands, cost=next(cost for cost in costs if cost.id == leak))


def _select_charges(connection: Connection, chosen: str, leak: str | None = None) -> None:
    """Creates the views `chances` and `charged` for the hands that pass the SQL test `chosen`.

    `chances` has every opportunity for a leak. `charged` omits those passed up at no cost.
    """
    connection.execute("SET VARIABLE chosen_leak = ?", [leak])
    of_leak = "leak = getvariable('chosen_leak')" if leak else "true"
    connection.execute(
        f"""
        CREATE TEMP VIEW chances AS FROM stored_charges WHERE {chosen} AND {of_leak};
        CREATE TEMP VIEW charged AS FROM chances WHERE took OR cost <> 0 OR excused IS NOT NULL
        """
    )


def _tallies(connection: Connection) -> dict[str, Tally]:
    """Each leak's costs by hand, and how often it was seen."""
    charges = frame(
        connection,
        f"SELECT coalesce(list_position({[*LEAKS]}, leak), 0)::UTINYINT AS leak, "
        "text_id, took, cost FROM charged",
    )
    leaks, hands, took, costs = (column.to_numpy() for column in charges)
    # Charges are stored nearly in order, so sorting them is far quicker than a GROUP BY.
    order = np.lexsort((hands, leaks))
    edges = np.searchsorted(leaks[order], np.arange(len(LEAKS) + 1, dtype=np.uint8), "right")
    tallies = {}
    for leak, (start, end) in zip(LEAKS, pairwise(edges), strict=True):
        its = order[start:end]
        firsts = np.flatnonzero(np.diff(hands[its], prepend=-1))
        tallies[leak] = Tally(
            np.add.reduceat(costs[its], firsts),
            int(took[its].sum()),
            cost_of_the_play=float(costs[its] @ took[its]),
        )
    return tallies


def _full_tallies(connection: Connection) -> dict[str, Tally]:
    chances = dict(connection.execute("SELECT leak, count(*) FROM chances GROUP BY 1").fetchall())
    patterns = connection.execute(
        "SELECT leak, pattern, count(*), sum(cost) FROM charged WHERE pattern NOT NULL GROUP BY ALL"
    ).fetchall()
    rules = connection.execute(
        f"""
        SELECT leak, rule, game, count(*) AS times, sum(cost) AS cost
        FROM (FROM charged WHERE rule NOT NULL) JOIN stored_plays USING (text_id)
        GROUP BY ALL HAVING times >= {_FEWEST_FOR_A_RULE} AND sum(cost) > 0
        ORDER BY round(sum(cost), 6) DESC, rule, game
        """
    ).fetchall()
    return {
        leak: tally._replace(
            opportunities=chances.get(leak, 0),
            patterns=[pattern[1:] for pattern in patterns if pattern[0] == leak],
            rules=[rule[1:] for rule in rules if rule[0] == leak][:_MOST_RULES],
        )
        for leak, tally in _tallies(connection).items()
    }


def costly_hands(
    database: Database, selection: Selection, leak: str, most: int
) -> list[CostlyHand]:
    """Returns the hands in which a sure mistake of that leak cost the most."""
    with selecting_rated(database, selection, leak) as connection:
        _select_charges(connection, selected_ids(connection), leak)
        return [hand for _, hand in _costly_hands(connection, most)]


def _costly_hands(connection: Connection, most: int) -> Sequence[tuple[str, CostlyHand]]:
    connection.execute(
        f"""
        CREATE TEMP TABLE costly AS
        SELECT leak, unnest(max_by(hand, hand.cost, $most), recursive := true)
        FROM (
            SELECT leak, {{text_id: text_id, cost: sum(cost), step: arg_max(step, cost)}} AS hand
            FROM (FROM chances WHERE took)
            -- Any other charge counts in the total, but may be noise, and so teaches nothing.
            SEMI JOIN (FROM stored_decisions WHERE {IS_SURE}) USING (text_id, step)
            GROUP BY leak, text_id HAVING sum(cost) > 0
        ) GROUP BY leak
        """,
        {"most": most},
    )
    rows = records(
        connection,
        """
        SELECT costly.leak, room, hand_no, hero AS player, game, played_at, in_limit, cost, step,
            street AS round, kind, cards, action, best_action, verdict, explanation, faced,
            their_draw, position AS seat
        FROM costly JOIN stored_plays USING (text_id) JOIN stored_decisions USING (text_id, step)
        JOIN (SELECT text_id, position FROM stored_reviews) USING (text_id)
        ORDER BY cost DESC, hand_no
        """,
    )
    return [(row.pop("leak"), CostlyHand(**row)) for row in rows]


_MOST_CALLS = 600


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


def costs_in_order(connection: Connection, leak: str) -> pl.DataFrame:
    """For each selected hand that is priced: `played_at`, and its `cost` under that leak."""
    hands = frame(
        connection,
        """
        SELECT text_id, played_at, coalesce(cost, 0) AS cost FROM selected LEFT JOIN (
            SELECT text_id, sum(cost) AS cost FROM stored_charges
            WHERE leak = $leak AND cost <> 0 GROUP BY text_id
        ) USING (text_id) WHERE priced
        """,
        {"leak": leak},
    )
    return hands.sort("played_at", "text_id")


def calls_with_a_draw(database: Database, selection: Selection) -> pl.DataFrame:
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


def draws_beside_the_baseline(database: Database, selection: Selection) -> pl.DataFrame:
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


def standings(database: Database, filters: Selection) -> list[Standing]:
    """Ranks the students, with those who are rated in limit first.

    Within a unit the biggest loss comes first, and students with too few hands come last.
    """
    names = students(database)
    with database.reading() as connection:
        scopes = select_students(connection, filters, names)
        hands = frame(
            connection,
            "SELECT student, text_id, game, played_at, coalesce(lost, 0) AS cost "
            "FROM selected WHERE priced",
        ).sort("played_at", "text_id")
        _select_charges(connection, selected_ids(connection))
        charges = frame(
            connection,
            "SELECT student, leak, text_id, sum(cost) AS cost, "
            "count_if(took)::BIGINT AS times, sum(cost * took::INTEGER) AS of_the_play "
            "FROM charged JOIN selected_plays USING (text_id) "
            "GROUP BY student, leak, text_id",
        )
        faults = lapses(connection, "student")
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
    leaks = _marked(leaks, partial(mended_among, hands, faults))
    gains = charges.filter(pl.col("leak").is_in(_adjustments(leaks))).group_by("text_id")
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

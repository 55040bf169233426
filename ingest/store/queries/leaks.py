"""What leaks cost: a player's report, and one leak's figures and worst hands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

import numpy as np

from analysis.results.costs import Tally, cost_leaks, cost_per_100
from analysis.results.leaks import (
    SMALL_SAMPLE_HANDS,
    CostlyHand,
    LeakCost,
    LeakReport,
    OneLeak,
    adjustments_among,
)
from analysis.results.selection import Selection
from analysis.review.leaks import LEAKS
from ingest.store.database import Connection, Database
from ingest.store.queries.opponents import field_summaries
from ingest.store.queries.queue import IS_SURE, mended_leaks
from ingest.store.rows import Arrays, arrays, count_of, number_of, records
from ingest.store.selection import (
    IS_PRICED,
    rating,
    selected_ids,
    selecting_rated,
)
from ingest.store.settings import is_simulated

WORST_HANDS = 3
_MOST_RULES, _FEWEST_FOR_A_RULE = 3, 3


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
        select_charges(connection, chosen)
        tallies = tallies_of(fetch_charges(connection)) if brief else _full_tallies(connection)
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
        leaks = marked_as_mended(leaks, partial(mended_leaks, connection))
        lost = arrays(connection, _lost_by_hand(chosen, adjustments_among(leaks)))
    loss = cost_per_100(lost["lost"], counts["hands"])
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


def marked_as_mended(
    leaks: list[LeakCost], find: Callable[[], dict[str, datetime]]
) -> list[LeakCost]:
    """Sets `mended_since` on each significant leak that `find` reports as mended."""
    mended = find() if any(leak.significant for leak in leaks) else {}
    return [
        replace(leak, mended_since=mended.get(leak.id)) if leak.significant else leak
        for leak in leaks
    ]


def _lost_by_hand(chosen: str, adjustments: list[str]) -> str:
    if not adjustments:
        return f"SELECT lost FROM stored_reviews WHERE lost <> 0 AND {chosen}"
    return (
        "SELECT sum(cost ORDER BY step, leak) AS lost FROM charged "
        f"WHERE NOT list_contains({adjustments}, leak) GROUP BY text_id"
    )


def one_leak(database: Database, selection: Selection, leak: str) -> OneLeak:
    """Returns one leak's figures as `leak_report` gives them, but much more quickly."""
    with rating(database, selection, leak) as (connection, scope):
        chosen = selected_ids(connection)
        hands = count_of(connection, f"stored_reviews WHERE {IS_PRICED} AND {chosen}")
        select_charges(connection, chosen, leak)
        costs = cost_leaks(_full_tallies(connection), hands, in_limit=scope["in_limit"])
        costs = marked_as_mended(costs, partial(mended_leaks, connection))
    return OneLeak(**scope, hands=hands, cost=next(cost for cost in costs if cost.id == leak))


def select_charges(connection: Connection, chosen: str, leak: str | None = None) -> None:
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


def fetch_charges(connection: Connection) -> Arrays:
    """Returns the rows of the view `charged`."""
    return arrays(
        connection, f"SELECT {number_of('leak', LEAKS)}, text_id, took, cost FROM charged"
    )


def tallies_of(charges: Arrays) -> dict[str, Tally]:
    """Each leak's costs by hand, and how often it was seen."""
    leaks, hands, took, costs = charges.values()
    tallies = {}
    for number, leak in enumerate(LEAKS, start=1):
        its = np.flatnonzero(leaks == number)
        # Charges are stored nearly in order, so sorting them is far quicker than a GROUP BY.
        its_hands = hands.take(its)
        if (its_hands[1:] < its_hands[:-1]).any():
            its = its.take(its_hands.argsort(kind="stable"))
            its_hands = hands.take(its)
        its_costs, was_made = costs.take(its), took.take(its)
        tallies[leak] = Tally(
            np.add.reduceat(its_costs, np.flatnonzero(np.diff(its_hands, prepend=-1) > 0)),
            int(np.count_nonzero(was_made)),
            cost_of_the_play=float((its_costs * was_made).sum()),
        )
    return tallies


def _full_tallies(connection: Connection) -> dict[str, Tally]:
    chances = dict(connection.execute("SELECT leak, count(*) FROM chances GROUP BY 1").fetchall())
    patterns = connection.execute(
        "SELECT leak, pattern, count(*), sum(cost) FROM chances WHERE pattern NOT NULL GROUP BY ALL"
    ).fetchall()
    rules = connection.execute(
        f"""
        SELECT leak, rule, game, count(*) AS times, sum(cost) AS cost
        FROM (FROM chances WHERE rule NOT NULL) JOIN stored_plays USING (text_id)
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
        for leak, tally in tallies_of(fetch_charges(connection)).items()
    }


def costly_hands(
    database: Database, selection: Selection, leak: str, most: int
) -> list[CostlyHand]:
    """Returns the hands in which a sure mistake of that leak cost the most."""
    with selecting_rated(database, selection, leak) as connection:
        select_charges(connection, selected_ids(connection), leak)
        return [hand for _, hand in _costly_hands(connection, most)]


def _costly_hands(connection: Connection, most: int) -> Sequence[tuple[str, CostlyHand]]:
    connection.execute(
        f"""
        CREATE TEMP TABLE costly AS
        SELECT leak,
            unnest(max_by(hand, (round(hand.cost, 9), hand.text_id), $most), recursive := true)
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

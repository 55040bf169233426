"""A player's plan: the habits in their latest hands, as lessons."""

from collections.abc import Sequence
from math import sqrt

import polars as pl

from analysis.errors import StandpatError
from analysis.margins import Z95
from analysis.report.lessons import title_of
from analysis.report.rules import rule_for
from analysis.results.habit_search import chances_in, find_habits, in_its_spot, in_their_spots
from analysis.results.habits import Habit
from analysis.results.lessons import PLANNED_FROM, Lesson, MendedHabit, Plan
from analysis.results.mending import mended_after
from analysis.results.selection import Selection
from ingest.store.database import Connection, Database
from ingest.store.queries.listing import listed_decisions
from ingest.store.rows import count_of, frame
from ingest.store.selection import AT_FAULT, IS_PRICED, ids_in, rating, selected_ids
from ingest.store.settings import is_simulated

# When lessons are ranked, a hand's weight halves with every this many later hands.
_HALF_LIFE = 500
_MOST, _EXAMPLES, _AMONG_THE_LATEST = 6, 3, 30

# SQL that turns an action's name into a number: 0 for a fold or a smaller draw than usual, 1 for a
# check, a call or the usual draw, and 2 for a bet, a raise or a larger draw.
_PLAY = """CASE split_part({0}, ' ', 1)
    WHEN 'fold' THEN 0 WHEN 'check' THEN 1 WHEN 'call' THEN 1 WHEN 'bet' THEN 2 WHEN 'raise' THEN 2
    WHEN 'pat' THEN 1 - sign(usual_draw)
    WHEN 'draw' THEN 1 + sign(substr({0}, 6, 1)::TINYINT - usual_draw) END"""
# A coach's ruling of "good" takes a decision out of every habit.
_DECISIONS = f"""
SELECT text_id, step, hand, played_at, game, betting, street, kind, holding, faced,
    position AS seat, their_draw, cards, cards_needed > 0 AS needs_to_improve, usual_move,
    usual_draw, coalesce(usual_draw > 0, to_call > 0) AS may_go_below,
    coalesce({_PLAY.format("usual_move")}, 1) AS usual, {_PLAY.format("action")} AS played,
    {_PLAY.format("best_action")} AS best,
    share_below::DOUBLE AS share_below, share_above::DOUBLE AS share_above,
    CASE WHEN {AT_FAULT} THEN leak WHEN off_chart AND kind = 'bet' THEN 'bet-sizing' END AS fault,
    sure, coalesce(cost, 0) AS cost
FROM stored_decisions JOIN planned USING (text_id) LEFT JOIN (
    SELECT text_id, step, sum(cost ORDER BY leak) AS cost
    FROM stored_charges SEMI JOIN planned USING (text_id) WHERE took GROUP BY ALL
) USING (text_id, step)
WHERE share_below NOT NULL AND (engine_verdict IS NULL OR verdict <> 'good')
    AND ($game IS NULL OR game = $game)
ORDER BY hand, step
"""


def latest_decisions(
    connection: Connection, hands: int, game: str | None = None
) -> tuple[int, pl.DataFrame]:
    """Takes the latest `hands` priced hands, and returns their number and their decisions.

    The hands are left in the temporary table `planned`, numbered by `hand` from 0.
    """
    is_priced = ids_in(connection, f"stored_reviews WHERE {IS_PRICED}")
    connection.execute(
        f"""
        CREATE OR REPLACE TEMP TABLE planned AS
        SELECT *, row_number() OVER (ORDER BY played_at, text_id) - 1 AS hand FROM (
            SELECT text_id, played_at, game, betting FROM selected_plays WHERE {is_priced}
            ORDER BY played_at DESC, text_id DESC LIMIT ?
        ) JOIN (SELECT text_id, position FROM stored_reviews) USING (text_id)
        """,
        [hands],
    )
    decisions = frame(connection, _DECISIONS, {"game": game})
    return count_of(connection, "planned"), in_their_spots(decisions)


def chances_of(habit: Habit, chances: pl.DataFrame) -> pl.DataFrame:
    return chances.filter(in_its_spot(habit), leak=habit.leak)


def plan(database: Database, selection: Selection, chosen: Sequence[Habit] = ()) -> Plan:
    """Returns the player's lessons, ranked by recent cost.

    If habits are `chosen`, the lessons are exactly those, in that order, however weak the evidence.
    """
    with rating(database, selection) as (connection, scope):
        hands, decisions = latest_decisions(connection, PLANNED_FROM)
        chances, ranked, mended = chances_in(decisions, scope["in_limit"]), [], []
        found = [(habit, chances_of(habit, chances)) for habit in chosen]
        for habit, its in found or find_habits(chances):
            departures = its.filter("departed")
            if not len(departures):
                raise StandpatError(
                    f"{selection.player} never shows the lesson '{habit.id}' in these hands. For "
                    "theirs, run: standpat plan"
                )
            last = mended_after(its["departed"].arg_true().to_list(), len(its))
            if last is not None and not chosen:
                seen = its["played_at"][last]
                mended.append(MendedHabit(id=habit.id, title=title_of(habit), last_seen=seen))
                continue
            lesson = _lesson(connection, habit, decisions, its, hands, scope["in_limit"])
            # A habit that wins against these opponents is an adjustment, and needs no lesson. Open
            # limping is the exception: its value assumes that opponents read it as weakness, which
            # cannot last.
            if chosen or habit.is_open_limping or lesson.cost_per_100 + lesson.cost_error >= 0:
                lately = departures["cost"] @ (0.5 ** ((hands - departures["hand"]) / _HALF_LIFE))
                ranked.append((0.0 if chosen else -float(lately or 0), lesson))
        return Plan(
            **scope,
            player=selection.player,
            game=selection.game,
            hands=hands,
            unreviewed_hands=count_of(connection, "selected_plays")
            - count_of(connection, f"stored_reviews WHERE {selected_ids(connection)}"),
            simulated=is_simulated(connection),
            lessons=[lesson for _, lesson in sorted(ranked, key=lambda each: each[0])][
                : len(chosen) or _MOST
            ],
            mended=mended,
        )


def _lesson(
    connection: Connection,
    habit: Habit,
    decisions: pl.DataFrame,
    chances: pl.DataFrame,
    hands: int,
    in_limit: bool,
) -> Lesson:
    departures = chances.filter("departed")
    costs = departures.group_by("hand", maintain_order=True).agg(pl.sum("cost"))["cost"].to_numpy()
    agrees = pl.col("best") == pl.col("usual")
    examples = (
        # Where a third play was best, the hand would teach something else.
        departures.filter(agrees | (pl.col("best") == pl.col("played")))
        .tail(_AMONG_THE_LATEST)
        .sort(
            agrees, "sure", pl.col("fault").eq_missing(habit.leak), "cost", "hand", descending=True
        )
        .unique("text_id", keep="first", maintain_order=True)
        .head(_EXAMPLES)
    )
    return Lesson(
        in_limit=in_limit,
        id=habit.id,
        title=title_of(habit),
        leak=habit.leak,
        game=habit.game,
        betting=departures["betting"][-1],
        count=len(departures),
        opportunities=len(chances),
        baseline_share=float(chances["share"].to_numpy().mean()),
        cost_per_100=100 * float(costs.sum()) / hands,
        cost_error=100 * Z95 * sqrt(max(costs @ costs - costs.sum() ** 2 / hands, 0)) / hands,
        rule=rule_for(habit, decisions, departures),
        hands=listed_decisions(connection, dict(examples.select("text_id", "step").iter_rows())),
    )

"""The drill: which of a player's mistakes to ask next, and the answers given."""

from datetime import datetime

from analysis.results.drill import LEARNED_AFTER, WAITS, Drill
from analysis.results.hands import Subject
from analysis.results.selection import Selection
from analysis.results.students import DrillAnswer
from ingest.store.database import Database
from ingest.store.queries.queue import gather_queue
from ingest.store.rows import records
from ingest.store.selection import AT_FAULT, select_real_money, selecting

_QUESTIONS = f"""
CREATE TEMP TABLE drill_questions AS
WITH marked AS (
    SELECT *, max(answered_at) FILTER (NOT correct)
        OVER (PARTITION BY room, hand_no, hero, turn) AS missed_at
    FROM stored_answers
), answered AS (
    SELECT text_id, turn, count(*) AS answers, count_if(correct) AS right_answers,
        count_if(answered_at > missed_at OR missed_at IS NULL)::INTEGER AS streak,
        max(answered_at) + $waits[least(streak + 1, len($waits))] AS due_at
    FROM marked JOIN stored_plays USING (room, hand_no, hero) GROUP BY text_id, turn
)
SELECT text_id, turn, answers, right_answers, streak, due_at,
    priority
FROM stored_decisions SEMI JOIN selected_plays USING (text_id)
LEFT JOIN answered USING (text_id, turn) LEFT JOIN queue USING (text_id, step)
-- A question that was once asked stays, for as long as it is a fault.
WHERE {AT_FAULT} AND (priority NOT NULL OR answers NOT NULL) AND (
    $leak IS NULL OR leak = $leak
    -- The engine names no leak for a play that only the coach faults, but has charged it to some.
    OR leak IS NULL AND (text_id, step) IN (
        SELECT text_id, step FROM stored_charges WHERE took AND leak = $leak
    )
)
"""


def drill(database: Database, selection: Selection, leak: str | None, now: datetime) -> Drill:
    """Returns the drill's counts and its next question: a due one, or else the next new one."""
    with database.reading() as connection:
        select_real_money(connection, selection._replace(with_entered=True))
        gather_queue(connection)
        connection.execute(_QUESTIONS, {"waits": [*WAITS], "leak": leak})
        [counts] = records(
            connection,
            f"""
            SELECT count(*) - count(due_at) AS new, count(*) FILTER (due_at <= $now) AS due,
                count(*) FILTER (due_at > $now) AS waiting,
                count(*) FILTER (streak >= {LEARNED_AFTER}) AS learned,
                min(due_at) FILTER (due_at > $now) AS next_due,
                coalesce(sum(answers), 0) AS answers, coalesce(sum(right_answers), 0) AS correct
            FROM drill_questions
            """,
            {"now": now},
        )
        first = connection.execute(
            """
            SELECT room, hand_no, hero, turn FROM stored_plays JOIN (
                FROM drill_questions WHERE due_at IS NULL OR due_at <= ?
                ORDER BY due_at NULLS LAST, priority, text_id, turn LIMIT 1
            ) USING (text_id)
            """,
            [now],
        ).fetchall()
    return Drill(question=Subject(*first[0]) if first else None, **counts)


def latest_answers(database: Database, whose: Selection, most: int) -> list[DrillAnswer]:
    with selecting(database, whose, every_hand=True) as connection:
        rows = records(
            connection,
            """
            SELECT room, hand_no, hero AS player, game, played_at, step, cards, best_action,
                answered_at, answer, correct
            FROM stored_answers JOIN selected_plays USING (room, hand_no, hero)
            JOIN stored_decisions USING (text_id, turn) ORDER BY answered_at DESC LIMIT $most
            """,
            {"most": most},
        )
    return [DrillAnswer(**row) for row in rows]


def save_answer(
    database: Database, question: Subject, answer: str, *, correct: bool, now: datetime
) -> None:
    database.execute(
        "INSERT INTO stored_answers (room, hand_no, hero, turn, answered_at, answer, correct) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        [*question, now, answer, correct],
    )

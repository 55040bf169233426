"""A student's questions on decisions, and the coach's replies. Like notes, they outlive reviews."""

from collections.abc import Sequence
from datetime import datetime

from analysis.errors import StandpatError
from analysis.results.hands import Subject
from analysis.results.selection import EVERYONE, Selection
from analysis.results.students import LONGEST_QUESTION, Question
from analysis.zones import utc_now
from ingest.store.database import Database
from ingest.store.rows import count_of, records
from ingest.store.selection import selecting

_MOST_OPEN = 50
_THAT_ONE = "(room, hand_no, hero, turn, asked_at) = (?, ?, ?, ?, ?)"


def _checked(text: str, what: str) -> str:
    if not (text := text.strip()):
        raise StandpatError(f"Type the {what} first.")
    if len(text) > LONGEST_QUESTION:
        raise StandpatError(f"A {what} has at most {LONGEST_QUESTION:,} characters. Shorten it.")
    return text


def ask(database: Database, student: str, subject: Subject, question: str) -> None:
    """Stores a question, unless the same one already awaits a reply."""
    text = _checked(question, "question")
    with database.writing() as connection:
        theirs = "stored_questions WHERE student = ? AND reply IS NULL"
        same = f"{theirs} AND (room, hand_no, hero, turn, question) = (?, ?, ?, ?, ?)"
        if count_of(connection, same, [student, *subject, text]):
            return
        if count_of(connection, theirs, [student]) >= _MOST_OPEN:
            raise StandpatError(
                f"{_MOST_OPEN} of your questions await a reply. Ask this one when some have come."
            )
        connection.execute(
            "INSERT INTO stored_questions (room, hand_no, hero, turn, question, asked_at, student) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            [*subject, text, utc_now(), student],
        )


def reply(database: Database, subject: Subject, asked_at: datetime, text: str) -> None:
    """Stores a reply in place of any earlier one. It counts as new only if its text changed."""
    words = _checked(text, "reply")
    with database.writing() as connection:
        if not count_of(connection, f"stored_questions WHERE {_THAT_ONE}", [*subject, asked_at]):
            raise StandpatError("That question has been deleted, so the reply was not saved.")
        connection.execute(
            "UPDATE stored_questions SET reply = ?, replied_at = ?, seen_at = NULL "
            f"WHERE {_THAT_ONE} AND reply IS DISTINCT FROM ?",
            [words, utc_now(), *subject, asked_at, words],
        )


def mark_seen(database: Database, student: str, shown: Sequence[Question]) -> None:
    """Marks the shown replies as seen. One that was changed after it was shown stays unseen."""
    with database.writing() as connection:
        for each in shown:
            connection.execute(
                f"UPDATE stored_questions SET seen_at = ? WHERE {_THAT_ONE} "
                "AND student = ? AND replied_at = ? AND seen_at IS NULL",
                [utc_now(), *each.subject, each.asked_at, student, each.replied_at],
            )


def questions(database: Database, whose: Selection = EVERYONE) -> list[Question]:
    """Lists the questions: unanswered ones first, and in each group the latest first."""
    with selecting(database, EVERYONE.of(whose), every_hand=True) as connection:
        rows = records(
            connection,
            """
            SELECT q.* RENAME (hero AS player), p.game, p.played_at, d.step, d.cards, d.action
            FROM stored_questions q JOIN selected_plays p USING (room, hand_no, hero)
            LEFT JOIN stored_decisions d USING (text_id, turn)
            ORDER BY reply IS NOT NULL, coalesce(replied_at, asked_at) DESC
            """,
        )
    return [Question(**row) for row in rows]

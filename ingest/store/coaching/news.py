"""What the students have done since a coach's last visit to the roster."""

from datetime import datetime, timedelta

from analysis.results.students import News, Visit
from ingest.store.database import Database
from ingest.store.rows import records

# Page views closer together than this are one visit, so that a reload does not clear the news.
_BETWEEN_VISITS = timedelta(hours=1)

# A visit is recorded at most this often, since each write makes the roster be worked out again.
_NOTED_EVERY = timedelta(minutes=1)


def note_visit(database: Database, address: str, now: datetime) -> Visit:
    """Returns the end of the visit before this one."""
    last, theirs = Visit(), "stored_visits WHERE address = ?"
    for seen_at, seen_text_id, *since in database.rows(
        f"SELECT seen_at, seen_text_id, since, since_text_id FROM {theirs}", [address]
    ):
        last = Visit(seen_at, seen_text_id) if now - seen_at > _BETWEEN_VISITS else Visit(*since)
        if now - seen_at < _NOTED_EVERY:
            return last
    with database.writing() as connection:
        connection.execute(f"DELETE FROM {theirs}", [address])
        connection.execute(
            "INSERT INTO stored_visits SELECT ?, ?, last_text_id, ?, ? FROM standpat_format",
            [address, now, *last],
        )
    return last


def news(database: Database, since: Visit) -> list[News]:
    """Returns the counts of new activity for each student who has any."""
    with database.reading() as connection:
        rows = records(
            connection,
            """
            WITH events AS (
                SELECT student, 'hand' AS kind FROM stored_plays JOIN stored_screen_names
                USING (room, hero) WHERE text_id > $text_id
                UNION ALL SELECT student, 'question' FROM stored_questions WHERE asked_at > $since
                UNION ALL SELECT s.student, 'refusal' FROM stored_rejects
                JOIN stored_students s ON contains(file, id)
                WHERE refused_at // 1000 > epoch_us($since)
                UNION ALL SELECT student, if(correct, 'right', 'wrong') FROM stored_answers
                JOIN stored_screen_names USING (room, hero) WHERE answered_at > $since
                UNION ALL SELECT student, if(leak IS NULL, 'sound', 'fault') FROM stored_practice
                WHERE student IS NOT NULL AND practised_at > $since
            )
            SELECT student, count_if(kind = 'hand') AS hands,
                count_if(kind = 'refusal') AS refused,
                count_if(kind = 'question') AS questions,
                count_if(kind IN ('sound', 'fault')) AS practised,
                count_if(kind = 'fault') AS practice_mistakes,
                count_if(kind IN ('right', 'wrong')) AS drill_answers,
                count_if(kind = 'right') AS right_answers
            FROM events GROUP BY student ORDER BY lower(student)
            """,
            {"text_id": since.text_id, "since": since.ended_at or datetime.min},  # noqa: DTZ901
        )
    return [News(**row) for row in rows]

"""What a coach writes on hands and decisions: notes, tags, rulings and ticks.

Nothing here can be derived again. It is kept by room, hand number and player, so it outlives any
review, and the hand itself.
"""

from typing import Any

from analysis.errors import StandpatError
from analysis.results.hands import RULINGS, ListedNote, Note, Subject
from analysis.results.selection import Selection
from analysis.zones import utc_now
from ingest.store.database import Database
from ingest.store.reviews.saving import grade_hands
from ingest.store.rows import count_of, records
from ingest.store.selection import selecting

_THERE = "room = ? AND hand_no = ? AND hero = ? AND turn = ?"


def annotate(database: Database, /, subject: Subject, **changes: Any) -> tuple[Note, Note]:
    """Changes those fields of the subject's note. Returns the note before and after."""
    with database.writing() as connection:
        found = connection.execute(
            f"SELECT note, tags, ruling, ticked FROM stored_notes WHERE {_THERE}", subject
        ).fetchall()
        was = Note(*found[0])._replace(tags=tuple(found[0][1])) if found else Note()
        now = was._replace(**changes)
        connection.execute(
            "CREATE TEMP TABLE ruled AS SELECT text_id FROM stored_plays "
            "WHERE room = ? AND hand_no = ? AND hero = ?",
            subject[:3],
        )
        _check(subject, now, count_of(connection, "stored_decisions WHERE text_id IN (FROM ruled)"))
        connection.execute(f"DELETE FROM stored_notes WHERE {_THERE}", subject)
        if now != Note():
            connection.execute(
                f"INSERT INTO stored_notes ({', '.join(Subject._fields + Note._fields)}, "
                "written_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [*subject, now.note, [*now.tags], *now[2:], utc_now()],
            )
        if now.ruling != was.ruling:
            grade_hands(connection, "ruled")
    return was, now


def _check(subject: Subject, note: Note, turns: int) -> None:
    if subject.turn > turns:
        has = f"has decisions 1 to {turns}" if turns else "has no reviewed decision"
        raise StandpatError(
            f"Hand #{subject.hand_no} {has}. See them with: standpat hand {subject.hand_no}"
        )
    if note.ruling and not subject.turn:
        raise StandpatError("A verdict is about one decision. Say which with --decision N.")
    if note.ruling not in (None, *RULINGS):
        raise StandpatError(f"'{note.ruling}' is no verdict. Choose one of: {', '.join(RULINGS)}.")
    try:
        "".join([note.note, *note.tags]).encode()
    except UnicodeError:
        raise StandpatError("The note has bytes that are not text. Type it again.") from None


def list_notes(
    database: Database, selection: Selection, tag: str | None = None
) -> list[ListedNote]:
    """Lists the notes, latest hands first. A hand that is only ticked off is left out."""
    with selecting(database, selection, every_hand=True) as connection:
        rows = records(
            connection,
            """
            SELECT room, hand_no, hero AS player, game, played_at, note, tags, ruling,
                coalesce(cards, dealt) AS cards, nullif(turn, 0) AS turn, step, street AS round,
                kind, action, engine_verdict
            FROM stored_notes JOIN selected USING (room, hand_no, hero)
            LEFT JOIN stored_decisions USING (text_id, turn)
            WHERE (note <> '' OR len(tags) > 0 OR ruling IS NOT NULL)
                AND ($tag IS NULL OR list_contains(tags, lower($tag)))
            ORDER BY played_at DESC, hand_no, turn NULLS FIRST
            """,
            {"tag": tag},
        )
    return [ListedNote(**row) for row in rows]

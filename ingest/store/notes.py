"""What a coach writes on hands and decisions: notes, tags, rulings and ticks.

Nothing here can be derived again. It is kept by room, hand number and player, so it outlives any
review, and the hand itself.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from analysis.errors import StandpatError
from analysis.review.decision import FAULTS, Verdict
from analysis.zones import utc_now
from ingest.store.database import Database
from ingest.store.grading import grade_hands
from ingest.store.selection import Selection, selecting
from ingest.store.tables import records

RULINGS = tuple(map(str, (Verdict.GOOD, *FAULTS)))
_THERE = "room = ? AND hand_no = ? AND hero = ? AND turn = ?"


class Subject(NamedTuple):
    room: str
    hand_no: str
    hero: str
    # Which of the hero's decisions, from 1. 0 is the whole hand.
    turn: int = 0


class Note(NamedTuple):
    note: str = ""
    tags: tuple[str, ...] = ()
    # The verdict that stands in place of the engine's.
    ruling: str | None = None
    # The hand has been gone through, and is off the audit's queue.
    ticked: bool = False


def tags_from(texts: Iterable[str]) -> tuple[str, ...]:
    """
    >>> tags_from(["Tilt, river call", "#tilt"])
    ('tilt', 'river call')
    """
    words = (tag.strip().lstrip("#").lower() for text in texts for tag in text.split(","))
    return tuple(dict.fromkeys(filter(None, words)))


def annotate(database: Database, subject: Subject, **changes: Any) -> tuple[Note, Note]:
    """Change those fields of the subject's Note. Returns it as it was and as it is."""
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
        [(turns,)] = connection.execute(
            "SELECT count(*) FROM stored_decisions WHERE text_id IN (FROM ruled)"
        ).fetchall()
        _check(subject, now, turns)
        connection.execute(f"DELETE FROM stored_notes WHERE {_THERE}", subject)
        if now != Note():
            connection.execute(
                "INSERT INTO stored_notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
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


@dataclass(frozen=True, kw_only=True)
class ListedNote:
    room: str
    hand_no: str
    player: str
    game: str
    played_at: datetime
    note: str
    tags: list[str]
    ruling: str | None
    # The hero's starting hand, or the cards at the decision.
    cards: str | None
    # None if it is on the whole hand.
    turn: int | None
    step: int | None
    round: int | None
    kind: str | None
    action: str | None
    engine_verdict: str | None


def list_notes(
    database: Database, selection: Selection, tag: str | None = None
) -> list[ListedNote]:
    """The latest hands first. A tick alone is no note."""
    with selecting(database, selection) as connection:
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

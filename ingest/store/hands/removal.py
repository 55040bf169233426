"""Take hands out again: one, or those of a file or folder, of a player, or of a student."""

import os
from pathlib import PurePath
from typing import NamedTuple

from analysis.plurals import counted
from analysis.poker.hand import ENTERED
from analysis.zones import utc_now
from ingest.files.finding import summary_folder
from ingest.store.access import changing_access, note_deletion, unbind
from ingest.store.coaching.roster import must_be_listed
from ingest.store.database import Connection, Database
from ingest.store.hands.refusals import note_ended_causes
from ingest.store.hands.sources import forget_stale_dismissals
from ingest.store.hands.texts import SAME_HERO, forget_hands, forget_texts
from ingest.store.schema import STUDENT_TABLES

_IN_THE_PATH = "(file = $path OR starts_with(file, rtrim($path, $slash) || $slash))"
_THEIR_NAME = (
    "(room, hero) IN (SELECT room, hero FROM stored_screen_names WHERE student = $student)"
)
_THEIR_UPLOAD = "contains({}, (SELECT id FROM stored_students WHERE student = $student))"
_THAT_HAND = "[room, hand_no] = $hand::VARCHAR[]"
_ITS_TEXT = f"({_IN_THE_PATH} OR hero = $player OR {_THEIR_NAME} OR {_THAT_HAND}) IS TRUE"
_ITS_REJECT = f"""(
    {_IN_THE_PATH} OR {_THEIR_UPLOAD.format("file")} OR student = $student OR EXISTS (
        FROM (
            SELECT $player AS name
            UNION SELECT hero FROM stored_screen_names WHERE student = $student
        )
        WHERE (contains(text, 'Dealt to ' || name || ' [')
            OR contains(text, 'Dealt to ' || name || ': ['))
            -- An upload is its sender's, whatever name is in it.
            AND ($student IS NULL OR NOT contains(file, '.inbox' || $slash))
    ) OR EXISTS (
        FROM stored_folders WHERE student = $student AND starts_with(file, folder || $slash)
    )
)"""

RoomAndNumber = tuple[str, str]


class Removal(NamedTuple):
    hands: int
    # Hands that stay, since another file or player has them too.
    shared: int
    rejects: int
    # A few of those other files.
    kept_by: list[str]
    # Of tournaments: in a summary, or in a hand of another game.
    finishes: int
    other_hands: int


def _choose(
    connection: Connection,
    path: str | None,
    player: str | None,
    student: str | None,
    hand: RoomAndNumber | None,
) -> Removal:
    """Fills temporary tables with the texts, copies, unreviewed rows and rejects that match.

    `gone` has the hands that no other text keeps.
    """
    for statement in (
        f"""
        CREATE OR REPLACE TEMP TABLE chosen AS
        SELECT a.id, a.room, a.hand_no, a.hero, a.file, b.heir
        FROM (SELECT id, room, hand_no, hero, file FROM stored_texts WHERE {_ITS_TEXT}) a
        LEFT JOIN (
            SELECT room, hand_no, hero, min({{file: file, line: line}}) AS heir
            FROM stored_copies WHERE NOT {_ITS_TEXT} GROUP BY ALL
        ) b ON {SAME_HERO}
        """,
        f"CREATE OR REPLACE TEMP TABLE copies AS "
        f"SELECT rowid AS id, * FROM stored_copies WHERE {_ITS_TEXT}",
        f"""
        CREATE OR REPLACE TEMP TABLE unreviewed AS
        SELECT 'other_hands' AS kind, rowid AS id, room, hand_no, hero, file,
            net NOT NULL AS is_a_hand,
            contains(notices, hero || ' finished the tournament')
                OR contains(notices, hero || ' wins the tournament') AS is_a_finish
        FROM stored_other_hands WHERE {_ITS_TEXT}
        UNION ALL SELECT 'summaries', rowid, room, hand_no, hero, file, false, true
        FROM stored_summaries WHERE {_ITS_TEXT} OR starts_with(file, $summaries || $slash)
        """,
        "CREATE OR REPLACE TEMP TABLE chosen_rejects AS "
        f"SELECT rowid AS id, file FROM stored_rejects WHERE {_ITS_REJECT}",
    ):
        values = {"path": path, "slash": os.sep, "player": player, "student": student}
        beside = summary_folder(PurePath(path)) if path else None
        more = {"hand": hand, "summaries": beside and str(beside)}
        connection.execute(statement, values | {n: more[n] for n in more if f"${n}" in statement})
    [removal] = connection.execute(
        """
        CREATE OR REPLACE TEMP TABLE touched AS
        SELECT room, hand_no FROM chosen UNION SELECT room, hand_no FROM copies;
        CREATE OR REPLACE TEMP TABLE staying AS
        SELECT a.room, a.hand_no, coalesce(heir.file, a.file) AS file
        FROM stored_texts a SEMI JOIN touched USING (room, hand_no) LEFT JOIN chosen b USING (id)
        WHERE b.room IS NULL OR heir IS NOT NULL;
        CREATE OR REPLACE TEMP TABLE gone AS
        FROM touched ANTI JOIN staying USING (room, hand_no);
        SELECT (SELECT count(*) FROM gone), count(DISTINCT (room, hand_no)),
            (SELECT count(*) FROM chosen_rejects),
            coalesce(list(DISTINCT file ORDER BY file)[:3], []),
            (SELECT count(*) FROM unreviewed WHERE is_a_finish),
            (SELECT count(DISTINCT (room, hand_no)) FROM unreviewed WHERE is_a_hand)
        FROM staying
        """
    ).fetchall()
    return Removal(*removal)


def plan_removal(
    database: Database,
    path: str | None,
    player: str | None,
    student: str | None = None,
    hand: RoomAndNumber | None = None,
) -> Removal:
    """What `remove` would do."""
    with database.reading() as connection:
        return _choose(connection, path, player, student, hand)


def remove(
    database: Database,
    path: str | None,
    player: str | None,
    student: str | None = None,
    hand: RoomAndNumber | None = None,
) -> Removal:
    """The rows go at once. `erasing.py` then clears their bytes."""
    with changing_access(database) if student else database.writing() as connection:
        if student:
            must_be_listed(connection, student)
            note_deletion(connection, student, utc_now())
        database.erasure_due.touch()
        return remove_rows(connection, path, player, student, hand)


def remove_rows(
    connection: Connection,
    path: str | None,
    player: str | None,
    student: str | None,
    hand: RoomAndNumber | None,
) -> Removal:
    removal = _choose(connection, path, player, student, hand)
    _mark_sources(connection)
    connection.execute(
        f"""
        DELETE FROM stored_rejects WHERE rowid IN (SELECT id FROM chosen_rejects);
        DELETE FROM stored_copies WHERE rowid IN (SELECT id FROM copies);
        DELETE FROM stored_copies a USING chosen b WHERE {SAME_HERO} AND a.file = heir.file;
        UPDATE stored_texts a SET file = heir.file, line = heir.line FROM chosen b
        WHERE a.id = b.id AND heir IS NOT NULL;
        INSERT INTO stored_removed BY NAME
        SELECT room, hand_no, hero FROM chosen WHERE heir IS NULL;
        DELETE FROM stored_other_hands
        WHERE rowid IN (SELECT id FROM unreviewed WHERE kind = 'other_hands');
        DELETE FROM stored_summaries
        WHERE rowid IN (SELECT id FROM unreviewed WHERE kind = 'summaries');
        INSERT INTO stored_removed BY NAME SELECT DISTINCT room, hand_no, hero FROM unreviewed
        ANTI JOIN stored_other_hands USING (room, hand_no, hero)
        ANTI JOIN stored_summaries USING (room, hand_no, hero);
        DELETE FROM stored_styles
        WHERE (room, hero) IN (SELECT room, hero FROM chosen WHERE heir IS NULL);
        -- A hand that clashed with a removed one may now be imported.
        UPDATE stored_sources SET stamp = '' WHERE source IN (SELECT source FROM stored_rejects)
        """
    )
    forget_stale_dismissals(connection)
    forget_texts(connection, "SELECT id FROM chosen WHERE heir IS NULL")
    forget_hands(connection, "gone")
    if student:
        _forget_student(connection, student)
    note_ended_causes(connection)
    return removal


def _forget_student(connection: Connection, student: str) -> None:
    for table in ("notes", "answers", "set_reads", "prizes"):
        connection.execute(f"DELETE FROM stored_{table} WHERE {_THEIR_NAME}", {"student": student})
    # No folder can bring back what was uploaded or entered, so nothing need be remembered of it.
    connection.execute(
        f"""
        DELETE FROM stored_removed a WHERE room = '{ENTERED}' AND {_THEIR_NAME}
            OR EXISTS (FROM chosen b WHERE {SAME_HERO} AND {_THEIR_UPLOAD.format("file")})
            OR EXISTS (FROM unreviewed b WHERE {SAME_HERO} AND {_THEIR_UPLOAD.format("file")})
        """,
        {"student": student},
    )
    unclaimed = "WHERE (room, hero) NOT IN (SELECT room, hero FROM stored_screen_names) AND"
    for rows in ("sources WHERE", f"other_hands {unclaimed}"):
        connection.execute(
            f"DELETE FROM stored_{rows} {_THEIR_UPLOAD.format('source')}", {"student": student}
        )
    # In another room, the same name may be someone else's.
    connection.execute(
        "DELETE FROM stored_practice WHERE hero NOT IN (SELECT hero FROM stored_plays) "
        "AND hero IN (SELECT hero FROM stored_screen_names WHERE student = ?)",
        [student],
    )
    # A folder that others' hands came from is theirs from now on.
    connection.execute(
        """
        UPDATE stored_folders f SET student = heir FROM (
            SELECT folder, mode(n.student) AS heir FROM stored_folders d
            JOIN stored_texts ON starts_with(file, folder || $slash) AND hero IS NOT NULL
            LEFT JOIN stored_screen_names n USING (room, hero)
            WHERE d.student = $student GROUP BY folder
        ) kept WHERE f.folder = kept.folder
        """,
        {"student": student, "slash": os.sep},
    )
    unbind(connection, "SELECT address FROM stored_invitations WHERE student = ?", student)
    # The hands to leave out matter only to the folders that are read again.
    connection.execute(
        f"DELETE FROM stored_removed WHERE {_THEIR_NAME} "
        "AND NOT EXISTS (FROM stored_folders WHERE student IS DISTINCT FROM $student)",
        {"student": student},
    )
    for table in STUDENT_TABLES:
        connection.execute(f"DELETE FROM stored_{table} WHERE student = ?", [student])


def _mark_sources(connection: Connection) -> None:
    """So that an import that names them reads them again, though they have not changed."""
    files = connection.execute(
        "SELECT file FROM chosen UNION SELECT file FROM copies "
        "UNION SELECT file FROM chosen_rejects UNION SELECT file FROM unreviewed"
    ).fetchall()
    # A file may be inside an archive.
    paths = {str(path) for (file,) in files for path in (file, *PurePath(file).parents)}
    connection.execute(
        "UPDATE stored_sources SET removed = true WHERE source IN (SELECT unnest(?::VARCHAR[]))",
        [[*paths]],
    )


def student_in_words(student: str, removal: Removal) -> str:
    hands = counted(removal.hands + removal.shared, "hand")
    if removal.shared:
        hands += f" (other players keep their own texts of {removal.shared:,})"
    return f"{student}, with {hands}, and their notes, reads, homework, drills and practice"

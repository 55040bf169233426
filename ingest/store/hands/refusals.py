"""Stored rejects as people see them: whose they are, in groups, and only while their cause lasts.

A `student_id` means that student of a server, who has their own uploads and their own dismissals.
Without one, it is the coach or the user of this computer.
"""

import os
from typing import NamedTuple

from ingest.rooms.room import Rejected
from ingest.store.database import Connection, Database
from ingest.store.rows import count_of

_MOST_IN_A_GROUP = 50

# An upload's path has its student's id. A folder's student is that of the nearest filed folder.
_WITH_STUDENTS = f"""(
    SELECT file, line, reason, coalesce(
        (SELECT min(s.student) FROM stored_students s WHERE contains(r.file, s.id)),
        r.student,
        (SELECT arg_max(f.student, length(folder)) FROM stored_folders f
            WHERE starts_with(r.file, folder || '{os.sep}'))
    ) AS student FROM stored_rejects r
)"""
# Reasons are alike if they differ only in their numbers, or in the line that they quote at the end.
_PATTERN = r"regexp_replace(split_part(reason, ': ', 1), '\b[0-9][0-9.,]*', '', 'g')"
_GROUPED = f"""(
    SELECT *, md5(coalesce(student, '') || chr(10) || {_PATTERN}) AS id FROM {_WITH_STUDENTS}
)"""
_UNDISMISSED = f"""{_GROUPED} ANTI JOIN (
    FROM stored_dismissed WHERE by_student = ($student_id <> '')
) USING (file, line, reason)"""

_CLASH = "regexp_extract(reason, '^hand #(.+?) is stored already ', 1)"
_TAKEN_NAME = """regexp_extract(
    reason, '^the screen name (.+) on (.+?) is taken here', ['hero', 'room']
)"""


class Refusal(NamedTuple):
    """One student's hands or files that were refused for the same kind of reason."""

    # To dismiss it by. It reveals no path.
    id: str
    student: str | None
    rejects: int
    files: int
    first: list[Rejected]


class Undismissed(NamedTuple):
    # The largest groups.
    groups: list[Refusal]
    # These two count rejects, not groups.
    listed: int
    dismissed: int


class StudentsReject(NamedTuple):
    file: str
    line: int
    reason: str
    student: str | None


def rejects_with_students(database: Database) -> list[StudentsReject]:
    return [StudentsReject(*row) for row in database.rows(f"FROM {_WITH_STUDENTS} ORDER BY ALL")]


def undismissed(database: Database, most: int, student_id: str = "") -> Undismissed:
    with database.reading() as connection:
        in_all = count_of(connection, "stored_rejects")
        if not in_all:
            return Undismissed([], 0, 0)
        rows = connection.execute(
            f"""
            SELECT id, student, count(*) AS rejects, count(DISTINCT file),
                min((file, line, reason), {_MOST_IN_A_GROUP}) AS first, sum(count(*)) OVER ()
            FROM {_UNDISMISSED} GROUP BY id, student ORDER BY rejects DESC, first LIMIT $most
            """,
            {"student_id": student_id, "most": most},
        ).fetchall()
    groups = [
        Refusal(group, student, rejects, files, [Rejected(*each) for each in first])
        for group, student, rejects, files, first, _ in rows
    ]
    listed = rows[0][-1] if rows else 0
    return Undismissed(groups, listed, in_all - listed)


def dismiss(database: Database, group: str | None = None, student_id: str = "") -> None:
    """Take that group, or all, off one's own list. They stay stored, to be tried again."""
    database.execute(
        f"""
        INSERT INTO stored_dismissed BY NAME
        SELECT DISTINCT file, line, reason, $student_id <> '' AS by_student FROM {_UNDISMISSED}
        WHERE id = coalesce($group, id) AND contains(file, $student_id)
        """,
        {"group": group, "student_id": student_id},
    )


def undo_dismissals(database: Database, student_id: str = "") -> None:
    database.execute(
        "DELETE FROM stored_dismissed WHERE by_student = ($1 <> '') AND contains(file, $1)",
        [student_id],
    )


def forget_mended(connection: Connection, began: int, student_id: str = "") -> None:
    """Forget the earlier rejects of the hands that were just saved, whichever file had them.

    It reads the tables `arrived` and `firsts`, which `save_hands` leaves.
    """
    if not count_of(connection, "stored_rejects WHERE refused_at < ?", [began]):
        return
    connection.execute(
        rf"""
        DELETE FROM stored_rejects WHERE rowid IN (
            SELECT r.rowid FROM stored_rejects r JOIN (
                SELECT hand_no, heroes[1] AS hero, split_part(text, ' ', 1) AS opening,
                    place IN (SELECT place FROM firsts WHERE is_new) AS is_new
                FROM arrived
            ) a ON a.hand_no = coalesce(r.hand_no, regexp_extract(r.text, '^[^\n]*?#(\w+)', 1))
            WHERE refused_at < $began
                AND CASE WHEN $student_id <> '' THEN contains(r.file, $student_id)
                    ELSE NOT EXISTS (FROM stored_students WHERE contains(r.file, id)) END
                AND CASE
                    WHEN r.text IS NULL THEN is_new OR $student_id <> ''
                    -- Another copy of the stored hand does not settle a clash with it.
                    WHEN {_CLASH} <> '' THEN is_new
                    -- Another player's text of the hand does not have this player's cards.
                    ELSE starts_with(r.text, opening) AND (
                        contains(r.text, 'Dealt to ' || hero) OR NOT contains(r.text, 'Dealt to ')
                    )
                END
        )
        """,
        {"began": began, "student_id": student_id},
    )


def note_ended_causes(connection: Connection) -> None:
    """Call it after screen names change owners, or hands are removed.

    A reject whose hand the student now has is forgotten. Others whose obstacle has gone say so,
    since their hands are missing until the file is imported again.
    """
    if not count_of(connection, "stored_rejects"):
        return
    connection.execute(
        f"""
        CREATE OR REPLACE TEMP TABLE owners AS SELECT room, hero, student
        FROM (SELECT DISTINCT room, hero FROM stored_plays)
        FULL JOIN stored_screen_names USING (room, hero);
        CREATE OR REPLACE TEMP TABLE freed AS
        SELECT r.id, r.room, r.hero, r.hand_no, owner.student IS NOT NULL AS is_theirs FROM (
            SELECT rowid AS id, file, hand_no, unnest({_TAKEN_NAME}) FROM stored_rejects
            WHERE starts_with(reason, 'the screen name ')
        ) r JOIN stored_students sender ON contains(r.file, sender.id)
        LEFT JOIN stored_screen_names owner
            ON (owner.room, owner.hero, owner.student) = (r.room, r.hero, sender.student)
        WHERE is_theirs OR NOT EXISTS (
            FROM owners
            WHERE owners.room = r.room AND lower(owners.hero) = lower(r.hero)
                AND owners.student IS DISTINCT FROM sender.student
        );
        DELETE FROM stored_rejects WHERE rowid IN (
            SELECT id FROM freed SEMI JOIN stored_plays USING (room, hand_no, hero) WHERE is_theirs
        );
        UPDATE stored_rejects r SET reason = 'the screen name ' || hero || ' on ' || room ||
            ' can be used now. Upload the file again to bring these hands in'
        FROM freed WHERE r.rowid = freed.id;
        UPDATE stored_rejects SET reason = 'the hand that this one clashed with has been ' ||
            'removed. Import the file again to bring it in'
        WHERE {_CLASH} <> '' AND {_CLASH} NOT IN (SELECT hand_no FROM stored_hands);
        UPDATE stored_rejects r
        SET reason = 'the screen name Hero can be used now. Import the file again'
        WHERE starts_with(reason, 'Hero is already the screen name of') AND file NOT IN (
            SELECT file FROM {_WITH_STUDENTS} whose
            JOIN owners ON hero = 'Hero' AND owners.student IS DISTINCT FROM whose.student
        )
        """
    )

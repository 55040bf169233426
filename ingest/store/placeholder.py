"""Keep apart the players who are all called Hero.

Some tools write that for whoever saved the hand. Elsewhere a screen name in a room is one person,
so a second person's hands under it would be pooled with the first's.
"""

import os

from ingest.rooms.outcome import Refusal
from ingest.store.database import Connection

PLACEHOLDER = "Hero"

_ADVICE = (
    "Hero is already the screen name of {}. If this is another player, put their own name in place "
    "of Hero in the file. If it is the same one, {}"
)


def refuse_another_hero(connection: Connection, student: str | None) -> list[Refusal]:
    """Take out of `arrived` the new hands of a Hero who is not this student, or not nobody's.

    Their text is not kept, since a retry would not know whose it was.
    """
    if not student and not connection.execute("FROM stored_students LIMIT 1").fetchall():
        return []
    connection.execute(
        """
        CREATE TEMP TABLE claimed AS
        SELECT place, file, line, source, room, hand_no, hero, len(heroes) = 1 AS alone,
            coalesce($student, (
                SELECT arg_max(student, length(folder)) FROM stored_folders
                WHERE starts_with(source, folder || $slash)
            )) AS whose
        FROM told WHERE hero = $hero
        """,
        {"student": student, "slash": os.sep, "hero": PLACEHOLDER},
    )
    rows = connection.execute(
        """
        INSERT INTO stored_screen_names
        SELECT room, hero, arg_min(whose, place) FROM claimed
        ANTI JOIN stored_screen_names USING (room, hero) ANTI JOIN stored_plays USING (room, hero)
        WHERE whose IS NOT NULL AND alone GROUP BY room, hero;
        INSERT INTO stored_students
        SELECT student FROM stored_screen_names EXCEPT FROM stored_students;
        SELECT place, file, line, source, student FROM claimed
        LEFT JOIN stored_screen_names USING (room, hero)
        ANTI JOIN stored_plays USING (room, hand_no, hero)
        ANTI JOIN stored_removed USING (room, hand_no, hero)
        WHERE student IS DISTINCT FROM whose AND alone ORDER BY place
        """
    ).fetchall()
    places = [place for place, *_ in rows]
    connection.execute("DELETE FROM arrived WHERE place IN (SELECT unnest(?::BIGINT[]))", [places])
    return [
        Refusal(file, line, _advice(owner), source, None, line)
        for _, file, line, source, owner in rows
    ]


def _advice(owner: str | None) -> str:
    if owner:
        return _ADVICE.format(f"the student {owner}", "import it under that student")
    return _ADVICE.format("hands that are no student's", "give the student that screen name first")

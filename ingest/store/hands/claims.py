"""What a student's upload may store: hands under their own screen names, or under free ones."""

from analysis.poker.hand import ENTERED
from ingest.rooms import phh
from ingest.rooms.room import StoredReject
from ingest.store.database import Connection

# Another student's, or a name with hands that are no student's. Rooms ignore a name's letter case.
_TAKEN = """(room, lower(hero)) IN (
    SELECT room, lower(hero) FROM (
        SELECT room, hero FROM stored_plays UNION SELECT room, hero FROM stored_other_hands
        UNION SELECT room, hero FROM stored_summaries
    ) FULL JOIN stored_screen_names USING (room, hero) WHERE student IS DISTINCT FROM $student
) AND (room, hero) NOT IN (SELECT room, hero FROM stored_screen_names WHERE student = $student)"""

_CLAIM = """
INSERT INTO stored_screen_names (room, hero, student)
SELECT DISTINCT room, hero, ? FROM {} ANTI JOIN stored_screen_names USING (room, hero)
"""

# Correcting or removing an entered hand goes by its number alone, so no two players may share one.
_REFUSED = f"""
CREATE TEMP TABLE refused AS FROM (
    SELECT place, file, line, source, hand_no, CASE
        WHEN len(heroes) > 1 THEN 'this hand has the cards of several players. Upload the history '
            'that your own client saved'
        WHEN room = '{phh.NAME}' AND regexp_full_match(hero, 'p[0-9]+') THEN 'this hand does not '
            'name its players. Add a list of players, with your own name in your seat'
        WHEN {_TAKEN} THEN 'the screen name ' || hero || ' on ' || room || ' is taken here. ' ||
            CASE WHEN hero = 'Hero' THEN 'Put your own name in place of Hero in the file'
            ELSE 'If it is yours, tell your coach, and then upload the file again' END
        WHEN room = '{ENTERED}' AND EXISTS (
            FROM stored_plays b WHERE b.room = '{ENTERED}' AND b.hand_no = a.hand_no
                AND b.hero <> a.hero
        ) THEN 'this entered hand has a number that is taken here. Enter it again'
    END AS reason
    FROM (SELECT place, file, line, source, room, hand_no, heroes, heroes[1] AS hero FROM arrived) a
) WHERE reason IS NOT NULL
"""


def keep_own_hands(connection: Connection, student: str) -> tuple[int, list[StoredReject]]:
    """Take every other hand out of `arrived`, and give the student the free names in the rest.

    Returns the number of watched hands, and the rejects. Those keep no text, which is another's.
    """
    [(watched,)] = connection.execute("DELETE FROM arrived WHERE heroes[1] IS NULL").fetchall()
    connection.execute(_REFUSED, {"student": student})
    connection.execute("DELETE FROM arrived WHERE place IN (SELECT place FROM refused)")
    connection.execute(_CLAIM.format("arrived_by_hero"), [student])
    rows = connection.execute(
        "SELECT file, line, reason, source, NULL, line, hand_no FROM refused ORDER BY place"
    ).fetchall()
    return watched, [StoredReject(*row) for row in rows]


def keep_own_results(connection: Connection, student: str) -> None:
    """The same for the other games or the summaries in `found`."""
    connection.execute(
        f"""
        DELETE FROM found WHERE {_TAKEN}
            OR room = '{phh.NAME}' AND regexp_full_match(hero, 'p[0-9]+')
            OR (room, hand_no) IN (
                SELECT room, hand_no FROM found GROUP BY ALL HAVING count(DISTINCT hero) > 1
            )
        """,
        {"student": student},
    )
    connection.execute(_CLAIM.format("found"), [student])

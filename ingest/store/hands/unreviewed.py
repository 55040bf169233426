"""Store what is kept and never reviewed: the money of other games, and tournaments' summaries.

Each is stored once for each file that has it, and without its text. So a rebuild leaves it as it
is, and an upgrade reads it from its file again.
"""

import os
from collections.abc import Mapping, Sequence

from analysis.poker.hand import PLACEHOLDER
from ingest.store.database import Connection
from ingest.store.hands.claims import keep_own_results
from ingest.store.hands.saving import ANOTHER_SEAT, STUDENT_OF_SOURCE
from ingest.store.hands.texts import SAME_HERO
from ingest.store.rows import Columns, insert_columns
from ingest.store.schema import UNREVIEWED_TABLES
from ingest.store.stages import EVENT

# By table: what completes the rows in `found`.
_COMPLETIONS = {
    "other_hands": """
        UPDATE found
        SET stakes = stakes_of(betting, currency, tournament, buy_in, big_blind, big_bet)
    """,
    # A summary that is nobody's own is kept for the players who have hands in its tournament.
    "summaries": f"""
        CREATE TEMP TABLE paid AS
        SELECT file, hand_no, max(prizes) AS prizes FROM found WHERE NOT is_own GROUP BY ALL;
        DELETE FROM found WHERE NOT is_own AND rowid NOT IN (
            SELECT found.rowid FROM found SEMI JOIN (
                SELECT {EVENT} FROM stored_plays UNION SELECT {EVENT} FROM stored_other_hands
            ) USING ({EVENT})
        );
        UPDATE found a SET prizes = b.prizes FROM paid b
        WHERE a.file = b.file AND a.hand_no = b.hand_no AND NOT is_own
    """,
}


def save_unreviewed(
    connection: Connection,
    parts: Sequence[Mapping[str, Columns]],
    *,
    asked_for: bool,
    student: str | None = None,
    own_only: bool = False,
) -> set[str]:
    """`parts` have rows by table. Call it after the batch's hands and rejects are saved.

    As with hands, a row that was removed comes back only if it is `asked_for`. Returns the sources
    of those that are left out.
    """
    left_out: set[str] = set()
    for name in UNREVIEWED_TABLES:
        if not (rows := [part[name] for part in parts if part[name]]):
            continue
        connection.execute(f"CREATE OR REPLACE TEMP TABLE found AS FROM stored_{name} LIMIT 0")
        insert_columns(connection, "found", rows)
        connection.execute(_COMPLETIONS[name])
        _drop_another_heros(connection, student)
        if own_only:
            keep_own_results(connection, str(student))
        if asked_for:
            connection.execute(f"DELETE FROM stored_removed a USING found b WHERE {SAME_HERO}")
        sources = connection.execute(
            f"""
            DELETE FROM stored_{name}
            WHERE (file, room, hand_no) IN (SELECT file, room, hand_no FROM found);
            INSERT INTO stored_{name} BY NAME
            SELECT DISTINCT * FROM found ANTI JOIN stored_removed USING (room, hand_no, hero);
            SELECT DISTINCT source FROM found SEMI JOIN stored_removed USING (room, hand_no, hero)
            """
        ).fetchall()
        left_out |= {source for (source,) in sources}
    return left_out


def _drop_another_heros(connection: Connection, student: str | None) -> None:
    """A second person's file that says Hero has its hands rejected. These must go too."""
    connection.execute(
        f"""
        DELETE FROM found WHERE rowid IN (
            SELECT found.rowid FROM found LEFT JOIN stored_screen_names own USING (room, hero)
            WHERE hero = $hero AND (
                file IN (SELECT file FROM stored_rejects WHERE ends_with(reason, $seat))
                OR own.student IS DISTINCT FROM {STUDENT_OF_SOURCE} AND (
                    own.student IS NOT NULL OR (room, hero) IN (SELECT room, hero FROM stored_plays)
                )
            )
        )
        """,
        {"hero": PLACEHOLDER, "seat": ANOTHER_SEAT, "student": student, "slash": os.sep},
    )

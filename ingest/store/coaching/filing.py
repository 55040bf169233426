"""Whose hands an import shows, and filing their screen names under its student."""

import os
from collections.abc import Collection, Sequence
from pathlib import PurePath
from typing import NamedTuple

from analysis.plurals import counted
from analysis.results.students import ScreenName
from ingest.store.coaching.roster import enrol, screen_names, set_owner, students
from ingest.store.database import Database
from ingest.store.hands.saving import PLACEHOLDER

# A room, and a screen name there.
Hero = tuple[str, str]


class Filing(NamedTuple):
    """The screen names in what was imported for a student."""

    student: str
    # Some may be another student's, or nobody's because they may be another player's.
    names: list[ScreenName]
    on_the_roster: bool

    @property
    def has_hands(self) -> bool:
        return any(name.student == self.student for name in self.names)

    def in_words(self) -> list[str]:
        lines = [
            f"{name} on {room}, {counted(hands, 'hand')}: {self._fate(name, whose)}"
            for room, name, whose, hands in self.names
        ] or [f"No hand shows a player's cards, so none was filed under {self.student}."]
        if not self.on_the_roster:
            lines.append(f"{self.student} was not added to the students.")
        return lines

    def _fate(self, name: str, whose: str | None) -> str:
        if whose == self.student:
            return f"filed under {whose}."
        if whose:
            return (
                f"stays with {whose}. If that is {self.student}, misspelt: standpat student "
                f'"{whose}" --rename "{self.student}". To move it, --drop it there first.'
            )
        return (
            "not filed, as they may be another player's. To file them: standpat student "
            f'"{self.student}" --add "{name}"'
        )


def heroes_in(database: Database, sources: Collection[str]) -> set[Hero]:
    """Whose cards were stored from those files, or from files in those archives."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT room, hero, file FROM stored_texts WHERE hero IS NOT NULL "
            "UNION SELECT room, hero, file FROM stored_copies WHERE hero IS NOT NULL"
        ).fetchall()
    return {
        (room, hero)
        for room, hero, file in rows
        if file in sources or any(str(outer) in sources for outer in PurePath(file).parents)
    }


def file_under(
    database: Database, student: str, paths: Sequence[str], heroes: Collection[Hero]
) -> Filing:
    """Give the student the free screen names of the `heroes`, who were read from those paths.

    A path alone would not do: an earlier file of the same name may have been another player's.
    """
    is_listed = student in students(database)
    with database.writing() as connection:
        rows = connection.execute(
            """
            WITH every_copy AS (
                SELECT room, hand_no, hero, file FROM stored_texts
                UNION SELECT room, hand_no, hero, file FROM stored_copies
            ), files AS (
                SELECT file FROM (SELECT DISTINCT file FROM every_copy), unnest($paths) t(path)
                WHERE file = path OR starts_with(file, rtrim(path, $slash) || $slash)
            ), found AS (
                SELECT *, count(*) OVER (PARTITION BY room, hand_no, file) = 1 AS alone
                FROM every_copy SEMI JOIN files USING (file) WHERE hero IS NOT NULL
            )
            SELECT room, hero, coalesce(student, CASE
                    WHEN bool_or(alone) AND (hero <> $hero OR count(DISTINCT hand_no) = in_all)
                    THEN $student
                END),
                count(DISTINCT hand_no) AS hands
            FROM found LEFT JOIN stored_screen_names USING (room, hero)
            JOIN (SELECT room, hero, count(*) AS in_all FROM stored_plays GROUP BY ALL)
                USING (room, hero)
            GROUP BY room, hero, student, in_all ORDER BY hands DESC, hero, room
            """,
            {"paths": [*paths], "slash": os.sep, "student": student, "hero": PLACEHOLDER},
        ).fetchall()
        names = [ScreenName(*row) for row in rows if row[:2] in heroes]
        # With only other students' names there, this one was most likely mistyped.
        is_theirs = any(name.student in (student, None) for name in names)
        if is_theirs:
            enrol(connection, student)
        set_owner(connection, [name for name in names if name.student == student], student)
        if is_theirs or (is_listed and not names):
            connection.execute(
                "UPDATE stored_folders SET student = ? WHERE list_contains(?, folder)",
                [student, [*paths]],
            )
    return Filing(student, names, is_listed or is_theirs)


def as_filed(database: Database, heroes: Sequence[Hero]) -> list[ScreenName]:
    """With their students of today, in the same order."""
    known = {(each.room, each.name): each for each in screen_names(database)}
    return [known[hero] for hero in heroes if hero in known]

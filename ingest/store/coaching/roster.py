"""The players and students: their screen names, finding one by name, and filing an import."""

import os
from collections.abc import Collection, Sequence
from itertools import chain, count
from pathlib import PurePath
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.poker.hand import ENTERED, PLACEHOLDER
from analysis.results.selection import Selection
from analysis.results.students import ScreenName
from ingest.store.database import Connection, Database
from ingest.store.hands.refusals import note_ended_causes
from ingest.store.rows import count_of
from ingest.store.schema import STUDENT_TABLES

_LONGEST_NAME = 80
_STUDENTS = "SELECT student FROM stored_students ORDER BY lower(student)"


class StudentRemoved(StandpatError):
    """The student was removed while work for them was still running."""


def students(database: Database) -> list[str]:
    return database.column(_STUDENTS)


def student_ids(database: Database) -> dict[str, str]:
    """Returns each student's id, by name."""
    return dict(database.rows("SELECT student, id FROM stored_students"))


def student_with(connection: Connection, student_id: str) -> str:
    found = connection.execute("SELECT student FROM stored_students WHERE id = ?", [student_id])
    for (student,) in found.fetchall():
        return str(student)
    raise StudentRemoved("This student has been removed.")


def must_be_listed(connection: Connection, student: str) -> None:
    """Raises StandpatError if the student is gone. Another tab may have renamed or removed them."""
    if not count_of(connection, "stored_students WHERE student = ?", [student]):
        raise StandpatError(
            f"There is no student '{student}' now, so nothing was changed. They may have been "
            "renamed or removed. Choose from the present students."
        )


def listed(connection: Connection, name: str) -> str | None:
    return as_listed([student for (student,) in connection.execute(_STUDENTS).fetchall()], name)


def as_listed(known: Sequence[str], name: str) -> str | None:
    return next((each for each in known if each.casefold() == name.strip().casefold()), None)


def find_student(database: Database, name: str) -> str:
    """Returns the student's name as the roster spells it, or raises StandpatError."""
    known = students(database)
    if student := as_listed(known, name):
        return student
    advice = (
        f"Choose one of: {', '.join(known)}"
        if known
        else "Add one by importing their hands with --student NAME"
    )
    raise StandpatError(f"There is no student '{name}'. {advice}.")


def _checked(name: str) -> str:
    if not name.strip() or len(name) > _LONGEST_NAME or not name.isprintable():
        raise StandpatError(f"A student's name is one line of 1 to {_LONGEST_NAME} characters.")
    return name.strip()


def student_name(database: Database, name: str) -> str:
    """Returns the name as the roster spells it, or as it would be stored for a new student."""
    return as_listed(students(database), name) or _checked(name)


def add_student(database: Database, name: str) -> str:
    """Returns the name as the roster has it, whether it is new or not."""
    with database.writing() as connection:
        return enrol(connection, name)


def enrol(connection: Connection, name: str) -> str:
    if student := listed(connection, name):
        return student
    connection.execute("INSERT INTO stored_students VALUES (?, uuid())", [_checked(name)])
    return name.strip()


def unused_name(connection: Connection, name: str) -> str:
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in names if not listed(connection, each))


def rename_student(database: Database, student: str, name: str) -> str:
    with database.writing() as connection:
        must_be_listed(connection, student)
        if listed(connection, name) not in (None, student):
            raise StandpatError(f"There is a student '{name}' already. Choose another name.")
        for table in STUDENT_TABLES:
            connection.execute(
                f"UPDATE stored_{table} SET student = ? WHERE student = ?",
                [_checked(name), student],
            )
    return name.strip()


def screen_names(database: Database) -> list[ScreenName]:
    """Lists the screen names that are filed or whose cards are known, most hands first."""
    rows = database.rows(
        """
        SELECT room, hero, student, coalesce(hands, 0) AS played
        FROM (SELECT room, hero, count(*) AS hands FROM stored_plays GROUP BY ALL)
        FULL JOIN stored_screen_names USING (room, hero) ORDER BY played DESC, hero, room
        """
    )
    return [ScreenName(*row) for row in rows]


def find_screen_names(
    database: Database, name: str, room: str | None, student: str | None = None
) -> list[ScreenName]:
    """Finds a screen name, optionally only in one room or among one student's names."""
    known = [each for each in screen_names(database) if student in (None, each.student)]
    there = [each for each in known if each.room.lower() == (room or each.room).lower()]
    alike = [each for each in there if each.name.casefold() == name.casefold()]
    if found := [each for each in alike if each.name == name] or alike:
        return found
    choices = ", ".join(f"{each.name} on {each.room}" for each in known[:20])
    advice = (
        f"Import its hands first, or choose from: {choices}"
        if known
        else "Import their hands first"
    )
    raise StandpatError(
        f"{student or 'The database'} has no screen name "
        f"'{name}'{f' on {room}' if room else ''}. {advice}."
    )


def claim(database: Database, name: str, names: Sequence[ScreenName]) -> None:
    """Give the student, who may be new, screen names that are not another's."""
    for each in names:
        if each.student and not as_listed([each.student], name):
            raise StandpatError(
                f"{each.name} on {each.room} is the screen name of {each.student}. Drop it "
                "there first."
            )
    give_screen_names(database, names, add_student(database, name))


def give_screen_names(database: Database, names: Sequence[ScreenName], student: str | None) -> None:
    """Files screen names under a student, or under nobody. Their hands and notes go with them."""
    with database.writing() as connection:
        set_owner(connection, names, student)


def set_owner(connection: Connection, names: Sequence[ScreenName], student: str | None) -> None:
    """Sets the owner of screen names, and of the same owner's entered hands under those names."""
    entered = connection.execute(
        """
        SELECT DISTINCT room, hero FROM stored_plays
        LEFT JOIN stored_screen_names own USING (room, hero) JOIN (
            SELECT hero, student FROM (SELECT unnest(?::VARCHAR[]) room, unnest(?::VARCHAR[]) hero)
            LEFT JOIN stored_screen_names USING (room, hero)
        ) given USING (hero) WHERE room = ? AND own.student IS NOT DISTINCT FROM given.student
        """,
        [[each.room for each in names], [each.name for each in names], ENTERED],
    ).fetchall()
    for room, name, *_ in (*names, *entered):
        connection.execute(
            "DELETE FROM stored_screen_names WHERE room = ? AND hero = ?", [room, name]
        )
        if student:
            connection.execute(
                "INSERT INTO stored_screen_names (room, hero, student) VALUES (?, ?, ?)",
                [room, name, student],
            )
    note_ended_causes(connection)


def heroes(database: Database) -> dict[str, int]:
    """The players whose cards are known, with their numbers of hands, most first."""
    counts = "SELECT hero, count(*) FROM stored_plays GROUP BY hero ORDER BY count(*) DESC, hero"
    return dict(database.rows(counts))


def heroes_of_other_games(database: Database) -> list[str]:
    """Lists the heroes of other games and of tournament summaries, most hands first."""
    return database.column(
        "SELECT hero FROM (SELECT hero FROM stored_other_hands UNION ALL "
        "SELECT hero FROM stored_summaries) GROUP BY hero ORDER BY count(*) DESC, hero"
    )


def find_hero(known: dict[str, int], player: str) -> str:
    """The name as the room has it, whatever case it was typed in."""
    if player in known:
        return player
    alike = [name for name in known if name.casefold() == player.casefold()]
    if len(alike) == 1:
        return alike[0]
    advice = f"Choose one of: {', '.join(known)}" if known else "Import that player's files first"
    raise StandpatError(f"No imported hand shows the cards of '{player}'. {advice}.")


def find_player(database: Database, name: str) -> Selection:
    """Selects the player with this screen name or, if there is none, the student of that name."""
    rooms = {each.room for each in screen_names(database) if each.name == name and each.hands}
    if (student := as_listed(students(database), name)) and rooms <= {ENTERED}:
        return Selection(student, is_student=True)
    return Selection(find_one_person(database, name))


def player_or_new(database: Database, name: str) -> Selection:
    if as_listed([*heroes(database), *students(database)], name):
        return find_player(database, name)
    return Selection(name.strip())


def find_one_person(database: Database, name: str) -> str:
    """Finds a screen name. Raises StandpatError if it has different owners in different rooms."""
    known = heroes(database)
    if name not in known:
        known |= {hero: 0 for hero in heroes_of_other_games(database) if hero not in known}
    hero = find_hero(known, name)
    owners = {each.student for each in screen_names(database) if each.name == hero}
    if len(owners) > 1:
        who = " and ".join(sorted(owner or "a player who is no student" for owner in owners))
        raise StandpatError(
            f"In different rooms, {hero} is {who}. Choose with --student NAME. To put a name on "
            f"the roster: standpat student NAME --add SCREEN_NAME --room ROOM"
        )
    return hero


def players(database: Database) -> dict[str, Selection]:
    """The students, and the screen names that are nobody's, by name. The most hands come first."""
    rows = database.rows(
        """
        WITH counted AS (SELECT room, hero, count(*) AS hands FROM stored_plays GROUP BY ALL),
        everyone AS (
            SELECT hero, student, hands
            FROM counted LEFT JOIN stored_screen_names USING (room, hero)
            UNION ALL SELECT NULL, student, 0 FROM stored_students
        )
        SELECT coalesce(student, hero) AS name, student IS NOT NULL AS is_student,
            NOT is_student AND name IN (SELECT hero FROM stored_screen_names) AS also_filed
        FROM everyone GROUP BY ALL ORDER BY sum(hands) DESC, name, is_student
        """
    )
    return {
        f"{name} (screen name)"
        if not is_student and (name, True, False) in rows
        else name: Selection(name, is_student=is_student, only_unfiled=also_filed)
        for name, is_student, also_filed in rows
    }


# A room, and a screen name there.
Hero = tuple[str, str]


class Filing(NamedTuple):
    """The screen names in what was imported for a student."""

    student: str
    # These include other students' names, and names left unfiled as they may be another player's.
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
    """Returns the heroes whose hands came from those files, or from files in those archives."""
    rows = database.rows(
        "SELECT room, hero, file FROM stored_texts WHERE hero IS NOT NULL "
        "UNION SELECT room, hero, file FROM stored_copies WHERE hero IS NOT NULL"
    )
    return {
        (room, hero)
        for room, hero, file in rows
        if file in sources or any(str(outer) in sources for outer in PurePath(file).parents)
    }


def file_under(
    database: Database, student: str, paths: Sequence[str], heroes: Collection[Hero]
) -> Filing:
    """Files under the student those of `heroes` who were read from `paths` and have no owner.

    The paths alone are not enough, since an earlier file of the same name may be another player's.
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
        # If every screen name belongs to another student, the student's name was probably mistyped.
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
    """Returns the heroes' screen names with their current owners, in the same order."""
    known = {(each.room, each.name): each for each in screen_names(database)}
    return [known[hero] for hero in heroes if hero in known]

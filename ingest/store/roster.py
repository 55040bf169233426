"""The coach's students, and their screen names."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.errors import StandpatError
from ingest.store.database import Connection, Database

_LONGEST_NAME = 80


class ScreenName(NamedTuple):
    room: str
    name: str
    # None if it is nobody's.
    student: str | None
    hands: int


def students(database: Database) -> list[str]:
    with database.reading() as connection:
        return _students(connection)


def _students(connection: Connection) -> list[str]:
    rows = connection.execute("FROM stored_students ORDER BY lower(student)").fetchall()
    return [student for (student,) in rows]


def as_listed(known: Sequence[str], name: str) -> str | None:
    return next((each for each in known if each.casefold() == name.strip().casefold()), None)


def find_student(database: Database, name: str) -> str:
    """The name as the roster has it."""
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
    """The name as the roster has it, or would have it."""
    return as_listed(students(database), name) or _checked(name)


def add_student(database: Database, name: str) -> str:
    """Returns the name as the roster has it, whether it is new or not."""
    with database.writing() as connection:
        return enrol(connection, name)


def enrol(connection: Connection, name: str) -> str:
    if student := as_listed(_students(connection), name):
        return student
    connection.execute("INSERT INTO stored_students VALUES (?)", [_checked(name)])
    return name.strip()


def rename_student(database: Database, student: str, name: str) -> str:
    with database.writing() as connection:
        if as_listed(_students(connection), name) not in (None, student):
            raise StandpatError(f"There is a student '{name}' already. Choose another name.")
        for table in ("students", "screen_names", "homework", "folders"):
            connection.execute(
                f"UPDATE stored_{table} SET student = ? WHERE student = ?",
                [_checked(name), student],
            )
    return name.strip()


def screen_names(database: Database) -> list[ScreenName]:
    """Of every player whose cards are known, the most hands first."""
    with database.reading() as connection:
        rows = connection.execute(
            """
            SELECT room, hero, student, coalesce(hands, 0) AS played
            FROM (SELECT room, hero, count(*) AS hands FROM stored_plays GROUP BY ALL)
            FULL JOIN stored_screen_names USING (room, hero) ORDER BY played DESC, hero, room
            """
        ).fetchall()
    return [ScreenName(*row) for row in rows]


def find_screen_names(
    database: Database, name: str, room: str | None, student: str | None = None
) -> list[ScreenName]:
    """In that room or in all, and among that student's or everyone's."""
    known = [each for each in screen_names(database) if student in (None, each.student)]
    there = [each for each in known if each.room.lower() == (room or each.room).lower()]
    alike = [each for each in there if each.name.casefold() == name.casefold()]
    if found := [each for each in alike if each.name == name] or alike:
        return found
    listed = ", ".join(f"{each.name} on {each.room}" for each in known[:20])
    advice = (
        f"Import its hands first, or choose from: {listed}" if known else "Import their hands first"
    )
    raise StandpatError(
        f"{student or 'The database'} has no screen name "
        f"'{name}'{f' on {room}' * bool(room)}. {advice}."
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
    """To that student, or to nobody. The hands and the notes go with the name."""
    with database.writing() as connection:
        set_owner(connection, names, student)


def set_owner(connection: Connection, names: Sequence[ScreenName], student: str | None) -> None:
    for room, name, *_ in names:
        connection.execute(
            "DELETE FROM stored_screen_names WHERE room = ? AND hero = ?", [room, name]
        )
        if student:
            connection.execute(
                "INSERT INTO stored_screen_names VALUES (?, ?, ?)", [room, name, student]
            )

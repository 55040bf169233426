"""The players and students, their screen names, and which of them a typed name means."""

from collections.abc import Sequence

from analysis.errors import StandpatError
from analysis.results.selection import Selection
from analysis.results.students import ScreenName
from ingest.store.database import Connection, Database

_LONGEST_NAME = 80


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
                "INSERT INTO stored_screen_names (room, hero, student) VALUES (?, ?, ?)",
                [room, name, student],
            )


def heroes(database: Database) -> dict[str, int]:
    """The players whose cards are known, with their numbers of hands, most first."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT hero, count(*) FROM stored_plays GROUP BY hero ORDER BY count(*) DESC, hero"
        )
        return dict(rows.fetchall())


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
    """A screen name or, if there is no such name, a student."""
    known, student = heroes(database), as_listed(students(database), name)
    if student and name not in known:
        return Selection(student, is_student=True)
    return Selection(find_one_person(database, name))


def find_one_person(database: Database, name: str) -> str:
    """The screen name, unless the roster says that it is different people's in different rooms."""
    hero = find_hero(heroes(database), name)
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
    with database.reading() as connection:
        rows = connection.execute(
            """
            WITH counted AS (SELECT room, hero, count(*) AS hands FROM stored_plays GROUP BY ALL)
            SELECT coalesce(student, hero) AS name, student IS NOT NULL AS is_student,
                NOT is_student AND name IN (SELECT hero FROM stored_screen_names) AS also_filed
            FROM counted LEFT JOIN stored_screen_names USING (room, hero)
            GROUP BY ALL ORDER BY sum(hands) DESC, name, is_student
            """
        ).fetchall()
    return {
        f"{name} (screen name)"
        if not is_student and (name, True, False) in rows
        else name: Selection(name, is_student=is_student, only_unfiled=also_filed)
        for name, is_student, also_filed in rows
    }

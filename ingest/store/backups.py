"""Backs up the database to one file, and restores it without restoring withdrawn access."""

import shutil
from contextlib import ExitStack
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

import duckdb

from ingest.files.writing import replacing
from ingest.store import erasing
from ingest.store.access import (
    NO_ACCESS,
    Access,
    access_beside,
    note_coaches,
    save_beside,
    stored_access,
)
from ingest.store.coaching import roster
from ingest.store.damage import read_values
from ingest.store.database import Connection, Database, DatabaseError
from ingest.store.migrations import FIRST_WITH_ACCOUNTS, FIRST_WITH_STUDENT_IDS
from ingest.store.rows import count_of


class Backup(NamedTuple):
    path: Path
    hands: int


class Restored(NamedTuple):
    hands: int
    # Where the database that was there has gone.
    replaced: Path | None
    # Students who were removed after the backup, and so were removed again. One who was not yet on
    # the backup's roster is named by their screen names.
    deleted_again: list[str]
    # Students of the backup whom the replaced database did not have.
    returned: list[str]
    # The addresses that can now sign in, and those of the backup that cannot.
    invited: list[str]
    not_invited: list[str]
    # Students who were invited after the backup. They are on the roster, with no hands.
    added: list[str]


def back_up(database: Database, target: Path | None = None) -> Backup:
    """Writes a copy of the database without any trace of deleted rows, by default beside it."""
    if not database.exists():
        raise DatabaseError(
            f"There is nothing to back up in {database.path}. Import hands first, or name "
            "another database with --db."
        )
    if target is None or target.is_dir():
        target = _unused_name(database, target or database.path.parent, "")
    elif target.exists():
        raise DatabaseError(f"{target} exists already, and was left as it is. Choose another name.")
    with database.explained(), ExitStack() as turn:
        turn.enter_context(database.turn(to_read=True))
        hands = _check(database)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with replacing(Database(target).path, private=True) as draft:
                database.copy_to(draft)
                # Release the database first, so that other commands need not wait for the
                # compaction.
                turn.close()
                Database(draft).compact()
        except (OSError, duckdb.IOException, duckdb.FatalException) as error:
            cause = getattr(error, "strerror", None) or str(error).rpartition(": ")[2]
            raise DatabaseError(
                f"Cannot write {target}: {cause}. Choose another place for the backup."
            ) from error
    return Backup(target, hands)


def inspect_backup(path: Path) -> Backup:
    """Raises DatabaseError unless it is a whole database that this release can open."""
    backup = Database(path)
    if not path.is_file():
        raise DatabaseError(f"There is no backup {path}. Check the path.")
    with backup.explained():
        return Backup(path, _check(backup))


def restore(database: Database, backup: Backup, *, with_removed: bool = False) -> Restored:
    """Replaces the database with a backup.

    The current invitations and accounts are kept. Students who were removed after the backup stay
    removed, unless `with_removed` is set.
    """
    if backup.path == database.path:
        raise DatabaseError(f"{backup.path} is the database itself. Name a backup of it.")
    with database.explained():
        database.path.parent.mkdir(parents=True, exist_ok=True)
        with database.turn(), replacing(database.path, private=True) as draft:
            if database.exists():
                database.must_be_free()
            copy, version = erasing.working_copy(backup.path, draft)
            present = _present_of(database)
            with copy.writing() as connection:
                restored = _bring_forward(connection, version, present, with_removed=with_removed)
                access = stored_access(connection)
            if copy.erasure_due.exists() or present.access.deletions:
                copy.compact()
            if access != NO_ACCESS:
                save_beside(database, access)
            return restored._replace(replaced=_set_aside(database))


class _Present(NamedTuple):
    access: Access
    # The students' ids, if the database can be read.
    students: set[str] | None
    # True if the database is unused, as on a new machine. The backup's invitations then apply.
    is_new: bool


def _present_of(database: Database) -> _Present:
    """Reads the access and the students of the database that is about to be replaced.

    The caller must hold the database's turn. The file may be damaged or old, and is not changed.
    """
    beside = access_beside(database)
    if not database.exists():
        return _Present(beside or NO_ACCESS, None, is_new=not _has_students(beside))
    try:
        with database.connect(read_only=True) as connection:
            version = database.version(connection)
            if version < FIRST_WITH_STUDENT_IDS:
                return _Present(beside or NO_ACCESS, None, is_new=False)
            access = stored_access(connection, invitations_only=version < FIRST_WITH_ACCOUNTS)
            ids = {
                id_ for (id_,) in connection.execute("SELECT id FROM stored_students").fetchall()
            }
            had_hands = count_of(connection, "standpat_format WHERE last_text_id > 0")
    except (DatabaseError, duckdb.Error, UnicodeDecodeError):
        return _Present(beside or NO_ACCESS, None, is_new=False)
    access = access.with_deletions_of(beside or NO_ACCESS)
    was_used = ids or had_hands or _has_students(access) or _has_students(beside)
    return _Present(access, ids, is_new=not was_used)


def _has_students(access: Access | None) -> bool:
    return bool(access and (access.invitations or access.withdrawn or access.deletions))


def _bring_forward(
    connection: Connection, version: int, present: _Present, *, with_removed: bool
) -> Restored:
    """Applies the current access and deletions to a copy of a backup of format `version`."""
    was_invited = {each.address for each in stored_access(connection).invitations}
    deletions = present.access.deletions
    deleted = [] if with_removed else erasing.delete_again(connection, deletions, version)
    erasing.note_as_applied(connection, deletions)
    students = connection.execute("SELECT student, id FROM stored_students ORDER BY 1").fetchall()
    returned = []
    if present.students is not None and not present.is_new and version >= FIRST_WITH_STUDENT_IDS:
        returned = [student for student, id_ in students if id_ not in present.students]
    if not present.is_new:
        connection.execute(
            "INSERT INTO stored_withdrawn FROM stored_invitations; "
            "DELETE FROM stored_invitations; DELETE FROM stored_accounts"
        )
    if present.access.coaches:
        note_coaches(connection, present.access.coaches)
    for account in present.access.accounts:
        connection.execute("DELETE FROM stored_accounts WHERE address = ?", [account.address])
        connection.execute("INSERT INTO stored_accounts VALUES (?, ?, ?, ?)", account)
    added = _invite_again(connection, present.access, by_name=version < FIRST_WITH_STUDENT_IDS)
    for address, _, student_id, invited_at in present.access.withdrawn:
        connection.execute(
            "INSERT INTO stored_withdrawn SELECT ?, student, ? FROM stored_students WHERE id = ? "
            "EXCEPT FROM stored_withdrawn",
            [address, invited_at, student_id],
        )
    invited = [each.address for each in stored_access(connection).invitations]
    hands = count_of(connection, "stored_hands")
    return Restored(
        hands, None, deleted, returned, invited, sorted(was_invited - {*invited}), added
    )


def _invite_again(connection: Connection, present: Access, *, by_name: bool) -> list[str]:
    """Adds the current invitations to the copy. Returns the students that had to be added.

    A student in the backup with the same name but another id is another person, unless `by_name`.
    """
    added = []
    for address, name, student_id, invited_at in present.invitations:
        if by_name:
            connection.execute(
                "UPDATE stored_students SET id = $id WHERE lower(student) = lower($name) "
                "AND $id NOT IN (SELECT id FROM stored_students)",
                {"id": student_id, "name": name},
            )
        if not count_of(connection, "stored_students WHERE id = ?", [student_id]):
            added.append(roster.unused_name(connection, name))
            connection.execute("INSERT INTO stored_students VALUES (?, ?)", [added[-1], student_id])
        student = roster.student_with(connection, student_id)
        connection.execute(
            "INSERT INTO stored_invitations VALUES (?, ?, ?)", [address, student, invited_at]
        )
    return added


def _set_aside(database: Database) -> Path | None:
    if not database.exists():
        database.beside("wal").unlink(missing_ok=True)
        return None
    aside = _unused_name(database, database.path.parent, "replaced-")
    with replacing(aside, private=True) as copy:
        shutil.copyfile(database.path, copy)
    if database.beside("wal").exists():
        database.beside("wal").replace(f"{aside}.wal")
    return aside


def _unused_name(database: Database, folder: Path, kind: str) -> Path:
    name = f"{database.path.name}.{kind}{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    names = (folder / f"{name}{f'-{n}' if n else ''}.backup" for n in count())
    return next(path for path in names if not path.exists())


def _check(database: Database) -> int:
    """Reads every value, so that any damage is found now. Returns the number of hands."""
    with database.connect(read_only=True) as connection:
        if not database.version(connection):
            raise DatabaseError(f"{database.path} holds no standpat data. Check the path.")
        read_values(connection)
        database.must_be_whole(connection)
        return count_of(connection, "stored_hands")

"""Make a removal final: in the database's own bytes, and in the copies that standpat has kept.

DuckDB only marks a row as deleted, so the file is written anew. An empty file beside the database
says that this is still to be done, so that neither a kill nor a full disk leaves it undone.
"""

import glob
import shutil
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from ingest.files.writing import replacing
from ingest.store.access import (
    HAND_DIGEST,
    ID_DIGEST,
    NAME_DIGEST,
    SCREEN_NAME_DIGEST,
    Deletion,
    stored_access,
)
from ingest.store.damage import is_damage
from ingest.store.database import Connection, Database, DatabaseError
from ingest.store.hands import removal
from ingest.store.hands.removal import Removal, RoomAndNumber
from ingest.store.migrations import FIRST_WITH_STUDENT_IDS


def remove(
    database: Database,
    path: str | None,
    player: str | None,
    student: str | None = None,
    hand: RoomAndNumber | None = None,
) -> Removal:
    """Calls `removal.remove`, and then erases every trace of the removed rows from the file."""
    removed = removal.remove(database, path, player, student, hand)
    try:
        erase_removed(database)
    except DatabaseError as error:
        raise DatabaseError(
            "The removal is done, but its text is still in unused parts of the database's file. "
            f"The next review clears it. {error}"
        ) from error
    return removed


def catch_up(database: Database) -> None:
    """Finishes an interrupted erasure. A failure is ignored, so that other work can go on."""
    with suppress(DatabaseError):
        erase_removed(database)


def erase_removed(database: Database) -> None:
    if not (database.erasure_due.exists() and database.exists()):
        return
    with database.explained(), database.writers_turn():
        with database.connect(read_only=False) as connection:
            deletions = stored_access(connection).deletions
            owners = connection.execute(
                "SELECT name FROM unnest(?::VARCHAR[]) t(name) "
                f"WHERE {ID_DIGEST.format('name')} IN (SELECT id FROM stored_deletions)",
                [[folder.name for folder in database.beside("inbox").glob("*")]],
            ).fetchall()
        for (owner,) in owners:
            shutil.rmtree(database.beside("inbox") / owner, ignore_errors=True)
        database.compact()
        if deletions:
            for kind in ("format", "replaced"):
                for copy in database.own_copies(kind):
                    _erase_from(copy, deletions, can_be_cleaned=kind == "replaced")
        database.erasure_due.unlink(missing_ok=True)


def _erase_from(copy: Path, deletions: Sequence[Deletion], *, can_be_cleaned: bool) -> None:
    """A copy that may hold a deleted student is cleaned, or deleted if it cannot be cleaned.

    A copy from before an upgrade cannot be cleaned, because that would change its format.
    """
    made_at = datetime.fromtimestamp(copy.stat().st_mtime, UTC).replace(tzinfo=None)
    if all(deletion.deleted_at < made_at for deletion in deletions):
        return
    if can_be_cleaned:
        try:
            with replacing(copy, private=True) as draft:
                cleaned, version = working_copy(copy, draft)
                with cleaned.writing() as connection:
                    delete_again(connection, deletions, version)
                cleaned.compact()
            copy.with_name(f"{copy.name}.wal").unlink(missing_ok=True)
            return
        except (DatabaseError, duckdb.Error, UnicodeDecodeError) as error:
            if not is_damage(error):
                raise
    for file in copy.parent.glob(f"{glob.escape(copy.name)}*"):
        file.unlink()


def working_copy(source: Path, draft: Path) -> tuple[Database, int]:
    """Copies a backup to `draft`. Returns the copy and its format version."""
    copy = Database(draft)
    Database(source).copy_to(draft)
    with copy.connect(read_only=True) as connection:
        return copy, copy.version(connection)


def delete_again(connection: Connection, deletions: Sequence[Deletion], version: int) -> list[str]:
    """Applies the deletions that came after this copy was made. Returns whose data was deleted.

    `version` is the copy's format before any upgrade. In older formats a student has no id, and is
    found by name.
    """
    deleted: list[str] = []
    for deletion in note_as_applied(connection, deletions):
        if version < FIRST_WITH_STUDENT_IDS:
            is_them, values = f"{NAME_DIGEST.format('?')} = ?", [deletion.id, deletion.name]
        else:
            is_them, values = f"{ID_DIGEST.format('id')} = ?", [deletion.id]
        found = connection.execute(f"SELECT student FROM stored_students WHERE {is_them}", values)
        students = [student for (student,) in found.fetchall()]
        screen_names = _delete_as_then(connection, deletion, students[0] if students else None)
        deleted += students or screen_names
    return deleted


def note_as_applied(connection: Connection, deletions: Sequence[Deletion]) -> list[Deletion]:
    """Records the deletions in this database, and returns those that were new to it."""
    known = {deletion.key for deletion in stored_access(connection).deletions}
    new = [deletion for deletion in deletions if deletion.key not in known]
    for deletion in new:
        connection.execute("INSERT INTO stored_deletions VALUES (?, ?, ?, ?, ?)", deletion)
    return new


def _delete_as_then(connection: Connection, deletion: Deletion, student: str | None) -> list[str]:
    """Deletes a student with the screen names that they had when deleted, and returns those.

    In this older copy they may have other screen names too, and theirs may not yet be filed.
    """
    if not student:
        student = deletion.id
        connection.execute("INSERT INTO stored_students VALUES (?, uuid())", [student])
    theirs = connection.execute(
        f"""
        SELECT room, hero FROM stored_screen_names WHERE student = $student
            AND list_contains($names::VARCHAR[], {SCREEN_NAME_DIGEST.format("$id")})
        UNION SELECT room, hero FROM stored_plays
        WHERE list_contains($hands::VARCHAR[], {HAND_DIGEST.format("$id")}) ORDER BY ALL
        """,
        {
            "student": student,
            "id": deletion.id,
            "names": deletion.screen_names,
            "hands": deletion.first_hands,
        },
    ).fetchall()
    connection.execute("DELETE FROM stored_screen_names WHERE student = ?", [student])
    for name in theirs:
        connection.execute("DELETE FROM stored_screen_names WHERE room = ? AND hero = ?", name)
        connection.execute("INSERT INTO stored_screen_names VALUES (?, ?, ?)", [*name, student])
    removal.remove_rows(connection, None, None, student, None)
    return [f"{hero} on {room}" for room, hero in theirs]

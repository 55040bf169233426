"""Copy the database to one file, and put such a copy back."""

import shutil
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ingest.files.writing import replacing
from ingest.store.damage import read_values
from ingest.store.database import Database, DatabaseError
from ingest.store.rows import count_of


class Backup(NamedTuple):
    path: Path
    hands: int


def back_up(database: Database, target: Path | None = None) -> Backup:
    """A copy of the database as it is, in whatever format. By default it goes beside it."""
    if not database.exists():
        raise DatabaseError(
            f"There is nothing to back up in {database.path}. Import hands first, or name "
            "another database with --db."
        )
    if target is None or target.is_dir():
        target = _unused_name(database, target or database.path.parent, "")
    elif target.exists():
        raise DatabaseError(f"{target} exists already, and was left as it is. Choose another name.")
    with database.explained(), database.turn(to_read=True):
        hands = _check(database)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            database.copy_to(Database(target).path)
        except OSError as error:
            raise DatabaseError(
                f"Cannot write {target}: {error.strerror}. Choose another place for the backup."
            ) from error
    return Backup(target, hands)


def inspect_backup(path: Path) -> Backup:
    """Raises DatabaseError unless it is a whole database that this release can open."""
    backup = Database(path)
    if not path.is_file():
        raise DatabaseError(f"There is no backup {path}. Check the path.")
    with backup.explained():
        return Backup(path, _check(backup))


def restore(database: Database, backup: Backup) -> Path | None:
    """Returns where the database that was there has gone. It may be damaged, so it is not read."""
    if backup.path == database.path:
        raise DatabaseError(f"{backup.path} is the database itself. Name a backup of it.")
    with database.explained():
        database.path.parent.mkdir(parents=True, exist_ok=True)
        with database.turn(), replacing(database.path) as draft:
            Database(backup.path).copy_to(draft)
            if not database.exists():
                database.beside("wal").unlink(missing_ok=True)
                return None
            database.must_be_free()
            aside = _unused_name(database, database.path.parent, "replaced-")
            with replacing(aside) as copy:
                shutil.copyfile(database.path, copy)
            if database.beside("wal").exists():
                database.beside("wal").replace(f"{aside}.wal")
            return aside


def _unused_name(database: Database, folder: Path, kind: str) -> Path:
    name = f"{database.path.name}.{kind}{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    names = (folder / f"{name}{f'-{n}' if n else ''}.backup" for n in count())
    return next(path for path in names if not path.exists())


def _check(database: Database) -> int:
    """The number of hands. Every value is read, so that damage shows before it matters."""
    with database.connect(read_only=True) as connection:
        if not database.version(connection):
            raise DatabaseError(f"{database.path} holds no standpat data. Check the path.")
        read_values(connection)
        hands = count_of(connection, "stored_hands")
    database.must_be_whole()
    return hands

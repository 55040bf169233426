"""Find the database, and open it for one short unit of work at a time.

DuckDB lets only one process have a file open for writing, so the dashboard, a server and any
number of commands take turns under a lock.
"""

import errno
import filecmp
import glob
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

import duckdb
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from analysis.errors import StandpatError
from analysis.results.version import engine_version
from ingest.files.finding import name_of, path_of
from ingest.files.writing import clear_abandoned_drafts, make_private, replacing
from ingest.store.connections import (
    CONFIG,
    ROWS_A_GROUP,
    attach,
    attached_to_read,
    cursor,
    in_memory,
    open_file,
    quoted,
)
from ingest.store.damage import AFTER_DAMAGE, DAMAGE, LOCKED, advice_for, is_cut_short, read_values
from ingest.store.migrations import FIRST_WITH_ACCOUNTS, MIGRATIONS
from ingest.store.schema import MACROS, TABLES, VIEWS

Connection: TypeAlias = duckdb.DuckDBPyConnection

_LOCK_WAIT_SECONDS = 120
_OUTSIDER_WAIT_SECONDS = 5


class DatabaseError(StandpatError):
    """The database cannot be opened or written."""


@dataclass
class _SharedConnection:
    path: Path
    opened: Connection | None = None
    turn: ExitStack = field(default_factory=ExitStack)

    def end_turn(self) -> None:
        self.opened = None
        self.turn.close()


_SHARED: ContextVar[_SharedConnection | None] = ContextVar("shared", default=None)


@dataclass(frozen=True)
class Database:
    path: Path

    def __post_init__(self) -> None:
        name = name_of(self.path)
        if name != str(self.path) or (os.sep == "/" and "\\" in name):
            raise DatabaseError(
                f"A database cannot be at {name}: the path has a backslash, or bytes that are "
                "not text. Choose another."
            )

    @cached_property
    def _left_as(self) -> list[int]:
        """`last_change` after this object's last write. Until it differs, nothing is checked."""
        return []

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A read-only connection. A file that does not exist yet reads as an empty database."""
        with self.explained(), ExitStack() as stack:
            if (shared := _SHARED.get()) and shared.path == self.path:
                opened = shared.opened = shared.opened or shared.turn.enter_context(self._opened())
            else:
                opened = stack.enter_context(self._opened())
            yield stack.enter_context(cursor(opened))

    @contextmanager
    def reading_apart(self) -> Iterator[Connection]:
        """As `reading`, but in a DuckDB that nothing else uses, so its settings may be changed."""
        with self.reading() as connection:
            if not self.exists():
                yield connection
                return
        with self.explained(), self.turn(to_read=True), self.connect(read_only=True) as connection:
            yield connection

    @contextmanager
    def one_connection(self) -> Iterator[None]:
        """This thread's reads share one turn and one connection, until it writes."""
        token = _SHARED.set(shared := _SharedConnection(self.path))
        try:
            yield
        finally:
            _SHARED.reset(token)
            shared.end_turn()

    @contextmanager
    def _opened(self) -> Iterator[Connection]:
        with ExitStack() as stack, ExitStack() as file:
            if self.exists():
                stack.enter_context(self.turn(to_read=True))
                opened = self._patiently(lambda: file.enter_context(attached_to_read(self.path)))
                with cursor(opened) as connection:
                    is_older = self.version(connection) < len(MIGRATIONS)
                if is_older:
                    file.close()
                    self._bring_up_to_date()
                    opened = file.enter_context(attached_to_read(self.path))
            else:
                _migrate(opened := stack.enter_context(in_memory()), 0)
            yield opened

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A connection inside one transaction: all of the work is stored, or none of it."""
        with self.explained(), self.writers_turn(), self.connect(read_only=False) as connection:
            connection.begin()
            yield connection
            connection.commit()

    @contextmanager
    def writers_turn(self) -> Iterator[None]:
        """A turn, in which the file exists, is whole, and has the present format."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.turn():
            clear_abandoned_drafts(self.path.parent)
            self._bring_up_to_date()
            yield
            self._left_as[:] = self.last_change()

    def prepare_to_write(self) -> None:
        """So that a fault shows now."""
        with self.writing():
            pass

    def rows(self, query: str, values: object = None) -> list[tuple[Any, ...]]:
        """One query, in a turn of its own."""
        with self.reading() as connection:
            return connection.execute(query, values).fetchall()

    def column(self, query: str, values: object = None) -> list[Any]:
        return [value for (value,) in self.rows(query, values)]

    def execute(self, statement: str, values: object = None) -> list[tuple[Any, ...]]:
        """One change, in a transaction of its own."""
        with self.writing() as connection:
            return connection.execute(statement, values).fetchall()

    def exists(self) -> bool:
        """An empty file has nothing to lose, and makes way for a database."""
        return self.path.is_dir() or (self.path.exists() and self.path.stat().st_size > 0)

    def last_change(self) -> tuple[int, ...]:
        """A value that differs after any write, for caches to key on."""
        stamps: list[int] = []
        for path in (self.path, self.beside("wal")):
            try:
                status = path.stat()
            except FileNotFoundError:
                continue
            stamps += [status.st_mtime_ns, status.st_size]
        return tuple(stamps)

    def beside(self, suffix: str) -> Path:
        return self.path.with_name(f"{self.path.name}.{suffix}")

    @property
    def erasure_due(self) -> Path:
        """This file exists while the database's own may still hold the bytes of removed rows."""
        return self.beside("erase")

    def own_copies(self, kind: str) -> list[Path]:
        """Those that standpat has kept unasked: "format" at upgrades, "replaced" at restores."""
        return [*self.path.parent.glob(f"{glob.escape(self.path.name)}.{kind}-*.backup")]

    @contextmanager
    def turn(self, *, to_read: bool = False) -> Iterator[None]:
        """While it lasts, no other standpat command has the file open."""
        if shared := _SHARED.get():
            shared.end_turn()
        if self.path.is_dir():
            raise DatabaseError(f"{self.path} is a folder. Give --db the name of a file.")
        if not os.access(self.path.parent, os.W_OK):
            if not to_read:
                raise PermissionError(errno.EACCES, "its folder is read-only")
            yield
            return
        # Waiting at the gate first keeps a busy reader from taking the lock again and again.
        lock = FileLock(self.beside("lock"), timeout=_LOCK_WAIT_SECONDS, thread_local=False)
        with FileLock(self.beside("gate"), timeout=_LOCK_WAIT_SECONDS):
            lock.acquire(poll_interval=0.01)
        try:
            yield
        finally:
            lock.release()

    def is_awaited(self) -> bool:
        """Whether another command waits for its turn."""
        try:
            with FileLock(self.beside("gate"), timeout=0):
                return False
        except Timeout:
            return True

    def connect(self, *, read_only: bool) -> Connection:
        """Only during a turn."""
        return self._patiently(lambda: open_file(self.path, read_only=read_only))

    def _patiently(self, open_it: Callable[[], Connection]) -> Connection:
        """Waits a little for another program that has the file open."""
        # DuckDB would open a CSV or JSON file as if it were a database, and save nothing.
        with self.path.open("rb") as file:
            if file.read(12)[8:] != b"DUCK":
                raise self._foreign()
        deadline = time.monotonic() + _OUTSIDER_WAIT_SECONDS
        while True:
            try:
                return open_it()
            except duckdb.IOException as error:
                if DAMAGE.search(str(error)) or time.monotonic() > deadline:
                    raise
                time.sleep(0.1)

    def must_be_whole(self, connection: Connection) -> None:
        """Refuses a file that is cut short."""
        if is_cut_short(connection, self.path.stat().st_size):
            raise DatabaseError(f"The end of {self.path} is missing. {AFTER_DAMAGE}")

    def must_be_free(self) -> None:
        """Refuses a file that another program has open, damaged or not. Only during a turn."""
        try:
            # With a block size that is not the file's, DuckDB takes its lock and then gives up,
            # before it has written anything.
            attach(self.path, "BLOCK_SIZE 16384").close()
        except (duckdb.Error, UnicodeDecodeError) as error:
            if LOCKED.search(str(error)):
                raise DatabaseError(
                    f"Another program has {self.path} open, so it was left as it is. Close that "
                    "program, and try again."
                ) from error

    def _foreign(self) -> DatabaseError:
        return DatabaseError(
            f"{self.path} is not a standpat database, and was left as it is. Check the path."
        )

    def version(self, connection: Connection) -> int:
        """Refuses a database that is another program's, or a newer release's."""
        try:
            versions = connection.execute("SELECT version FROM standpat_format").fetchall()
        except duckdb.CatalogException:
            if connection.execute("FROM information_schema.tables").fetchall():
                raise self._foreign() from None
            return 0
        if len(versions) != 1:
            raise self._foreign()
        [(version,)] = versions
        if version > len(MIGRATIONS):
            raise DatabaseError(
                f"{self.path} was written by a newer standpat (format {version}; this one reads up "
                f"to {len(MIGRATIONS)}), and was left as it is. Upgrade standpat."
            )
        return int(version)

    def _bring_up_to_date(self) -> None:
        if not self.exists():
            with (
                replacing(self.path, private=True) as draft,
                duckdb.connect(draft, config=CONFIG) as new,
            ):
                _migrate(new, 0)
                new.execute("CHECKPOINT")
                # A log left by a deleted database must not be replayed into this one.
                self.beside("wal").unlink(missing_ok=True)
            return
        if tuple(self._left_as) == self.last_change():
            return
        # Merely opening it for writing can change a file that is not ours to change.
        with self.connect(read_only=True) as connection:
            version = self.version(connection)
            # Any write packs these rows again.
            read_values(connection, last_rows=ROWS_A_GROUP)
            self.must_be_whole(connection)
        if version < len(MIGRATIONS):
            if version:
                self._keep_format(version)
            if 0 < version < FIRST_WITH_ACCOUNTS:
                # Releases of those formats left removed rows in the file, and files open to all.
                self.erasure_due.touch()
                name = glob.escape(self.path.name)
                for file in (self.path, *self.path.parent.glob(f"{name}.*.backup")):
                    make_private(file)
            with self.connect(read_only=False) as connection:
                _migrate(connection, version)

    def _keep_format(self, version: int) -> None:
        """An earlier copy under the same name stays, unless it is of this very file."""
        copies = (self.beside(f"format-{version}{f'-{n}' if n else ''}.backup") for n in count())
        self.copy_to(
            next(c for c in copies if not c.exists() or filecmp.cmp(c, self.path, shallow=False))
        )

    def copy_to(self, target: Path) -> None:
        """One whole file, with what is still in the log. Only during a turn, and unconnected."""
        with replacing(target, private=True) as draft:
            shutil.copyfile(self.path, draft)
            if self.beside("wal").exists():
                shutil.copyfile(self.beside("wal"), f"{draft}.wal")
                with open_file(draft, read_only=False) as connection:
                    connection.execute("CHECKPOINT")

    def compact(self) -> None:
        """Writes the file anew, without the bytes of deleted rows.

        Only during a turn, and unconnected.
        """
        with replacing(self.path, private=True) as draft, self.connect(read_only=False) as old:
            # This empties the log, which must not be replayed into the new file.
            old.execute("CHECKPOINT db")
            old.execute(f"ATTACH {quoted(draft)} AS new (ROW_GROUP_SIZE {ROWS_A_GROUP})")
            old.execute("COPY FROM DATABASE db TO new")
            # Unlike closing, it reports a full disk.
            old.execute("CHECKPOINT new")

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns the failures of the disk and of DuckDB into one line for the user."""
        try:
            yield
        except Timeout:
            raise DatabaseError(
                f"{self.path} stayed busy for {_LOCK_WAIT_SECONDS} seconds. "
                "Let the other standpat command finish, and try again."
            ) from None
        except RuntimeError as error:
            # This is how DuckDB reports a Ctrl-C during a query.
            if "interrupted" in str(error):
                raise KeyboardInterrupt from None
            raise
        except (OSError, duckdb.Error, UnicodeDecodeError) as error:
            cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
            raise DatabaseError(
                f"Cannot use the database {self.path}: {cause:.300}. {advice_for(error)}"
            ) from error


def _migrate(connection: Connection, version: int) -> None:
    """Bring a database of that format to the present one. Format 0 is an empty database."""
    steps = [*enumerate(MIGRATIONS[version:], start=version + 1)]
    if not version:
        steps = [(len(MIGRATIONS), f"{TABLES} INSERT INTO standpat_format VALUES (0, false, 0)")]
    for number, step in steps:
        connection.begin()
        connection.execute(step)
        if number == len(MIGRATIONS):
            views = (f"CREATE OR REPLACE VIEW {name} AS {query};" for name, query in VIEWS.items())
            connection.execute(MACROS + "".join(views))
        connection.execute("UPDATE standpat_format SET version = ?", [number])
        connection.commit()


def data_folder() -> Path:
    return Path(os.environ.get("STANDPAT_HOME") or user_data_path("standpat", appauthor=False))


def choose_database(path: Path | None = None) -> Database:
    """The given file, else STANDPAT_DB, else the one in the user's data folder."""
    chosen = path or os.environ.get("STANDPAT_DB") or data_folder() / "standpat.duckdb"
    return Database(path_of(chosen).resolve())


def demo_database() -> Database:
    # Other baselines deal other hands under the same numbers, so each engine has its own file.
    return Database(data_folder() / "demo" / f"students-{engine_version()}.duckdb")

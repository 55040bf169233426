"""Open the database for one short unit of work at a time.

DuckDB lets only one process have a file open for writing, so nobody holds a connection: the
dashboard and any number of commands take turns under a lock.
"""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import duckdb
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from analysis.errors import StandpatError
from ingest.store.schema import MIGRATIONS

Connection: TypeAlias = duckdb.DuckDBPyConnection
Row: TypeAlias = tuple[object, ...]

_LOCK_WAIT_SECONDS = 120
_OUTSIDER_WAIT_SECONDS = 5
_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    # Lets users open the file with the older DuckDB that their other tools may have.
    "storage_compatibility_version": "v1.4.0",
}


class DatabaseError(StandpatError):
    """The database cannot be opened or written."""


def data_folder() -> Path:
    return Path(os.environ.get("STANDPAT_HOME") or user_data_path("standpat", appauthor=False))


def choose_database(path: Path | None = None) -> "Database":
    """The given file, else STANDPAT_DB, else the one in the user's data folder."""
    chosen = path or os.environ.get("STANDPAT_DB") or data_folder() / "standpat.duckdb"
    return Database(Path(chosen).expanduser().resolve())


@dataclass(frozen=True)
class Database:
    path: Path

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A read-only connection. A file that does not exist yet reads as an empty database."""
        with ExitStack() as stack:
            stack.enter_context(self._explained())
            if self.path.exists() and self.path.stat().st_size:
                stack.enter_context(self._turn())
                connection = stack.enter_context(self._connect(read_only=True))
                if self._version(connection) < len(MIGRATIONS):
                    connection.close()
                    with self._connect(read_only=False) as writable:
                        self._migrate(writable)
                    connection = stack.enter_context(self._connect(read_only=True))
            else:
                connection = stack.enter_context(duckdb.connect(":memory:", config=_CONFIG))
                self._migrate(connection)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A connection inside one transaction: all of the work is stored, or none of it."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._turn(), self._connect(read_only=False) as connection:
                self._migrate(connection)
                connection.begin()
                yield connection
                connection.commit()

    def last_change(self) -> tuple[int, ...]:
        """A value that differs after any write, for caches to key on."""
        stamps: list[int] = []
        for path in (self.path, self._beside("wal")):
            try:
                status = path.stat()
            except FileNotFoundError:
                continue
            stamps += [status.st_mtime_ns, status.st_size]
        return tuple(stamps)

    def _beside(self, suffix: str) -> Path:
        return self.path.with_name(f"{self.path.name}.{suffix}")

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if self.path.is_dir():
            raise DatabaseError(f"{self.path} is a folder. Give --db the name of a file.")
        # Waiting at the gate first keeps a busy reader from taking the lock again and again.
        lock = FileLock(self._beside("lock"), timeout=_LOCK_WAIT_SECONDS)
        with FileLock(self._beside("gate"), timeout=_LOCK_WAIT_SECONDS):
            lock.acquire(poll_interval=0.01)
        try:
            yield
        finally:
            lock.release()

    def _connect(self, *, read_only: bool) -> Connection:
        self._check_signature()
        deadline = time.monotonic() + _OUTSIDER_WAIT_SECONDS
        while True:
            try:
                return duckdb.connect(str(self.path), read_only=read_only, config=_CONFIG)
            except duckdb.IOException:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)

    def _check_signature(self) -> None:
        """DuckDB would open a CSV or JSON file as if it were a database, and save nothing.

        It also refuses an empty file, which has nothing to lose and so makes way.
        """
        if self.path.exists():
            with self.path.open("rb") as file:
                start = file.read(12)
            if not start:
                self.path.unlink()
            elif start[8:] != b"DUCK":
                raise self._foreign()

    def _foreign(self) -> DatabaseError:
        return DatabaseError(
            f"{self.path} is not a standpat database, and was left as it is. Choose another --db."
        )

    def _version(self, connection: Connection) -> int:
        tables = connection.execute("SELECT table_name FROM information_schema.tables").fetchall()
        if not tables:
            return 0
        if ("standpat_format",) not in tables:
            raise self._foreign()
        [(version,)] = connection.execute("SELECT version FROM standpat_format").fetchall()
        if version > len(MIGRATIONS):
            raise DatabaseError(
                f"{self.path} was written by a newer standpat (format {version}; this one reads up "
                f"to {len(MIGRATIONS)}), and was left as it is. Upgrade standpat."
            )
        return int(version)

    def _migrate(self, connection: Connection) -> None:
        for version in range(self._version(connection), len(MIGRATIONS)):
            connection.begin()
            connection.execute(MIGRATIONS[version])
            connection.execute("UPDATE standpat_format SET version = ?", [version + 1])
            connection.commit()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Timeout:
            raise DatabaseError(
                f"{self.path} stayed busy for {_LOCK_WAIT_SECONDS} seconds. "
                "Let the other standpat command finish, and try again."
            ) from None
        except (OSError, duckdb.IOException, duckdb.TransactionException) as error:
            raise DatabaseError(
                f"Cannot use the database {self.path}: {str(error).splitlines()[0]}. Close any "
                "other program that has it open, and check that its disk can be written to."
            ) from error


def insert(connection: Connection, table: str, rows: Sequence[Sequence[object]]) -> None:
    """Append rows whose values are in the order of the table's columns."""
    import polars as pl

    if rows:
        columns = [pl.Series(f"c{at}", values) for at, values in enumerate(zip(*rows, strict=True))]
        connection.register("incoming", pl.DataFrame(columns))
        connection.execute(f"INSERT INTO {table} SELECT * FROM incoming")
        connection.unregister("incoming")


def records(
    connection: Connection, query: str, values: Mapping[str, object] | None = None
) -> list[dict[str, Any]]:
    result = connection.execute(query, values)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

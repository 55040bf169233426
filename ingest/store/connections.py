"""The ways to open a file with DuckDB. `database.py` says when each may be used."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection as Connection

ROWS_A_GROUP = 16_384
# What a worker process needs while it reviews, with room to spare.
_BYTES_A_WORKER = 2**30
CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    # Lets users open the file with the older DuckDB that their other tools may have.
    "storage_compatibility_version": "v1.4.0",
}
# The DuckDB that last read a file, with the file's path. It no longer has the file open.
_IDLE = deque[tuple[Path, Connection]](maxlen=1)


def open_file(path: Path, *, read_only: bool) -> Connection:
    if read_only:
        return duckdb.connect(path, read_only=True, config=CONFIG)
    # Closing packs a table's last group of rows again, so smaller groups make it much quicker.
    return attach(path, f"ROW_GROUP_SIZE {ROWS_A_GROUP}")


def _start(path: Path) -> Connection:
    # DuckDB would otherwise spill into the current folder, which a service cannot write to.
    return duckdb.connect(":memory:", config=CONFIG | {"temp_directory": f"{path}.tmp"})


def attach(path: Path, option: str) -> Connection:
    connection = _start(path)
    try:
        _leave_memory_for_workers(connection)
        connection.execute(f"ATTACH {quoted(path)} AS db ({option}); USE db")
    except BaseException:
        connection.close()
        raise
    return connection


def quoted(path: Path) -> str:
    return "'{}'".format(str(path).replace("'", "''"))


def _leave_memory_for_workers(connection: Connection) -> None:
    """DuckDB takes four fifths of the machine's memory, but a worker runs on each core too."""
    [(usual, cores)] = connection.execute(
        "SELECT parse_formatted_bytes(current_setting('memory_limit')), current_setting('threads')"
    ).fetchall()
    connection.execute(f"SET memory_limit = '{max(usual - cores * _BYTES_A_WORKER, usual // 3)}B'")


@contextmanager
def attached_to_read(path: Path) -> Iterator[Connection]:
    """Yields a DuckDB to take a `cursor` from.

    Starting one takes ten times as long as attaching a file to it, so it is kept for the next read.
    """
    last, instance = None, None
    with suppress(IndexError):
        last, instance = _IDLE.pop()
    if not instance or last != path:
        instance = _start(path)
    try:
        instance.execute(f"ATTACH {quoted(path)} AS db (READ_ONLY)")
        yield instance
        instance.execute("DETACH db")
    except BaseException:
        instance.close()
        raise
    _IDLE.append((path, instance))


def cursor(instance: Connection) -> Connection:
    """A connection to the attached file, with temporary tables of its own."""
    connection: Connection = instance.cursor()
    connection.execute("USE db")
    return connection


def in_memory() -> Connection:
    connection = duckdb.connect(":memory:", config=CONFIG)
    connection.execute("ATTACH ':memory:' AS db; USE db")
    return connection

"""Find damage in a database file, and say what to do about a failure of the disk or of DuckDB.

DuckDB opens a file that is cut short, and notices damage only in the blocks that it reads. It
reads more when it closes a file that it has written to, and then reports nothing.
"""

import re
import struct
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import duckdb

# They only choose the advice: the wording differs between systems and languages.
NO_ROOM = re.compile("No space left|File too large|not enough space|quota exceeded")
DAMAGE = re.compile("(?i)corrupt|checksum|could not read (?:enough|all)|not a valid DuckDB")
# DuckDB's own words, for a file that another process has open.
LOCKED = re.compile("Could not set lock|already open in")
AFTER_DAMAGE = (
    "It seems damaged, and was left as it is. Go back to a backup with standpat restore, or "
    "import your files into a new --db."
)
_OUR_WORDS_FOR_DAMAGE = re.compile("seems damaged|not a standpat database")

# DuckDB's file layout: three headers, of which the last two take turns, and then the blocks.
_HEADER_BYTES = 4096
_HEADER = struct.Struct("<8xQ8xqQQ")
_CHECKSUM_BYTES, _PAGES_A_BLOCK = 8, 64
_NO_PAGE = -1


def is_damage(error: BaseException) -> bool:
    """Whether it says that the file is no sound database, and not that the disk or lock failed."""
    return bool(DAMAGE.search(str(error)) or _OUR_WORDS_FOR_DAMAGE.search(str(error)))


def advice_for(error: Exception) -> str:
    if NO_ROOM.search(str(error)):
        return "The disk is full. Free some space and run the command again; nothing is lost."
    if isinstance(error, duckdb.OutOfMemoryException):
        return "Close other programs, and run the command again; nothing is lost."
    if isinstance(error, FileNotFoundError | FileExistsError | NotADirectoryError):
        return "Check the path."
    if not DAMAGE.search(str(error)):
        if isinstance(error, OSError | duckdb.IOException | duckdb.TransactionException):
            return "Close any other program that has it open, and check that it can be written to."
        if isinstance(error, duckdb.InvalidInputException | duckdb.BinderException):
            return "Check the names that you gave the command."
    return AFTER_DAMAGE


def is_cut_short(path: Path) -> bool:
    """Whether a block that is in use is missing. A sound file may lack free blocks at its end."""
    with path.open("rb") as file:
        headers = file.read(3 * _HEADER_BYTES)
        try:
            _, free_list, blocks, block_bytes = max(
                _HEADER.unpack_from(headers, at * _HEADER_BYTES) for at in (1, 2)
            )
            missing = range((path.stat().st_size - 3 * _HEADER_BYTES) // block_bytes, blocks)
            if not missing:
                return False
            numbers = _numbers_from(file, free_list, block_bytes)
            free = {*islice(numbers, min(next(numbers, 0), blocks))}
        except struct.error:
            return True
    return not free.issuperset(missing)


def _numbers_from(file: BinaryIO, page: int, block_bytes: int) -> Iterator[int]:
    """The contents of a chain of metadata pages. Each begins with the address of the next."""
    count = (block_bytes - _CHECKSUM_BYTES) // _PAGES_A_BLOCK // 8
    while page != _NO_PAGE:
        index, block = divmod(page, 1 << 56)
        file.seek(3 * _HEADER_BYTES + block * block_bytes + _CHECKSUM_BYTES + index * count * 8)
        page, *numbers = struct.unpack(f"<{count}q", file.read(count * 8))
        yield from numbers


def read_values(connection: duckdb.DuckDBPyConnection, last_rows: int | None = None) -> None:
    """Read each table, or its end, so that DuckDB raises its error for a damaged block."""
    tables = connection.execute("SELECT table_name, estimated_size FROM duckdb_tables()")
    for table, rows in tables.fetchall():
        quoted, first = table.replace('"', '""'), max(rows - last_rows, 0) if last_rows else 0
        connection.execute(
            f'SELECT max(hash(COLUMNS(*))) FROM "{quoted}" WHERE rowid >= {first}'
        ).fetchall()

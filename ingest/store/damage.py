"""Find damage in a database file, and say what to do about a failure of the disk or of DuckDB.

DuckDB opens a file that is cut short, and notices damage only in the blocks that it reads. It
reads more when it closes a file that it has written to, and then reports nothing.
"""

import re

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

# What comes before the first block of a DuckDB file.
_HEADER_BYTES = 3 * 4096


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


def is_cut_short(connection: duckdb.DuckDBPyConnection, file_bytes: int) -> bool:
    """Whether a block that is in use is missing. A sound file may lack free blocks at its end."""
    [(block_bytes, blocks, used)] = connection.execute(
        "SELECT block_size, total_blocks, used_blocks FROM pragma_database_size() "
        "WHERE database_name = current_database()"
    ).fetchall()
    present, part = divmod(file_bytes - _HEADER_BYTES, block_bytes)
    if present >= blocks:
        return False
    if part or present < used:
        return True
    lasts = connection.execute("SELECT max(block_id) FROM pragma_metadata_info()").fetchall()
    for (table,) in connection.execute("SELECT table_name FROM duckdb_tables()").fetchall():
        lasts += connection.execute(
            "SELECT max(greatest(block_id, list_max(additional_block_ids))) "
            "FROM pragma_storage_info(?)",
            [table],
        ).fetchall()
    return any(last is not None and last >= present for (last,) in lasts)


def read_values(connection: duckdb.DuckDBPyConnection, last_rows: int | None = None) -> None:
    """Read each table, or its end, so that DuckDB raises its error for a damaged block."""
    tables = connection.execute("SELECT table_name, estimated_size FROM duckdb_tables()")
    for table, rows in tables.fetchall():
        quoted, first = table.replace('"', '""'), max(rows - last_rows, 0) if last_rows else 0
        connection.execute(
            f'SELECT max(hash(COLUMNS(*))) FROM "{quoted}" WHERE rowid >= {first}'
        ).fetchall()

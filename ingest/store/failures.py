"""What to do about a failure of the disk or of DuckDB."""

import re

import duckdb

# They only choose the advice: the wording differs between systems and languages.
_NO_ROOM = re.compile("No space left|File too large|not enough space|quota exceeded")
DAMAGE = re.compile("(?i)corrupt|checksum|could not read (?:enough|all)|not a valid DuckDB")
# DuckDB's own words, for a file that another process has open.
LOCKED = re.compile("Could not set lock|already open in")
AFTER_DAMAGE = (
    "It seems damaged, and was left as it is. Go back to a backup with standpat restore, or "
    "import your files into a new --db."
)


def advice_for(error: Exception) -> str:
    if _NO_ROOM.search(str(error)):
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

"""The files and folders that were read, and what was rejected in them."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from time import time_ns
from typing import NamedTuple

from ingest.files.finding import STANDARD_INPUT
from ingest.rooms.room import Rejected, StoredReject
from ingest.store.database import Connection, Database
from ingest.store.rows import count_of, create_temporary, insert, insert_columns, to_columns

_RETRIED_AT_ONCE = 2_000


@dataclass
class Contents:
    """What a source held."""

    files: int = 1
    # Imported, duplicate or rejected.
    hands: int = 0
    # By reason.
    skipped: dict[str, int] = field(default_factory=Counter)
    other_files: list[str] = field(default_factory=list)
    summaries: int = 0


class ImportedSource(NamedTuple):
    # The reader's version, and the file's size and time. Empty if it must be read again.
    stamp: str
    contents: Contents
    # It has hands that the user removed, which an import by its path brings back.
    removed: bool


def imported_sources(database: Database) -> dict[str, ImportedSource]:
    rows = database.rows("SELECT source, stamp, account, removed FROM stored_sources")
    return {
        source: ImportedSource(stamp, Contents(**json.loads(contents)), removed)
        for source, stamp, contents, removed in rows
    }


def save_sources(connection: Connection, read: Mapping[str, ImportedSource]) -> None:
    connection.execute(
        "DELETE FROM stored_sources WHERE source IN (SELECT unnest(?::VARCHAR[]))", [[*read]]
    )
    contents = [json.dumps(vars(source.contents)) for source in read.values()]
    rows = to_columns([*read.values()], only=("stamp", "removed"), source=[*read], account=contents)
    insert_columns(connection, "stored_sources", [rows])


class RemovalMark(NamedTuple):
    """Changes if a restore or a removal takes hands away while an import runs."""

    inode: int
    removed: int

    def lost_hands_since(self, earlier: "RemovalMark") -> bool:
        return self.inode != earlier.inode or self.removed > earlier.removed


def removal_mark(database: Database, connection: Connection) -> RemovalMark:
    return RemovalMark(database.path.stat().st_ino, count_of(connection, "stored_removed"))


def remembered_folders(database: Database) -> list[str]:
    return database.column("SELECT folder FROM stored_folders ORDER BY folder")


def remember_folders(database: Database, folders: Iterable[str]) -> None:
    if new := sorted({*folders} - {*remembered_folders(database)}):
        database.execute(
            "INSERT INTO stored_folders (folder) "
            "SELECT unnest(?) EXCEPT SELECT folder FROM stored_folders",
            [new],
        )


def forget_folder(database: Database, folder: str) -> None:
    database.execute("DELETE FROM stored_folders WHERE folder = ?", [folder])


def save_rejects(connection: Connection, rejects: Sequence[StoredReject], reader: str) -> None:
    """Each takes the place of any earlier reject of the same hand."""
    if rejects:
        create_temporary(connection, "rejected", StoredReject)
        insert(connection, "rejected", rejects)
        connection.execute(
            """
            DELETE FROM stored_rejects a USING rejected b WHERE a.file = b.file
                AND coalesce(a.first_line, a.line) = coalesce(b.first_line, b.line)
                AND a.text IS NOT DISTINCT FROM b.text;
            INSERT INTO stored_rejects BY NAME SELECT *, ? AS reader, ? AS refused_at FROM rejected
            """,
            [reader, time_ns()],
        )
    forget_stale_dismissals(connection)


def forget_stale_dismissals(connection: Connection) -> None:
    connection.execute(
        "DELETE FROM stored_dismissed "
        "WHERE (file, line, reason) NOT IN (SELECT file, line, reason FROM stored_rejects)"
    )


def forget_earlier_rejects(connection: Connection, sources: Sequence[str], began: int) -> None:
    """Of sources that have been read to their end since that time, with the hands in `arrived`.

    Standard input is other text each time, so a reject from it stays until that hand arrives.
    """
    connection.execute(
        """
        DELETE FROM stored_rejects
        WHERE refused_at < ? AND source IN (SELECT unnest(?::VARCHAR[]))
            AND (source <> ? OR text IS NULL)
        """,
        [began, sources, STANDARD_INPUT],
    )
    if count_of(connection, "stored_rejects WHERE source = ?", [STANDARD_INPUT]):
        connection.execute(
            "DELETE FROM stored_rejects WHERE source = ? AND split_part(text, chr(10), 1) IN "
            "(SELECT split_part(text, chr(10), 1) FROM arrived WHERE contains(text, hand_no))",
            [STANDARD_INPUT],
        )


def list_rejects(
    database: Database, sources: Sequence[str] | None = None, most: int | None = None
) -> tuple[list[Rejected], Counter[str]]:
    """In the order of their files and lines, and how many each source has in all."""
    chosen = (
        "FROM stored_rejects WHERE $sources::VARCHAR[] IS NULL "
        "OR source IN (SELECT unnest($sources::VARCHAR[]))"
    )
    with database.reading() as connection:
        rows = connection.execute(
            f"SELECT file, line, reason {chosen} ORDER BY ALL LIMIT $most",
            {"sources": sources, "most": most},
        ).fetchall()
        counts = connection.execute(
            f"SELECT source, count(*) {chosen} GROUP BY source", {"sources": sources}
        ).fetchall()
    return [Rejected(*row) for row in rows], Counter(dict(counts))


def due_for_a_retry(database: Database, reader: str) -> list[StoredReject]:
    """Some of the hands that another reader refused."""
    rows = database.rows(
        f"SELECT {', '.join(StoredReject._fields)} FROM stored_rejects "
        f"WHERE text IS NOT NULL AND reader <> ? LIMIT {_RETRIED_AT_ONCE}",
        [reader],
    )
    return [StoredReject(*row) for row in rows]


def forget_rejects(connection: Connection, rejects: Sequence[StoredReject]) -> None:
    """By their text too, since standard input has other hands at the same line each time."""
    create_temporary(connection, "retried", StoredReject)
    insert(connection, "retried", rejects)
    connection.execute(
        "DELETE FROM stored_rejects a USING retried b "
        "WHERE a.file = b.file AND a.first_line = b.first_line AND a.text = b.text"
    )

"""All that a server holds of one student, as a zip."""

from pathlib import Path

import polars as pl

from analysis.results.selection import ALL_HANDS, EVERYONE
from ingest.contract import ExportedTable
from ingest.export.hands import export_tables, export_text, write_csv
from ingest.files.writing import zipped
from ingest.pipeline.uploads import short_name
from ingest.server.privacy import StudentsDatabase
from ingest.store.coaching.roster import heroes
from ingest.store.rows import frame

_VIEWS = (
    *("students", "invitations", "notes", "questions", "homework"),
    *("practice", "drill_answers", "set_reads", "rejects", "other_hands", "typed_prizes"),
)


def everything_of(database: StudentsDatabase) -> bytes:
    def write(folder: Path) -> list[str]:
        if heroes(database):
            export_text(database, folder / "hands.txt", EVERYONE, ALL_HANDS)
            tables = [table for table in ExportedTable if table not in _VIEWS]
            export_tables(database, folder, "csv", tables, EVERYONE, ALL_HANDS)
        with database.reading() as connection:
            for view in _VIEWS:
                rows = frame(
                    connection, f"SELECT COLUMNS(lambda name: name <> 'rowid') FROM {view}"
                )
                if view == "rejects":
                    names = [short_name(database, file) for file in rows["file"]]
                    rows = rows.with_columns(file=pl.Series(names, dtype=pl.String))
                with (folder / f"{view}.csv").open("wb") as file:
                    write_csv(rows, file)
        return []

    return zipped(write)

"""A player's practice or drill answers, as one CSV file to download."""

from io import BytesIO

from analysis.results.selection import ALL_HANDS, Selection
from ingest.export.hands import write_csv
from ingest.store.database import Database
from ingest.store.queries.sql import table_of


def answers_csv(database: Database, table: str, selection: Selection) -> bytes:
    """`table` is "practice" or "drill_answers"."""
    file = BytesIO()
    write_csv(table_of(database, table, selection, ALL_HANDS), file)
    return file.getvalue()

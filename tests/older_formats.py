"""Databases as earlier releases left them."""

import lzma
from pathlib import Path

import duckdb

from ingest.store.migrations import MIGRATIONS

# The present names of a released table and of two columns.
RENAMED = {"stored_fields": "stored_styles", "rung": "hands_met", "field": "reads_stamp"}


def released(version):
    """The bytes of a database that the release of that format wrote, from simulated hands."""
    path = Path(__file__).parent / "ingest" / "store" / f"format-{version}.duckdb.xz"
    return lzma.decompress(path.read_bytes())


def write_older_format(current, path, version):
    """That format's own tables, filled with their columns of a current database."""
    with duckdb.connect(path, config={"storage_compatibility_version": "v1.4.0"}) as older:
        for migration in MIGRATIONS[:version]:
            older.execute(migration)
        older.execute("UPDATE standpat_format SET version = ?", [version])
        tables = older.execute("SELECT table_name FROM duckdb_tables()").fetchall()
        older.execute(f"ATTACH '{current.path}' AS new (READ_ONLY)")
        for (table,) in tables:
            # Those of today are among the other hands.
            if table not in ("standpat_format", "stored_finishes"):
                names = [column[0] for column in older.execute(f"DESCRIBE {table}").fetchall()]
                columns = ", ".join(f'"{RENAMED.get(name, name)}"' for name in names)
                source = RENAMED.get(table, table)
                older.execute(f"INSERT INTO {table} SELECT {columns} FROM new.{source}")
        if version >= 3:
            older.execute(
                "UPDATE standpat_format SET last_text_id = (SELECT max(id) FROM stored_texts)"
            )

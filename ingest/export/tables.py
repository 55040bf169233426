"""Write hands, results, decisions, leaks and notes as CSV or Parquet."""

from collections.abc import Sequence
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

import polars as pl

from analysis.errors import StandpatError
from analysis.results.selection import Picked, Selection
from ingest.export.hands import NO_MATCH
from ingest.files.writing import must_be_new, replacing, writing_to
from ingest.store.database import Database
from ingest.store.hands.texts import hands_with_texts
from ingest.store.queries.sql import table_of

# A spreadsheet runs a cell that starts so, even in quotes.
_A_FORMULA = r"^(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r])"


def export_tables(
    database: Database,
    out: Path,
    kind: str,
    tables: Sequence[str],
    selection: Selection,
    picked: Picked,
) -> dict[str, int]:
    """`kind` is csv or parquet, and `out` one table's file or else a folder. Returns the rows."""
    one_file = out.suffix.lower() == f".{kind}"
    if one_file and len(tables) > 1:
        raise StandpatError(
            f"A .{kind} file holds one table. Choose it with --table, or give --out a folder."
        )
    paths = {name: out if one_file else out / f"{name}.{kind}" for name in tables}
    if not hands_with_texts(database, selection, picked)[0]:
        raise StandpatError(NO_MATCH)
    counts = {}
    # All or none, so that an export that was stopped can be run again.
    with writing_to(out), ExitStack() as drafts:
        for path in paths.values():
            must_be_new(path)
        for name, path in paths.items():
            rows = table_of(database, name, selection, picked)
            path.parent.mkdir(exist_ok=True)
            draft = drafts.enter_context(replacing(path))
            # Polars reports a failure of the disk in errors of its own, so Python does the writing.
            packed = BytesIO()
            _write_csv(rows, packed) if kind == "csv" else rows.write_parquet(packed)
            draft.write_bytes(packed.getbuffer())
            counts[name] = len(rows)
    return counts


def _write_csv(rows: pl.DataFrame, file: BytesIO) -> None:
    """With a byte-order mark, without which Excel misreads every letter beyond ASCII."""
    flat = rows.with_columns(pl.col(pl.List(pl.String)).list.join(", "))
    harmless = flat.with_columns(pl.col(pl.String).str.replace(_A_FORMULA, "'$1"))
    harmless.write_csv(
        file, include_bom=True, quote_style="non_numeric", datetime_format="%Y-%m-%d %H:%M:%S"
    )

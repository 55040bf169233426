"""Reports and exports as a zip, for the dashboard to hand to the browser."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from analysis.results.selection import Picked, Selection
from ingest.contract import ExportedTable
from ingest.export.hands import export_phh, export_text
from ingest.export.reports import write_for_everyone
from ingest.export.tables import export_tables
from ingest.store.database import Database


def _zipped(write: Callable[[Path], list[str]]) -> bytes:
    """`write` fills a folder, and returns what it left out."""
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "files")).mkdir()
        if left_out := write(folder):
            (folder / "left out.txt").write_text("\n".join(left_out), encoding="utf-8")
        return Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()


def every_report(database: Database, filters: Selection, form: str, masked: bool) -> bytes:
    def write(folder: Path) -> list[str]:
        _, left_out = write_for_everyone(database, filters, folder, form, masked)
        return [f"{student} has no priced hand that matches." for student in left_out]

    return _zipped(write)


def export(database: Database, kind: str, selection: Selection, picked: Picked) -> bytes:
    def write(folder: Path) -> list[str]:
        if kind == "phh":
            left_out = export_phh(database, folder / "hands.phhs", selection, picked).left_out
            return [f"{hands:,}: {why}" for why, hands in left_out.items()]
        if kind == "text":
            export_text(database, folder / "hands.txt", selection, picked)
        else:
            export_tables(database, folder, kind, [*ExportedTable], selection, picked)
        return []

    return _zipped(write)

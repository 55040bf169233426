"""Write stored hands as their original text, as PHH, or as tables in CSV or Parquet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

import polars as pl
import polars.selectors as cs

from analysis.errors import StandpatError
from analysis.poker.dealer import IllegalHand
from analysis.results.selection import ALL_HANDS, EVERYONE, Picked, Selection
from ingest.contract import ExportedTable
from ingest.export.as_phh import as_phh
from ingest.files.writing import must_be_new, replacing, writing_to, zipped
from ingest.pipeline.workers import Progress, batched, in_order, quietly, usable_cores, workers
from ingest.store.database import Database
from ingest.store.hands.texts import StoredText, hands_with_texts
from ingest.store.queries.sql import table_of

_HANDS_A_JOB = 200
# A process takes about as long to start as this many hands take to write as PHH.
_HANDS_A_PROCESS = 500


def _matching(
    database: Database, selection: Selection, picked: Picked
) -> tuple[int, Iterator[list[StoredText]]]:
    total, hands = hands_with_texts(database, selection, picked)
    if not total:
        raise StandpatError("No stored hand matches, so nothing was written. Check the options.")
    return total, hands


def export_text(database: Database, out: Path, selection: Selection, picked: Picked) -> int:
    """Writes each selected player's original text of each hand. Returns the number of hands."""
    total, hands = _matching(database, selection, picked)
    with writing_to(out):
        must_be_new(out)
        with replacing(out) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
            for texts in hands:
                for text in dict.fromkeys(stored.text for stored in texts):
                    file.write(f"{text}\n\n\n")
    return total


class ExportSummary(NamedTuple):
    hands: int
    # The number of hands that were left out, by reason.
    left_out: Counter[str]


def export_phh(
    database: Database,
    out: Path,
    selection: Selection = EVERYONE,
    picked: Picked = ALL_HANDS,
    progress: Progress = quietly,
    cores: int | None = None,
) -> ExportSummary:
    """Writes hands as PHH. If a player is selected, only that player's hole cards are written.

    `out` is a .phhs file, a .phh file for one hand, or else a folder.
    """
    total, hands = _matching(database, selection, picked)
    if out.suffix.lower() == ".phh" and total > 1:
        raise StandpatError(
            f"A .phh file holds one hand, and {total:,} match. Write to a .phhs file or to a "
            "folder, or choose one with --hand."
        )
    left_out, cores = Counter[str](), cores or usable_cores()

    def written(pool: Executor) -> Iterator[tuple[str, str]]:
        jobs = ((some,) for some in batched(hands, _HANDS_A_JOB))
        converted = chain.from_iterable(in_order(pool, as_phh, jobs, 2 * cores))
        for done, hand in enumerate(converted, start=1):
            if isinstance(hand, IllegalHand):
                left_out[str(hand)] += 1
            else:
                yield hand
            progress(done, total)

    with writing_to(out), workers(min(cores, total // _HANDS_A_PROCESS), 1) as pool:
        one_file = out.suffix.lower() in (".phh", ".phhs")
        count = (_write_file if one_file else _write_folder)(out, written(pool))
    return ExportSummary(count, left_out)


def _write_file(out: Path, hands: Iterator[tuple[str, str]]) -> int:
    must_be_new(out)
    if not (first := next(hands, None)):
        return 0
    count = 1
    with replacing(out) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(first[1] if out.suffix.lower() == ".phh" else f"[1]\n{first[1]}")
        for count, (_, text) in enumerate(hands, start=2):
            file.write(f"\n[{count}]\n{text}")
    return count


def _write_folder(out: Path, hands: Iterator[tuple[str, str]]) -> int:
    if out.is_dir() and any(out.glob("*.phh")):
        raise StandpatError(f"{out} has PHH files already. Choose a new folder.")
    out.mkdir(exist_ok=True)
    names: Counter[str] = Counter()
    written: list[Path] = []
    try:
        for label, text in hands:
            # The room and hand number come from an imported file, so they must not be able to form
            # a path outside the folder.
            name = re.sub(r"[^A-Za-z0-9]+", "-", label)[:100]
            names[name.lower()] += 1
            again = f"_{names[name.lower()]}" if names[name.lower()] > 1 else ""
            written.append(out / f"{name}{again}.phh")
            written[-1].write_text(text, encoding="utf-8", newline="\n")
    except BaseException:
        # Remove the files written so far, so that an interrupted export can be run again.
        for path in written:
            path.unlink(missing_ok=True)
        raise
    return names.total()


# A spreadsheet runs a cell that starts like this as a formula, even if it is quoted.
_A_FORMULA = r"^(\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r])"


def export_tables(
    database: Database,
    out: Path,
    kind: str,
    tables: Sequence[str],
    selection: Selection,
    picked: Picked,
) -> dict[str, int]:
    """Writes tables as `kind`, "csv" or "parquet". Returns each table's number of rows.

    `out` is a file for one table, or else a folder.
    """
    one_file = out.suffix.lower() == f".{kind}"
    if one_file and len(tables) > 1:
        raise StandpatError(
            f"A .{kind} file holds one table. Choose it with --table, or give --out a folder."
        )
    paths = {name: out if one_file else out / f"{name}.{kind}" for name in tables}
    # A student may have practised before they have any hands.
    if "practice" not in tables or table_of(database, "practice", selection, picked).is_empty():
        _matching(database, selection, picked)
    counts = {}
    # The files appear only when all are written, so that an interrupted export can be run again.
    with writing_to(out), ExitStack() as drafts:
        for path in paths.values():
            must_be_new(path)
        for name, path in paths.items():
            rows = table_of(database, name, selection, picked)
            path.parent.mkdir(exist_ok=True)
            draft = drafts.enter_context(replacing(path))
            # Polars reports a failure of the disk in errors of its own, so Python does the writing.
            packed = BytesIO()
            write_csv(rows, packed) if kind == "csv" else _with_zone(rows).write_parquet(packed)
            draft.write_bytes(packed.getbuffer())
            counts[name] = len(rows)
    return counts


def _with_zone(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds a `time_zone` column, because a spreadsheet reads a time with a zone as text."""
    has_times = any(isinstance(kind, pl.Datetime) for kind in rows.dtypes)
    return rows.with_columns(time_zone=pl.lit("UTC")) if has_times else rows


def write_csv(rows: pl.DataFrame, file: IO[bytes]) -> None:
    """Writes CSV with a byte-order mark, without which Excel misreads non-ASCII letters."""
    flat = _with_zone(rows).with_columns(cs.list().cast(pl.List(pl.String)).list.join(", "))
    harmless = flat.with_columns(pl.col(pl.String).str.replace(_A_FORMULA, "'$1"))
    harmless.write_csv(
        file, include_bom=True, quote_style="non_numeric", datetime_format="%Y-%m-%d %H:%M:%S"
    )


def zipped_export(database: Database, kind: str, selection: Selection, picked: Picked) -> bytes:
    def write(folder: Path) -> list[str]:
        if kind == "phh":
            # A page's download may be on a server, whose other cores are for other visitors.
            _, left_out = export_phh(database, folder / "hands.phhs", selection, picked, cores=1)
            return [f"{hands:,}: {why}" for why, hands in left_out.items()]
        if kind == "text":
            export_text(database, folder / "hands.txt", selection, picked)
        else:
            export_tables(database, folder, kind, [*ExportedTable], selection, picked)
        return []

    return zipped(write)

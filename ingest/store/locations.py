"""Where the user's database and the demo's are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

from analysis.results.version import engine_version
from ingest.files.finding import path_of
from ingest.store.database import Database


def data_folder() -> Path:
    return Path(os.environ.get("STANDPAT_HOME") or user_data_path("standpat", appauthor=False))


def choose_database(path: Path | None = None) -> Database:
    """The given file, else STANDPAT_DB, else the one in the user's data folder."""
    chosen = path or os.environ.get("STANDPAT_DB") or data_folder() / "standpat.duckdb"
    return Database(path_of(chosen).resolve())


def demo_database() -> Database:
    # Other baselines deal other hands under the same numbers, so each engine has its own file.
    return Database(data_folder() / "demo" / f"students-{engine_version()}.duckdb")

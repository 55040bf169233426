import shutil

import pytest

from analysis.results.hands import Subject
from ingest.pipeline.importing import import_paths
from ingest.store.database import Database
from tests.ingest.faults import write_hands
from tests.samples import rows


@pytest.fixture
def copy(sample_database, tmp_path):
    """The samples, to be changed."""
    return Database(shutil.copy(sample_database.path, tmp_path / "copy.duckdb"))


@pytest.fixture
def chase(copy):
    [(turn,)] = rows(copy, "SELECT turn FROM decisions WHERE leak = 'chasing' AND round = 2")
    return Subject("PokerStars", "900000000103", "Hero", turn)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "histories").mkdir()
    return tmp_path / "histories"


@pytest.fixture(scope="session")
def many(tmp_path_factory):
    """A folder of overlapping files, and the database of its import."""
    folder = tmp_path_factory.mktemp("histories")
    for at in range(4):
        write_hands(folder / f"{at}.txt", range(1 + 1_500 * at, 1_700 + 1_500 * at))
    clean = Database(tmp_path_factory.mktemp("clean") / "hands.duckdb")
    import_paths(clean, [folder])
    return folder, clean

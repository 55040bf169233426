import shutil

import pytest

from analysis.results.hands import Subject
from ingest.store.database import Database
from tests.samples import rows


@pytest.fixture
def copy(sample_database, tmp_path):
    """The samples, to be changed."""
    return Database(shutil.copy(sample_database.path, tmp_path / "copy.duckdb"))


@pytest.fixture
def chase(copy):
    [(turn,)] = rows(copy, "SELECT turn FROM decisions WHERE leak = 'chasing' AND round = 2")
    return Subject("PokerStars", "900000000103", "Hero", turn)

import pytest
from hypothesis import settings

from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.pipeline.workers import usable_cores
from ingest.store.database import Database
from tests.samples import SAMPLES

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """With -s, as for the benchmarks, one process runs the tests and has the cores to itself."""
    return 0 if config.getoption("capture") == "no" else min(usable_cores(), 4)


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """No test may touch the database of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STANDPAT_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("PYTHONUTF8", "1")
        patch.setenv("TZ", "UTC")
        patch.delenv("STANDPAT_DB", raising=False)
        yield


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "hands.duckdb")


@pytest.fixture(scope="session")
def sample_database(tmp_path_factory):
    """The samples, imported and reviewed. Shared, so only to be read."""
    database = Database(tmp_path_factory.mktemp("samples") / "hands.duckdb")
    import_paths(database, [SAMPLES])
    review_due(database)
    return database

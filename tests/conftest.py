import compileall
import gc
import os
from unittest.mock import patch

import pytest
from hypothesis import settings

from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.pipeline.workers import usable_cores
from ingest.store.database import Database
from tests.samples import ROOT, SAMPLES
from tests.shared_workers import servers_sharing_workers

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers(config):
    """With -s, as for the benchmarks, one process runs the tests and has the cores to itself."""
    # One more than the cores, since a test waits for the disk for a third of its time.
    return 0 if config.getoption("capture") == "no" else min(usable_cores() + 1, 4)


def pytest_xdist_setupnodes():
    """For the processes that run the tests, and for the many commands that those start."""
    # Where Python may not write its own cache, each process would compile the source again.
    for package in ("analysis", "ingest", "dashboard"):
        compileall.compile_dir(ROOT / package, quiet=2)
    # The cores are busy already, so more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Else glibc gives memory back each time that DuckDB closes, and must then ask for it again.
    os.environ.setdefault("MALLOC_TOP_PAD_", str(2**26))
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(2**25))


def pytest_collection_finish():
    """What is loaded by now stays, so searching it for garbage again and again is wasted."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """No test may touch the database of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STANDPAT_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("PYTHONUTF8", "1")
        patch.setenv("TZ", "UTC")
        patch.delenv("STANDPAT_DB", raising=False)
        yield


@pytest.fixture(autouse=True, scope="session")
def _shared_workers(_own_data_folder):
    with servers_sharing_workers():
        yield


@pytest.fixture(autouse=True, scope="session")
def _one_duckdb_thread(worker_id):
    """Tests open small databases thousands of times. A process of the command has every thread."""
    in_parallel = worker_id != "master"
    with patch.dict("ingest.store.connections.CONFIG", {"threads": 1} if in_parallel else {}):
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

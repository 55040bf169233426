"""The dashboard as users get it: started by the command, and seen in Chromium.

Both take seconds to start, so the tests share them. Each has a new tab and an empty database.
"""

import pytest

from ingest.store.database import Database
from tests.browsing import browser, new_tab, serving


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    return Database(tmp_path_factory.mktemp("served") / "hands.duckdb")


@pytest.fixture(scope="session")
def address(served):
    # A user's own module of this name must not shadow the package.
    served.path.with_name("analysis.py").write_text("raise SystemExit('shadowed')")
    with serving(served, cwd=served.path.parent) as address:
        yield address


@pytest.fixture
def database(served):
    with served.turn():
        served.path.unlink(missing_ok=True)
    return served


@pytest.fixture(scope="session")
def chromium():
    with browser() as chromium:
        yield chromium


@pytest.fixture
def page(chromium):
    with new_tab(chromium) as page:
        yield page

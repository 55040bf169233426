"""Run a page of the dashboard in this process, which is much quicker than a browser."""

import os
from unittest.mock import patch

from streamlit.testing.v1 import AppTest

from tests.samples import ROOT


def open_page(database, screen, **address):
    page = AppTest.from_file(str(ROOT / "dashboard" / "app.py"), default_timeout=300)
    page.query_params.update({name: str(value) for name, value in address.items()})
    page.switch_page(f"screens/{screen}.py")
    return run(page, database)


def run(page, database):
    with patch.dict(os.environ, STANDPAT_DB=str(database.path)):
        page.run()
    assert not page.exception, page.exception[0].stack_trace
    return page

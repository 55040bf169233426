"""Run a page of the dashboard in this process, which is much quicker than a browser."""

import os
from unittest.mock import patch

from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest

from tests.samples import ROOT


def open_page(database, screen, **address):
    page = AppTest.from_file(str(ROOT / "dashboard" / "app.py"), default_timeout=300)
    page.query_params.update({name: str(value) for name, value in address.items()})
    [script] = (ROOT / "dashboard").glob(f"screens/*/{screen}.py")
    page.switch_page(script.relative_to(ROOT / "dashboard").as_posix())
    return run(page, database)


def run(page, database):
    with (
        patch.dict(os.environ, STANDPAT_DB=str(database.path)),
        # As in dashboard/launch.py. The search takes longer than drawing a page does.
        patch.object(manifest_scanner, "scan_component_manifests", return_value=[]),
    ):
        page.run()
    assert not page.exception, page.exception[0].stack_trace
    return page

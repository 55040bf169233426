"""The server itself: whose settings it takes, and what it shows of a fault."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import duckdb
import pytest
from playwright.sync_api import expect

from dashboard import launch
from ingest.pipeline.reviewing import review_due
from ingest.store.database import Database
from tests.browsing import new_tab, serving
from tests.samples import CHASE, imported

pytestmark = pytest.mark.xdist_group("dashboard")


@pytest.mark.long
def test_two_tabs_open_at_once_whatever_streamlit_settings_the_user_has(chromium, tmp_path):
    database = Database(tmp_path / "own.duckdb")
    imported(database, CHASE)
    review_due(database)
    home = tmp_path / "home"
    for folder, settings in ((home, '[server]\nbaseUrlPath = "mine"'), (tmp_path, "[broken")):
        (folder / ".streamlit").mkdir(parents=True)
        (folder / ".streamlit" / "config.toml").write_text(settings)
    theirs = {"HOME": str(home), "USERPROFILE": str(home), "STREAMLIT_SERVER_SSL_CERT_FILE": "none"}
    with (
        serving(database, cwd=tmp_path, env=os.environ | theirs) as address,
        new_tab(chromium) as one,
        new_tab(chromium) as other,
    ):
        one.goto(address, wait_until="commit")
        other.goto(f"{address}/leaks", wait_until="commit")
        expect(one.get_by_text("1 hand priced")).to_be_visible()
        expect(other.get_by_text("Costs are measured against")).to_be_visible()


@pytest.mark.long
def test_an_unforeseen_fault_shows_our_own_message(chromium, tmp_path):
    database = Database(tmp_path / "own.duckdb")
    imported(database, CHASE)
    with duckdb.connect(database.path) as connection:
        connection.execute("UPDATE stored_hands SET game = 'no such game'")
    with serving(database, faults=["KeyError"]) as address, new_tab(chromium) as page:
        page.goto(f"{address}/replayer?hand=900000000103")
        expect(page.get_by_text("standpat met a fault of its own")).to_be_visible()
        expect(page.get_by_text("Streamlit")).to_have_count(0)


@pytest.mark.parametrize("fails", [False, True])
def test_files_are_served_during_the_warm_up_and_a_tab_waits_for_its_end(monkeypatch, fails):
    may_end, served = Event(), []

    def warm_up():
        may_end.wait(60)
        served.append("warm")
        if fails:
            raise ImportError

    async def app(scope, receive, send):
        served.append(scope["type"])
        await send({"type": f"{scope['type']}.startup.complete"})

    async def visit():
        server = launch.WarmingUp(app)
        asked = [
            asyncio.create_task(server({"type": kind}, None, asyncio.Queue().put))
            for kind in ("lifespan", "websocket", "http")
        ]
        await asked[-1]
        may_end.set()
        await asyncio.wait_for(asyncio.gather(*asked), 60)

    monkeypatch.setattr(launch, "warm_up", warm_up)
    # Playwright keeps a loop running in this thread.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, visit()).result()
    assert served == ["lifespan", "http", "warm", "websocket"]

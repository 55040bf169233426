"""Serve the dashboard with the real command, and open pages in Chromium."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.running import COMMAND

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("STANDPAT_CHROMIUM") or next(
    filter(None, map(shutil.which, BROWSERS)), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Markdown that would fetch a picture, and HTML that would be drawn.
AWKWARD_NAME = "![x](/fetched.png) <b>**y**"
MENU = {
    "Review": (
        *("Overview", "Leaks", "Hands", "Sessions", "Statistics", "Opponents", "Import"),
        "Enter a hand",
    ),
    "Study": ("Explorer", "Tables", "Practice", "Drill", "Odds lab"),
    "Coach": ("Students", "Audit", "Report and export"),
}

# The first review waits for the engine to compile, perhaps while other tests take the cores.
expect.set_options(timeout=240_000)


@contextmanager
def serving(database, standpat=COMMAND, name="dashboard", faults=(), **options):
    """`faults` are the exceptions that the server must have logged by the end, and no other."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}"
    command = [standpat, "--db", database.path, name, "--no-browser", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("w") as errors, subprocess.Popen(command, stderr=errors, **options) as server:
            try:
                while address not in log.read_text():
                    assert server.poll() is None, log.read_text()
                    time.sleep(0.1)
                yield address
                logged = log.read_text()
                assert ("Traceback" in logged) == bool(faults), logged
                assert all(fault in logged for fault in faults), logged
            finally:
                server.terminate()


@contextmanager
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("no Chromium on the PATH or in STANDPAT_CHROMIUM")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield chromium.new_context(viewport={"width": 1366, "height": 1400}, timezone_id="UTC")
        chromium.close()


@contextmanager
def new_tab(browser):
    """On leaving, it checks that nothing was asked of another machine."""
    with browser.new_page() as page:
        page.set_default_timeout(90_000)
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.on("websocket", lambda socket: requested.append(socket.url))
        yield page
        expect(page.get_by_test_id("stException")).to_have_count(0)
    remote = [url for url in requested if url.startswith(("http", "ws"))]
    assert {urlsplit(url).hostname for url in remote} <= {"127.0.0.1"}
    assert not [url for url in requested if "fetched" in urlsplit(url).path]


def settle(page):
    """Until the script has run, so that no click lands on what is about to be replaced."""
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def go(page, name):
    settle(page)
    open_from_the_menu(page, name)


def open_from_the_menu(page, name):
    section = next(section for section, names in MENU.items() if name in names)
    page.get_by_test_id("stTopNavSection").filter(has_text=section).first.click()
    page.get_by_test_id("stTopNavDropdownLink").filter(has_text=name).click()


def unfold(page, title):
    """An expander scrolls as it opens, and that would shut any list that is opened meanwhile."""
    page.get_by_text(title).click()
    page.wait_for_function(
        "(box) => box.open && !box.style.height && !box.getAnimations().length",
        arg=page.locator("details").filter(has_text=title).element_handle(),
    )


def choose(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()


def unfold_the_filters(page):
    settle(page)
    page.get_by_role("button", name="More filters").click()
    expect(page.get_by_role("button", name="Fewer filters")).to_be_visible()


def figure(page, label):
    metric = page.get_by_test_id("stMetric").filter(has=page.get_by_text(label, exact=True))
    return metric.get_by_test_id("stMetricValue")

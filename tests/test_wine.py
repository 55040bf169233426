"""The built wheel under Windows' own Python. STANDPAT_WINE names a prefix to make once and keep."""

import os
import shutil
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ingest.pipeline.batches import HANDS_A_JOB
from ingest.pipeline.workers import usable_cores
from tests.browsing import browser, go, new_tab
from tests.running import standpat_json
from tests.samples import CHASE, SAMPLES, SHOWDOWN, WALK, changed
from tests.wine import NEEDED, Windows, on_windows

MISSING = [name for program, name in NEEDED.items() if not shutil.which(program)]
pytestmark = [
    pytest.mark.wine,
    pytest.mark.xdist_group("wine"),
    pytest.mark.skipif(bool(MISSING), reason=f"not on the PATH: {', '.join(MISSING)}"),
]
NOTE_EACH_WORKER = """
import os, sys
if "--multiprocessing-fork" in sys.orig_argv:
    open(f"worker-{os.getpid()}", "w").close()
"""


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    prefix = os.environ.get("STANDPAT_WINE") or tmp_path_factory.mktemp("wine")
    windows = Windows(Path(prefix).resolve())
    windows.prepare()
    with windows.booted():
        windows.install(tmp_path_factory.mktemp("wheel"))
        yield windows


@pytest.fixture
def home(tmp_path):
    """Every test works in a folder with spaces and accents, some of them beyond cp1252."""
    (home := tmp_path / "Zoé's mains à Łódź").mkdir()
    for name in ("analysis", "ingest", "dashboard"):
        (home / f"{name}.py").write_text("raise SystemExit('shadowed')")
    return home


@pytest.fixture
def at_home(home):
    return {"cwd": home, "env": {"STANDPAT_HOME": on_windows(home / "données")}}


@pytest.fixture
def standpat(windows, at_home):
    return partial(windows.standpat, **at_home)


@pytest.fixture
def ask(standpat):
    return partial(standpat_json, run=standpat)


def test_names_and_queries_arrive_as_typed(home, ask):
    (home / "hand.txt").write_text(changed(CHASE, ("Hero", "Ca$$h")))
    filed = ask("import", "hand.txt", "--student", "Ca$$h", "--no-review")
    assert filed["student"] == filed["screen_names"][0]["name"] == "Ca$$h"
    assert ask("sql", "SELECT '%OS% $OS' AS said") == [{"said": "%OS% $OS"}]
    (home / "other.txt").write_text(WALK)
    assert ask("import", "other.txt", "--student", "*", "--no-review")["student"] == "*"


def test_paths_with_wildcards_variables_and_a_tilde(home, at_home, ask):
    (folder := home / "été [2026]").mkdir()
    for name, text in (("à.txt", CHASE), ("b.txt", WALK), ("c.log", SHOWDOWN)):
        (folder / name).write_text(text)
    at_home["env"]["HANDS"] = on_windows(folder)
    assert ask("import", r"%HANDS%\*.txt", "--no-review")["imported"] == 2
    files = ask("sql", "SELECT DISTINCT file FROM histories ORDER BY 1")
    assert files == [{"file": on_windows(folder / name)} for name in ("b.txt", "à.txt")]
    (home / "~old.txt").write_text(SHOWDOWN)
    assert ask("import", "~old.txt", "--no-review")["imported"] == 1


@pytest.mark.skipif(usable_cores() < 2, reason="one core starts no worker")
def test_an_import_with_worker_processes(home, at_home, ask):
    count = 4 * HANDS_A_JOB
    hands = (changed(CHASE, ("0103", f"{number:04}")) for number in range(count))
    (home / "many.txt").write_text("\n\n".join(hands), newline="\r\n")
    (site := home / "site").mkdir()
    (site / "sitecustomize.py").write_text(NOTE_EACH_WORKER)
    at_home["env"]["PYTHONPATH"] = on_windows(site)
    assert ask("import", "many.txt", "--no-review")["imported"] == count
    assert len([*home.glob("worker-*")]) >= 2


def test_backup_and_restore(home, ask):
    assert ask("import", on_windows(SAMPLES), "--no-review")["imported"] == 7
    assert ask("backup", "--out", r"copies sûres\première.backup")["hands"] == 7
    removed = ask("remove", "--file", on_windows(SAMPLES / "badugi-cash.txt"), "--yes")
    assert removed["hands"] == 3
    replaced = ask("restore", r"copies sûres\première.backup", "--yes")["replaced"]
    count = "sql", "SELECT count(*) AS hands FROM hands"
    assert (ask(*count), ask(*count, "--db", replaced)) == ([{"hands": 7}], [{"hands": 4}])


def test_a_review_its_report_and_the_dashboard(windows, home, at_home, standpat, ask):
    ask("import", on_windows(SAMPLES), "--no-review")
    assert ask("review") == {"hands": 7, "decisions": 40, "repriced": 0}
    assert "Hero" in standpat("leaks").stdout
    standpat("report", "--out", "fuites d'été.html")
    with (
        windows.serving("dashboard", **at_home) as address,
        browser() as chromium,
        new_tab(chromium) as page,
    ):
        page.goto(address)
        expect(page.get_by_text("3 hands priced, all games")).to_be_visible()
        go(page, "Hands")
        page.locator("tr.opens").first.click()
        expect(page.locator(".seat.hero .card").first).to_be_visible()
        page.goto((home / "fuites d'été.html").as_uri())
        expect(page.get_by_role("heading", level=1)).to_have_text("Hero")
        assert page.evaluate("[...document.images].filter((i) => i.naturalWidth).length") == 2


def test_the_demo_puts_each_planted_habit_first(ask):
    leaks = {report["player"]: report["leaks"] for report in ask("demo", "--no-serve")["reports"]}
    assert not any(leak["significant"] for leak in leaks.pop("Sound"))
    assert {player: found[0]["id"] for player, found in leaks.items()} == {
        "Chaser": "chasing",
        "OverDrawer": "over-drawing",
        "Passive": "missed-value",
        "Improver": "loose-entry",
        "Shover": "bet-sizing",
    }

"""standpat as a stranger installs it, run outside the checkout beside modules of their own."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from functools import partial

import pytest
from playwright.sync_api import expect

from ingest.store.database import Database
from tests.browsing import browser, go, new_tab, serving
from tests.games import DRAWMAHAS, limit_games
from tests.running import standpat_json, standpat_process
from tests.samples import ROOT, SAMPLES

pytestmark = pytest.mark.long


def _uv():
    uv = os.environ.get("UV") or shutil.which("uv")
    assert uv, "Run the tests with: python -m uv run pytest"
    return uv


def _from_the_wheel(folder):
    """With uv, and the locked versions."""
    uv, run = _uv(), partial(subprocess.run, check=True, cwd=ROOT)
    run([uv, "build", "-q", "--wheel", "--out-dir", folder])
    run([uv, "export", "-q", "--no-emit-project", "--no-hashes", "-o", folder / "locked.txt"])
    [wheel] = folder.glob("*.whl")
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    options = ["--python", sys.executable, "--constraints", folder / "locked.txt"]
    run([uv, "tool", "install", "-q", *options, wheel], cwd=folder, env=os.environ | places)
    return shutil.which("standpat", path=folder / "bin")


def _from_git(folder):
    """The latest commit, with pip, and the newest versions."""
    venv.create(folder, with_pip=True)
    scripts = sysconfig.get_path("scripts", "venv", {"base": folder})
    pip = shutil.which("pip", path=scripts)
    subprocess.run([pip, "install", "-q", f"git+{ROOT.as_uri()}"], check=True, cwd=folder)
    return shutil.which("standpat", path=scripts)


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(_from_the_wheel, id="wheel", marks=pytest.mark.xdist_group("wheel")),
        pytest.param(_from_git, id="git", marks=pytest.mark.xdist_group("git")),
    ],
)
def command(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("installed"))


@pytest.fixture
def at_home(tmp_path):
    """The options that run a process in a user's folder."""
    for name in ("analysis", "ingest", "dashboard"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    places = {"STANDPAT_HOME": str(tmp_path), "STANDPAT_DB": str(tmp_path / "own.duckdb")}
    return {"cwd": tmp_path, "env": environment | places}


def test_an_import_a_report_and_the_dashboard(command, at_home, tmp_path):
    standpat = partial(standpat_process, command=command, **at_home)
    assert standpat_json("import", SAMPLES, run=standpat)["reviewed"]["hands"] == 7
    priced = [game["id"] for game in standpat_json("games", run=standpat) if game["priced"]]
    assert priced == [*limit_games(), "27sd", "a5sd", "5cd", *DRAWMAHAS]
    standpat("report", "--out", "leaks.html")
    with (
        serving(Database(tmp_path / "own.duckdb"), command, **at_home) as address,
        browser() as chromium,
        new_tab(chromium) as page,
    ):
        page.goto(address)
        # The Overview is of one currency, and the other three hands are in chips.
        expect(page.get_by_text("3 hands priced, all games")).to_be_visible()
        go(page, "Hands")
        page.locator("tr.opens").first.click()
        expect(page.locator(".seat.hero .card").first).to_be_visible()
        page.goto((tmp_path / "leaks.html").as_uri())
        expect(page.get_by_role("heading", level=1)).to_have_text("Hero")
        assert page.evaluate("[...document.images].filter((i) => i.naturalWidth).length") == 2


def test_the_demo_finds_each_planted_habit_and_leaves_the_users_database_alone(
    command, at_home, tmp_path
):
    standpat = partial(standpat_process, command=command, **at_home)
    demo = standpat_json("demo", "--no-serve", run=standpat)
    assert not (tmp_path / "own.duckdb").exists()
    leaks = {report["player"]: report["leaks"] for report in demo["reports"]}
    for player, habit in (
        ("Chaser", "chasing"),
        ("OverDrawer", "over-drawing"),
        ("Passive", "missed-value"),
        ("Improver", "loose-entry"),
        ("Shover", "bet-sizing"),
    ):
        assert (leaks[player][0]["id"], leaks[player][0]["significant"]) == (habit, True)
    assert not any(leak["significant"] for leak in leaks["Sound"])

    db = ("--db", demo["database"])
    query = "SELECT game, count(*) AS hands FROM hands GROUP BY ALL ORDER BY ALL"
    assert standpat_json("sql", query, *db) == [
        {"game": "27sd", "hands": 300},
        {"game": "27td", "hands": 1_200},
        {"game": "badugi", "hands": 1_200},
    ]
    assert standpat_json("sql", "SELECT DISTINCT agrees FROM showdowns", *db) == [{"agrees": True}]
    homework = {
        work["student"]: work["cost"]["direction"] for work in standpat_json("homework", *db)
    }
    assert homework["Improver"] == "better" != homework["Chaser"]
    assert standpat("leaks", *db).stdout.startswith("Simulated hands")
    again = standpat("demo", "--no-serve").stdout
    assert again.startswith("Simulated hands")
    assert re.search(r"^Chaser +1,200 +[\d.]+ +big bets +Chasing", again, re.M)
    assert re.search(r"^Shover +300 +[\d.]+ +big blinds +Bet sizing", again, re.M)
    assert re.search(r"^Sound +1,000 +\S+ +big bets +none", again, re.M)
    assert len(again.splitlines()) < 20

    with (
        serving(Database(tmp_path / "own.duckdb"), command, "demo", **at_home) as address,
        browser() as chromium,
        new_tab(chromium) as page,
    ):
        page.goto(address)
        expect(page.get_by_text("1,200 hands priced")).to_be_visible()
        page.get_by_role("button", name="Leave the demo").click()
        expect(page.get_by_role("heading", name="Review your draw poker")).to_be_visible()
        page.reload()
        expect(page.get_by_role("heading", name="Review your draw poker")).to_be_visible()


@pytest.mark.parametrize(
    ("built_for", "system", "machine", "minor", "advice"),
    [
        ("win-arm64", "Windows", "ARM64", 13, "--python cpython-3.13-windows-x86_64-none"),
        ("win-amd64", "Windows", "ARM64", 13, None),
        ("macosx-10.15-universal2", "Darwin", "x86_64", 14, "--python 3.13"),
        ("macosx-10.15-universal2", "Darwin", "x86_64", 13, None),
    ],
)
def test_no_wheel_is_built_for_a_python_that_lacks_its_libraries(
    built_for, system, machine, minor, advice, tmp_path
):
    code = f"""
import platform, sys, sysconfig, hatchling.build
sysconfig.get_platform = lambda: {built_for!r}
platform.python_version_tuple = lambda: ('3', '{minor}', '0')
platform.system, platform.machine = lambda: {system!r}, lambda: {machine!r}
hatchling.build.build_editable(sys.argv[1])
"""
    tools = "--no-project", "--isolated", "--with", "hatchling", "--with", "editables"
    build = [_uv(), "run", "-q", *tools, "python", "-c", code, tmp_path]
    done = subprocess.run(build, cwd=ROOT, capture_output=True, text=True, check=False)
    assert any(tmp_path.glob("*.whl")) == (advice is None), done.stderr
    assert advice is None or advice in done.stderr

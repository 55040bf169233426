"""How soon each page is ready in Chromium, beside the same page of a small database."""

import shutil
from contextlib import ExitStack
from datetime import date
from statistics import median
from time import perf_counter

import pytest
from playwright.sync_api import expect

from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.strategy.planted_habits import CHASER, SOUND
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.coaching.homework import assign
from ingest.store.coaching.roster import add_student, give_screen_names, screen_names
from ingest.store.database import Database
from ingest.store.schema import REVIEW_TABLES
from tests.benchmarks.figures import TIMING_ROOM, Figure, at_most, check
from tests.browsing import browser, new_tab, serving, settle

HANDS = 2_000
# Each page, and something that is drawn last on it.
PAGES = {
    "": "You snowed",
    "leaks": "Costs are measured against",
    "leaks?leak=Chasing": "Up to 200",
    "leaks?leak=Over-drawing": "No hand has a mistake of this kind",
    "sessions": "A session is one tournament",
    "hands": "Click a hand to replay it",
    "hands?dealt=A2&sort=Worst+mistake": "Click a hand to replay it",
    "statistics?tab=By+seat": "A difference is not yet a leak",
    "statistics?tab=Starting+hands": "Results include the blinds",
    "opponents": "those met most first",
    "drill": "what do you do?",
    "replayer?hand=7": "The original text",
    "lab?cards=A23K": "Nobody bets or folds",
    "import": "Close your poker client",
}
# The same, once all the hands are one student's.
COACHS_PAGES = {
    "": PAGES[""],
    "students": "Rename or remove a student",
    "audit": "Click one to replay it and write notes",
    "audit?part=Opens": "Use your own chart",
    "audit?part=Homework": "leak to work on",
    "report": "the zip says what it left out",
}
# The ratios reached to the small database, at 100,000 hands and at a million.
# A page that is not here takes the slowest of all.
RATIOS = {
    "": (1.2, 2.1),
    "leaks": (1.2, 2.3),
    "leaks?leak=Chasing": (1.6, 3.8),
    "sessions": (1.3, 2.5),
    "hands": (1.2, 2.3),
    "drill": (1.2, 1.6),
    "a step": (1.1, 1.2),
    "students": (1.4, 3.8),
    **{path: (1.3, 3.5) for path in PAGES if path.startswith("statistics")},
    **{path: (1.5, 4.2) for path in COACHS_PAGES if path.startswith("audit")},
}
SLOWEST = (1.7, 3.1)
# In seconds, whatever the number of hands.
TARGETS = {"": 1, "a step": 0.2, "the first page": 3, "the first page from the port": 3}
SHOWS = "(sign) => document.body.textContent.includes(sign)"
# In the page, so that the time is not that of talking to the browser.
TIMED = """async ([action, sign]) => {
    const texts = () => [document.body, ...[...document.querySelectorAll("*")]
        .map((element) => element.shadowRoot).filter(Boolean)].map((root) => root.textContent);
    const app = document.querySelector("[data-testid=stApp]"), start = performance.now();
    if (action === "next") {
        const press = new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true});
        document.body.dispatchEvent(press);
    } else {
        history.pushState({}, "", action);
        dispatchEvent(new PopStateEvent("popstate"));
    }
    do {
        await new Promise((done) => setTimeout(done, 15));
        if (performance.now() - start > 120_000) throw new Error(`${action} lacks "${sign}"`);
    } while (app.dataset.testScriptState !== "notRunning" || !texts().join().includes(sign));
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    habits = {"Hero": CHASER} | dict.fromkeys("ABCDE", SOUND)
    for at, game in enumerate(("badugi", "27td")):
        table = SimulatedTable(game=GAMES[game], habits=habits, first_number=1 + at * HANDS)
        texts = (write_hand(hand, "Hero") for hand in table.deal(HANDS // 2))
        (folder / f"{game}.txt").write_text("\n\n".join(texts))
    database = Database(tmp_path_factory.mktemp("database") / "hands.duckdb")
    import_paths(database, [folder])
    review_due(database)
    return database


def repeated(small, path, times):
    """The reviewed hands again and again, under new numbers and on later days."""
    shutil.copy(small.path, path)
    changes = {
        "id": f"id + copy * {HANDS}",
        "text_id": f"text_id + copy * {HANDS}",
        "hand_no": f"(hand_no::BIGINT + copy * {2 * HANDS})::VARCHAR",
        "played_at": "played_at + copy * INTERVAL 1 DAY",
    }
    with Database(path).writing() as connection:
        for table in ("hands", "texts", "results", "draws", "plays", *REVIEW_TABLES):
            names = [c[0] for c in connection.execute(f"DESCRIBE stored_{table}").fetchall()]
            columns = ", ".join(changes.get(name, name) for name in names)
            connection.execute(f"CREATE OR REPLACE TEMP TABLE first AS FROM stored_{table}")
            for start in range(1, times, 50):
                connection.execute(
                    f"INSERT INTO stored_{table} SELECT {columns} "
                    f"FROM first, range({start}, {min(start + 50, times)}) r(copy) ORDER BY copy"
                )
    return Database(path)


def with_a_student(small, path):
    shutil.copy(small.path, path)
    database = Database(path)
    give_screen_names(database, screen_names(database), add_student(database, "Chaser"))
    assign(database, "Chaser", "chasing", date(2026, 1, 20))
    return database


def time_pages(database, pages):
    """The median of three visits, each with nothing cached, after one to load the code."""
    times = {path: [] for path in pages}
    # The browser starts first, or the server would warm up while it did.
    with browser() as chromium, ExitStack() as stack:
        started = perf_counter()
        address, answered = stack.enter_context(serving(database)), perf_counter()
        page = stack.enter_context(new_tab(chromium))
        page.goto(address)
        # On its own, `expect` comes to look only once a second.
        page.wait_for_function(SHOWS, arg=PAGES[""], polling=15)
        expect(page.get_by_text(PAGES[""])).to_be_visible()
        opened = perf_counter()
        for _ in range(4):
            for path, sign in pages.items():
                page.evaluate(TIMED, ["./replayer", "Click a hand on any page"])
                # To the dashboard, this is a change.
                database.path.touch()
                times[path].append(page.evaluate(TIMED, [f"./{path}", sign]))
        page.evaluate(TIMED, ["./hands?sort=Biggest+pot&drew=1+1+1", PAGES["hands"]])
        page.locator("tr.opens").first.click()
        page.get_by_role("button", name="Start").click()
        expect(page.get_by_text("1 of ")).to_be_visible()
        settle(page)
        steps = [page.evaluate(TIMED, ["next", f"{at} of "]) for at in range(2, 22)]
    medians = {path: median(found[1:]) for path, found in times.items()}
    first = {"the first page": opened - started, "the first page from the port": opened - answered}
    return medians | first | {"a step": median(steps)}


@pytest.mark.parametrize("pages", [PAGES, COACHS_PAGES], ids=["player", "coach"])
def test_every_page_keeps_up_at_100_000_hands_and_at_a_million(small, tmp_path, pages):
    if pages is COACHS_PAGES:
        small = with_a_student(small, tmp_path / "small.duckdb")
    base, figures = time_pages(small, pages), []
    for at, (hands, limit) in enumerate([(100_000, 1), (1_000_000, 2)]):
        found = time_pages(repeated(small, tmp_path / f"{hands}.duckdb", hands // HANDS), pages)
        for path, seconds in found.items():
            name, reached = f"{hands:,} hands, {path or 'overview'}", RATIOS.get(path, SLOWEST)[at]
            target = at_most(TARGETS.get(path, limit))
            figures += [
                Figure(f"{name}, seconds", seconds, None, target, ".2f"),
                Figure(f"{name}, ratio", seconds / base[path], at_most(TIMING_ROOM * reached)),
            ]
    check(f"pages, and their ratios to those of {HANDS:,} hands", *figures)

"""How soon the explorer shows a line and practice the next spot, beside an empty page."""

from statistics import median, quantiles
from time import sleep

from playwright.sync_api import expect

from ingest.store.database import Database
from tests.benchmarks.figures import TIMING_ROOM, Figure, at_most, check
from tests.benchmarks.test_dashboard import TIMED
from tests.browsing import browser, new_tab, serving

EMPTY = ["./replayer", "Click a hand on any page"]
EARLY = ["fffr", "fffrf", "fffrfc", "fffrfc2", "fffrfc21", "fffrfc21x", "fffrfc21xb"]
LATE = [f"fffrfc21xbc{more}" for more in ("11", "11xb", "11xbc1", "11xbc11xb")]
# A player's pace: the seconds spent on a spot and on its grade.
THINKING = 2
# The ratios reached.
A_LINE, A_SPOT = 3.7, 1.1

PRESSED = """async ([key, sign]) => {
    const shown = () => [...document.querySelectorAll("*")]
        .some((element) => element.shadowRoot?.textContent.includes(sign));
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    do await new Promise((done) => setTimeout(done, 15)); while (!shown());
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def time_lines(page, lines):
    """Each from an empty page, and that page's own time."""
    return [
        (
            page.evaluate(TIMED, EMPTY),
            page.evaluate(TIMED, [f"./explorer?line={line}", "the range so far"]),
        )
        for line in lines
    ]


def time_spots(page, address, focus):
    page.goto(f"{address}/practice?focus={focus}")
    expect(page.get_by_text("Your turn.")).to_be_visible()
    times = []
    for _ in range(20):
        sleep(THINKING / 2)
        page.evaluate(PRESSED, ["c", "That is the spot."])
        sleep(THINKING / 2)
        times.append(page.evaluate(PRESSED, ["Enter", "Your turn."]))
    return times


def test_a_line_and_the_next_spot_come_at_once(tmp_path):
    database = Database(tmp_path / "hands.duckdb")
    with serving(database) as address, browser() as chromium, new_tab(chromium) as page:
        page.goto(f"{address}/explorer?line=ffrffc21xbc22xbc11x")
        expect(page.get_by_text("the range so far")).to_be_visible()
        empty, lines = zip(*time_lines(page, EARLY + LATE), strict=True)
    with serving(database) as address, browser() as chromium, new_tab(chromium) as page:
        leaks = ("Chasing", "Paying+off", "Loose+entry")
        spots = [seconds for leak in leaks for seconds in time_spots(page, address, leak)]
    figures = []
    for name, times, limit, reached in (
        ("a line", lines, 0.5, A_LINE),
        ("a spot", spots, 0.3, A_SPOT),
    ):
        ratio = median(times) / median(empty)
        figures += [
            Figure(f"{name}, median seconds", median(times), None, at_most(limit), ".2f"),
            Figure(f"{name}, nine in ten", quantiles(times, n=10)[-1], None, at_most(limit), ".2f"),
            Figure(f"{name}, slowest", max(times), None, at_most(limit), ".2f"),
            Figure(f"{name}, times an empty page", ratio, at_most(TIMING_ROOM * reached)),
        ]
    check("the explorer and practice", *figures)

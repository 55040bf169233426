"""How soon a busy server answers, beside the same pages for one student on an idle one.

Twenty browsers would take the two cores themselves. So each student signs in with Chromium, and
then asks for pages over the browser's own socket, through Caddy.
"""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from threading import Event
from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.strategy.planted_habits import CHASER, SOUND
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.rooms.pokerstars.writer import write_hand
from ingest.store.coaching.invitations import invite
from ingest.store.coaching.roster import give_screen_names, screen_names
from ingest.store.database import Database
from ingest.store.schema import REVIEW_TABLES
from tests.benchmarks.figures import TIMING_ROOM, Figure, at_most, check
from tests.browsing import browser
from tests.samples import zipped
from tests.serving import site
from tests.socket_tab import UNCHECKED

STUDENTS, HANDS_EACH, DEALT, A_SITTING = 20, 25_000, 2_500, 500
UPLOADED = 200_000
# On average, between one page's end and the next click.
THINKING_SECONDS = 5
REVIEW_SECONDS = 90
# Each page, and words that must come with it.
PAGES = {
    "": "Costliest leaks",
    "leaks": "Costs are measured against",
    "hands": "Click a hand to replay it",
    "replayer": "The original text",
    "sessions": "A session is one tournament",
    "statistics": "A difference is not yet a leak",
    "opponents": "those met most first",
    "drill": "Drill",
    "homework": "Your questions",
}
# Those reached, of the median and of the 95th percentile, to the idle server's median.
RATIOS = {"importing": (3.8, 19), "reviewing": (2.3, 8.5)}


def numbered(texts, hero, count):
    """Those hands again and again, under new numbers and in later years."""
    for at in range(count):
        head, _, rest = texts[at % len(texts)].partition("#")
        rest = rest.partition(":")[2].replace("2026/", f"{1990 + at // len(texts) % 36}/", 1)
        yield f"{head}#{at + 1}:{rest}".replace("Hero", hero)


def dealt():
    habits = {"Hero": CHASER} | dict.fromkeys("ABCDE", SOUND)
    return [
        write_hand(hand, "Hero")
        for game in ("badugi", "27td")
        for hand in SimulatedTable(game=GAMES[game], habits=habits).deal(DEALT // 2)
    ]


def one_students(folder, texts):
    (folder / "hands.txt").write_text("\n\n".join(numbered(texts, "Hero", HANDS_EACH)))
    database = Database(folder / "one.duckdb")
    import_paths(database, [folder / "hands.txt"])
    review_due(database)
    return database


def for_everyone(one, path):
    """Each student has a room of their own, and their sittings are stored in turn."""
    shutil.copy(one.path, path)
    database = Database(path)
    sitting = f"(({{0}} - 1) // {A_SITTING} * {STUDENTS} + copy)"
    in_turn = f"{sitting} * {A_SITTING} + ({{0}} - 1) % {A_SITTING} + 1"
    changes = {name: in_turn.format(name) for name in ("id", "text_id")} | {"room": "room || copy"}
    with database.writing() as connection:
        for table in ("hands", "texts", "results", "draws", "plays", "styles", *REVIEW_TABLES):
            names = [c[0] for c in connection.execute(f"DESCRIBE stored_{table}").fetchall()]
            place = next((n for n in ("id", "text_id", "hand_no") if n in names), "hands_met")
            connection.execute(
                f"""
                CREATE OR REPLACE TEMP TABLE first AS SELECT *, rowid AS row FROM stored_{table};
                DELETE FROM stored_{table};
                INSERT INTO stored_{table} SELECT {", ".join(changes.get(n, n) for n in names)}
                FROM first, range({STUDENTS}) r(copy)
                ORDER BY ({place}::BIGINT - 1) // {A_SITTING}, copy, row
                """
            )
        connection.execute(f"UPDATE standpat_format SET last_text_id = {STUDENTS * HANDS_EACH}")
    for at, name in enumerate(screen_names(database)):
        give_screen_names(database, [name], invite(database, f"{at}@example.com", f"S{at}").student)
    for name in ("latecomer", "newcomer"):
        invite(database, f"{name}@example.com", name)
    return database


def open_import(server, page):
    page.goto(f"{server.url}/import")
    expect(page.get_by_text("Close your poker client")).to_be_visible()


class Student:
    def __init__(self, server, chromium, at):
        with server.signed_in(chromium, f"{at}@example.com") as page:
            open_import(server, page)
            cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        self._socket = connect(
            f"{server.url.replace('https', 'wss')}/_stcore/stream",
            ssl=UNCHECKED,
            origin=server.url,
            proxy=None,
            legacy=True,
            max_size=None,
            subprotocols=["streamlit", cookies["_streamlit_xsrf"]],
            additional_headers={"Cookie": "; ".join(map("=".join, cookies.items()))},
        )
        self._rng, self._url, self._timers = Random(at), server.url, {}

    def _run(self, fragment=""):
        self._asked.rerun_script.fragment_id = fragment
        self._asked.rerun_script.is_auto_rerun = bool(fragment)
        self._socket.send(self._asked.SerializeToString())
        sent = b""
        while True:
            message = ForwardMsg.FromString(frame := self._socket.recv(timeout=60))
            sent += frame
            if message.HasField("auto_rerun"):
                self._timers[message.auto_rerun.fragment_id] = message.auto_rerun.interval
            if message.HasField("script_finished"):
                return sent

    def open_a_page(self, page=None):
        """Under filters or of a hand chosen at random, so that few answers are cached."""
        rng, self._timers, self._asked = self._rng, {}, BackMsg()
        page = rng.choice([*PAGES]) if page is None else page
        address = {"game": rng.choice(["", "Badugi", "2-7 triple draw"])}
        address["from"] = f"{rng.randint(1980, 1990)}-01-01"
        if page == "replayer":
            address = {"hand": rng.randint(1, HANDS_EACH), "step": "end"}
        state = self._asked.rerun_script
        state.page_name, state.query_string = page, urlencode(address)
        state.context_info.url, state.context_info.timezone = f"{self._url}/{page}", "UTC"
        state.is_history_navigation = True
        start = time.perf_counter()
        sent = self._run()
        assert PAGES[page].encode() in sent, (page, sent[-1000:])
        return page, time.perf_counter() - start

    def think(self, done):
        """Meanwhile the page's timers run, as in a browser."""
        until = time.monotonic() + self._rng.expovariate(1 / THINKING_SECONDS)
        for fragment, interval in [*self._timers.items()][:1]:
            while time.monotonic() + interval < until and not done.wait(interval):
                self._run(fragment)
        done.wait(max(until - time.monotonic(), 0))

    def browse(self, done):
        times = []
        self.think(done)
        while not done.is_set():
            times.append(self.open_a_page())
            self.think(done)
        return times

    def close(self):
        self._socket.close()


def all_at_once(students, wait):
    done = Event()
    with ThreadPoolExecutor(len(students)) as threads:
        browsing = [threads.submit(student.browse, done) for student in students]
        try:
            wait()
        finally:
            done.set()
        return [timed for each in browsing for timed in each.result()]


def megabytes_used(server):
    """By the server and its workers, counting shared pages once."""
    pid = server.process.pid
    children = [
        c for t in Path(f"/proc/{pid}/task").iterdir() for c in (t / "children").read_text().split()
    ]
    lines = [
        line
        for p in (pid, *children)
        for line in Path(f"/proc/{p}/smaps_rollup").read_text().splitlines()
    ]
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def send(page, upload):
    file = {"name": "hands.zip", "mimeType": "application/zip", "buffer": upload}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("The server has 1 file")).to_be_visible()


def measure(database, texts):
    upload = zipped({"year.txt": "\n\n".join(numbered(texts, "newcomer", UPLOADED))})
    with site(database) as server, browser() as chromium:
        students = [Student(server, chromium, at) for at in range(STUDENTS)]
        with server.signed_in(chromium, "newcomer@example.com") as page:
            open_import(server, page)
            # The newcomer's backlog is the last to be looked at after the start.
            expect(page.get_by_role("progressbar")).to_have_count(0)
            with closing(Student(server, chromium, 0)) as alone:
                idle = [alone.open_a_page(name) for name in [*PAGES] * 6][len(PAGES) :]
            send(page, upload)

        def until_imported():
            while any(database.beside("inbox").rglob("*.zip")):
                time.sleep(0.5)

        start = time.perf_counter()
        found = {"importing": all_at_once(students, until_imported)}
        rate = UPLOADED / (time.perf_counter() - start)
        found["reviewing"] = all_at_once(students, lambda: time.sleep(REVIEW_SECONDS))
        memory = megabytes_used(server)
        with server.signed_in(chromium, "latecomer@example.com") as page:
            open_import(server, page)
            start = time.perf_counter()
            send(page, zipped({"evening.txt": "\n\n".join(numbered(texts, "latecomer", 100))}))
            expect(page.get_by_text("Reviewed 100 hands")).to_be_visible()
            waited = time.perf_counter() - start
        for student in students:
            student.close()
    assert database.rows("SELECT count(*) FROM histories") == [
        (STUDENTS * HANDS_EACH + UPLOADED + 100,)
    ]
    return idle, found, rate, memory, waited


def figures_of(idle, found, rate, memory, waited):
    alone = np.median([seconds for _, seconds in idle])
    yield Figure("idle, median seconds", alone, None, form=".2f")
    for stage, timed in found.items():
        yield Figure(f"{stage}, pages", len(timed), None, form="d")
        for share, target, reached in zip((50, 95), (1, 3), RATIOS[stage], strict=True):
            seconds = np.percentile([seconds for _, seconds in timed], share)
            yield Figure(f"{stage}, {share}%, seconds", seconds, None, at_most(target), ".2f")
            yield Figure(
                f"{stage}, {share}%, ratio", seconds / alone, at_most(TIMING_ROOM * reached)
            )
    yield Figure("hands imported a second", rate, None, form=",.0f")
    yield Figure("seconds until another's 100 hands are reviewed", waited, None)
    yield Figure("megabytes of memory", memory, None, form=",.0f")


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="a server runs on Linux")
def test_twenty_students_get_their_pages_while_a_year_of_hands_comes_in(tmp_path):
    texts = dealt()
    database = for_everyone(one_students(tmp_path, texts), tmp_path / "hands.duckdb")
    check(f"{STUDENTS} students", *figures_of(*measure(database, texts)))

"""Speed, each figure beside the latest release's in the same run. It needs the git history."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, sleep

import pytest

from analysis.engine.simulation import HandInPlay, SimulatedTable
from analysis.kernels.table import DRAWING, OVER, RAISE, Choice, chips_for, most_chips
from analysis.poker.games import GAMES, Betting
from analysis.strategy.planted_habits import LOOSE, PASSIVE, SOUND
from ingest.rooms.pokerstars.writer import write_hand
from tests.benchmarks.figures import TIMING_ROOM, Figure, at_least, at_most, check
from tests.benchmarks.players import Player, at_the_table
from tests.running import COMMAND, standpat_json, standpat_process
from tests.samples import ROOT

RELEASE = "79fb679"
TIMED_GAMES = GAMES["badugi"], GAMES["27td"]
HANDS_A_GAME, HANDS_A_SESSION, HANDS_WITHOUT_A_LIMIT = 5_000, 300, 2_000
in_a_process = partial(standpat_json, run=standpat_process)
# The ratios reached.
DEMO, SESSION, REVIEW, SOLVE = 2.2, 3.4, 6.1, 1.4
START_UP = {"leaks": 1.8, "sessions": 1.4, "stats": 2.1, "review": 2.8, "--help": 1.25}
IMPORT = 1.0
# By the number of players.
SINGLE_DRAW = {2: 26, 6: 9.4}


def timed(work):
    start = perf_counter()
    result = work()
    return result, perf_counter() - start


def megabytes(pid):
    """Of a process and all that it started."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        children = "".join(p.read_text() for p in Path(f"/proc/{pid}/task").glob("*/children"))
    except OSError:
        return 0
    resident = re.search(r"VmRSS:\s+(\d+)", status)
    return (int(resident[1]) / 1e3 if resident else 0) + sum(map(megabytes, children.split()))


class Version:
    """The source in a folder, with a home and a cache of its own."""

    def __init__(self, source, entry, home):
        self.home, self.db, self._entry = home, home / "timed.duckdb", entry
        self._environment = os.environ | {
            "PYTHONPATH": str(source),
            "STANDPAT_HOME": str(home),
            "STANDPAT_CACHE": str(home / "cache"),
        }
        # An installed standpat has its bytecode, and so starts sooner.
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.first_demo = self.seconds("demo", "--no-serve")

    def seconds(self, *arguments):
        module, function = self._entry.split(":")
        start = f"from {module} import {function}; {function}()"
        command = [sys.executable, "-P", "-c", start, *map(str, arguments)]
        run = partial(subprocess.run, env=self._environment, check=True, capture_output=True)
        return timed(lambda: run(command))[1]

    def review(self, files):
        self.db.unlink(missing_ok=True)
        self.seconds("import", *files, "--no-review", "--db", self.db)
        # The release keeps its solves between runs.
        shutil.rmtree(self.home / "cache" / "solves", ignore_errors=True)
        return self.seconds("review", "--db", self.db)


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """This one and the release. The demo has compiled each one's kernels."""
    released = tmp_path_factory.mktemp("release")
    subprocess.run(["git", "archive", "-o", released / "all.tar", RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(released / "all.tar", released)
    return [
        Version(
            source,
            tomllib.loads((source / "pyproject.toml").read_text())["project"]["scripts"][
                "standpat"
            ],
            tmp_path_factory.mktemp("home"),
        )
        for source in (ROOT, released)
    ]


def beside_the_release(name, seconds, released, reached, target=None):
    allowed, target = at_least(reached / TIMING_ROOM), target and at_least(target)
    return (
        Figure(f"{name}, seconds", seconds, None),
        Figure(f"{name}, times as fast as {released:.1f} s", released / seconds, allowed, target),
    )


def test_the_demo_on_its_first_run(versions):
    now, released = (version.first_demo for version in versions)
    check("The demo, compilation included", *beside_the_release("demo", now, released, DEMO, 2))


def written(folder, game, hands):
    """Six players go by rules of thumb, which takes more work to judge than sound play does."""
    table = SimulatedTable(
        game=game,
        habits=dict.fromkeys("ABCDEF", at_the_table(game, Player(by_rules=True))),
        first_number=1 + TIMED_GAMES.index(game) * hands,
    )
    path = folder / f"{game.id}.txt"
    path.write_text("\n\n".join(write_hand(hand, "A") for hand in table.deal(hands)))
    return path


def test_a_session(versions, tmp_path):
    files = [written(tmp_path, GAMES["27td"], HANDS_A_SESSION)]
    seconds = [version.review(files) for version in versions]
    check(f"{HANDS_A_SESSION} hands", *beside_the_release("review", *seconds, SESSION, 3))


def test_the_start_of_everyday_commands(versions, tmp_path):
    """The review has nothing to do."""
    files, figures = [written(tmp_path, GAMES["27td"], HANDS_A_SESSION)], []
    for version in versions:
        version.review(files)
    for name, reached in START_UP.items():
        seconds = [
            median(version.seconds(name, "--db", version.db) for _ in range(5))
            for version in versions
        ]
        figures += beside_the_release(name, *seconds, reached, None if name == "--help" else 2)
    check(f"A database of {HANDS_A_SESSION} hands", *figures)


def test_from_files_to_a_leak_report(versions, tmp_path):
    """The release would take minutes to review them, so only its import is timed."""
    text = "\n\n".join(written(tmp_path, game, HANDS_A_GAME).read_text() for game in TIMED_GAMES)
    copies = (text.replace("Hand #", f"Hand #{copy}0") for copy in range(1, 11))
    (path := tmp_path / "all.txt").write_text("\n\n".join(copies))
    for version in versions:
        version.db.unlink(missing_ok=True)
    imports = [v.seconds("import", path, "--no-review", "--db", v.db) for v in versions]
    now = versions[0]
    whole = imports[0] + sum(now.seconds(name, "--db", now.db) for name in ("review", "leaks"))
    check(
        "100,000 hands",
        *beside_the_release("import", *imports, IMPORT, 1.5),
        Figure("from files to a leak report, seconds", whole, None, at_most(90)),
        Figure("times the release's import", whole / imports[1], at_most(6 * TIMING_ROOM)),
    )


def without_a_limit(folder, seats):
    """Loose and passive players. Stacks differ in each hand, and no two bets are of one size."""
    rng, texts = Random(seats), []
    habits = dict(zip("ABCDEF"[:seats], cycle([SOUND, LOOSE, PASSIVE]), strict=False))
    for index in range(HANDS_WITHOUT_A_LIMIT):
        stacks = {player: rng.randint(3_000, 15_000) for player in habits}
        at = SimulatedTable(
            game=GAMES["27sd"], betting=Betting.NO_LIMIT, habits=habits, stacks=stacks
        )
        playing = HandInPlay(at, index)
        while (table := playing.table).phase != OVER:
            turn = playing.habitual_choice()
            if table.phase != DRAWING and turn.code == RAISE:
                chips = round(turn.chips * rng.uniform(0.7, 1.3))
                turn = Choice(RAISE, min(max(chips, chips_for(table, RAISE)), most_chips(table)))
            playing.take(turn)
        texts.append(write_hand(playing.hand(), "A"))
    (path := folder / "single-draw.txt").write_text("\n\n".join(texts))
    return path


@pytest.mark.parametrize("seats", SINGLE_DRAW)
def test_a_review_of_no_limit_single_draw(versions, tmp_path, seats):
    files = [without_a_limit(tmp_path, seats)]
    seconds = [version.review(files) for version in versions]
    figures = beside_the_release("review", *seconds, SINGLE_DRAW[seats], 10)
    check(f"{HANDS_WITHOUT_A_LIMIT:,} hands, {seats} players", *figures)


def test_a_spot_that_was_not_solved_in_advance(versions):
    line = "solve", "27td", "f f f r c c / 2 2 1 / x x b f c", "--cards", "2347K"
    for version in versions:
        version.seconds(*line[:2], "r c / 2 1 / x b", *line[3:], "--players", 2)
    seconds = [version.seconds(*line) for version in versions]
    check("From the second draw", *beside_the_release("solve", *seconds, SOLVE))


def test_a_review(versions, tmp_path):
    """Start-up and the fit of the reads are timed."""
    files = [written(tmp_path, game, HANDS_A_GAME) for game in TIMED_GAMES]
    seconds = [version.review(files) for version in versions]
    check(
        f"{len(files) * HANDS_A_GAME:,} hands", *beside_the_release("review", *seconds, REVIEW, 10)
    )


def test_a_large_review_stays_under_1_gb(tmp_path):
    db, files = tmp_path / "hands.duckdb", [written(tmp_path, g, HANDS_A_GAME) for g in TIMED_GAMES]
    in_a_process("import", *files, "--no-review", "--db", db)
    peak = 0
    with subprocess.Popen([COMMAND, "review", "--db", db], stdout=subprocess.DEVNULL) as running:
        while running.poll() is None:
            peak = max(peak, megabytes(running.pid))
            sleep(0.2)
    assert not running.returncode
    check("10,000 hands", Figure("memory, MB", peak, at_most(1024), at_most(1024), ",.0f"))

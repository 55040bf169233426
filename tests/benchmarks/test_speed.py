"""Speed, each figure beside the first release's in the same run. It needs the git history."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from functools import cache, partial
from pathlib import Path
from time import perf_counter, sleep

import pytest

from analysis.poker.games import GAMES
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.solver.on_demand import ITERATIONS, tree_from
from analysis.strategy.solver.solving import solve
from analysis.strategy.solver.tree import DRAWS, FOLDED
from analysis.strategy.strategy import Strategy
from analysis.study.position import Position
from analysis.study.spots import Spot
from ingest.rooms.pokerstars.writer import write_hand
from tests.benchmarks.figures import TIMING_ROOM, Figure, at_least, at_most, check
from tests.benchmarks.players import Player, at_the_table
from tests.running import COMMAND, standpat_json, standpat_process
from tests.samples import ROOT

RELEASE = "d5abb6f"
TIMED_GAMES = GAMES["badugi"], GAMES["27td"]
HANDS_A_GAME, HANDS_A_SESSION = 10_000, 300
in_a_process = partial(standpat_json, run=standpat_process)
# The ratios reached.
DEMO, UNCACHED, CACHED, SESSION, SOLVE = 2.1, 2.2, 2.2, 3.1, 0.5
SWEPT = [("the last two rounds", "rc11bc11", 0.32), ("from the second draw", "rc11bc", 0.37)]
# The operations that a pass spends on one option of one class, counted roughly from its code.
A_SHARE = 22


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
        self.home, self._entry = home, entry
        self._environment = os.environ | {
            "PYTHONPATH": str(source),
            "STANDPAT_HOME": str(home),
            "STANDPAT_CACHE": str(home / "cache"),
        }
        self.first_demo = self.seconds("demo", "--no-serve")

    def seconds(self, *arguments):
        module, function = self._entry.split(":")
        start = f"from {module} import {function}; {function}()"
        command = [sys.executable, "-P", "-c", start, *map(str, arguments)]
        run = partial(subprocess.run, env=self._environment, check=True, capture_output=True)
        return timed(lambda: run(command))[1]

    def forget_solves(self):
        shutil.rmtree(self.home / "cache" / "solves", ignore_errors=True)

    def review(self, files):
        db = self.home / "timed.duckdb"
        db.unlink(missing_ok=True)
        self.seconds("import", *files, "--no-review", "--db", db)
        return self.seconds("review", "--db", db)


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
    allowed, target = at_most(TIMING_ROOM * reached), target and at_most(target)
    return (
        Figure(f"{name}, seconds", seconds, None),
        Figure(
            f"{name}, times the release's {released:.1f} s", seconds / released, allowed, target
        ),
    )


def test_the_demo_on_its_first_run(versions):
    now, released = (version.first_demo for version in versions)
    check("The demo, compilation included", *beside_the_release("demo", now, released, DEMO, 1))


def written(folder, game, hands):
    """Six players go by rules of thumb, which takes more work to judge than sound play does."""
    table = SimulatedTable(
        game=game,
        habits=dict.fromkeys("ABCDEF", at_the_table(game, Player(by_rules=True))),
        strategy=Strategy(shipped_baseline(game)),
        first_number=1 + TIMED_GAMES.index(game) * hands,
    )
    path = folder / f"{game.id}.txt"
    path.write_text("\n\n".join(write_hand(hand, "A") for hand in table.deal(hands)))
    return path


def test_a_session_and_a_solve(versions, tmp_path):
    files, now = [written(tmp_path, GAMES["27td"], HANDS_A_SESSION)], versions[0]
    line = "solve", "27td", "f f f r c c / 2 2 1 / x x b f c", "--cards", "2347K"
    now.seconds(*line)
    now.forget_solves()
    session, released = (version.review(files) for version in versions)
    check(
        f"{HANDS_A_SESSION} hands, whose target is 5 s, and a solve, whose target is 2 s",
        *beside_the_release("review", session, released, SESSION),
        *beside_the_release("solve from the second draw", now.seconds(*line), released, SOLVE),
    )


def test_a_review(versions, tmp_path):
    """Start-up and the fit of the reads are timed."""
    files, now = [written(tmp_path, game, HANDS_A_GAME) for game in TIMED_GAMES], versions[0]
    now.forget_solves()
    uncached, released, cached = (version.review(files) for version in (*versions, now))
    check(
        f"{len(files) * HANDS_A_GAME:,} hands",
        *beside_the_release("no solves kept", uncached, released, UNCACHED, 1),
        *beside_the_release("solves kept", cached, released, CACHED, 0.5),
    )


def operations(tree):
    """Of one pass, as the mean of both players'. A multiply-add is two."""
    nodes = tree.records

    @cache
    def from_here(number):
        if (node := nodes[number]).kind >= FOLDED:
            return 0
        classes, children = node.classes[node.player], node.child[: node.options]
        drawn = sum(nodes[child].classes[node.player] for child in children) * (node.kind == DRAWS)
        own = classes * (A_SHARE * node.options + 2 * drawn)
        return int(own) + sum(map(from_here, map(int, children)))

    return from_here(0)


def test_the_sweeps_share_of_the_cores_peak():
    """The peak is that of a product of two large matrices, on one thread."""
    product = "import numpy as n, timeit; a = n.ones((1024, 1024), 'f4')\n"
    product += "print(2 * 1024**3 / min(timeit.repeat(lambda: a @ a, number=1, repeat=30)))"
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    peak = float(subprocess.check_output([sys.executable, "-c", product], env=one_thread))
    figures = [Figure("the peak, billion operations a second", peak / 1e9, None)]
    for name, line, reached in SWEPT:
        position = Position(Spot(GAMES["27td"], line, 2))
        tree, sound = tree_from(position.table), position.sound
        work = partial(solve, tree, sound.live_ranges(), sound.game.chance, ITERATIONS, 0.0)
        share = 2 * ITERATIONS * operations(tree) / min(timed(work)[1] for _ in range(5)) / peak
        figures.append(Figure(name, share, at_least(reached / TIMING_ROOM), form=".0%"))
    check("The sweep's share of the peak, with no round passed over", *figures)


def test_a_large_review_stays_under_2_gb(tmp_path):
    db, files = tmp_path / "hands.duckdb", [written(tmp_path, g, HANDS_A_GAME) for g in TIMED_GAMES]
    in_a_process("import", *files, "--no-review", "--db", db)
    peak = 0
    with subprocess.Popen([COMMAND, "review", "--db", db], stdout=subprocess.DEVNULL) as running:
        while running.poll() is None:
            peak = max(peak, megabytes(running.pid))
            sleep(0.2)
    assert not running.returncode
    check("20,000 hands", Figure("memory, MB", peak, at_most(2048), at_most(2048), ",.0f"))

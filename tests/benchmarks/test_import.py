"""An import's speed, memory and size, by the installed command, start-up included."""

import json
import re
import subprocess
import sys
import time
from itertools import cycle, islice
from statistics import median

import pytest

from analysis.engine.simulation import SimulatedTable
from ingest.files.decoding import read_blocks
from ingest.rooms.cutter import cut_hands
from ingest.rooms.pokerstars.writer import write_hand
from tests.benchmarks.figures import TIMING_ROOM, Figure, at_least, at_most, check
from tests.benchmarks.players import Player, at_the_table
from tests.benchmarks.test_speed import TIMED_GAMES, in_a_process, megabytes, timed
from tests.running import COMMAND
from tests.samples import REAL, needs_real_files

NAMES = ("Hero", "river rat", "Player22", "tom77", "x_Villain", "SixthSeat")


@pytest.fixture(scope="module")
def simulated():
    """20,000 different hands, so that neither a cache nor the packing can live on repeats."""
    texts = []
    for game in TIMED_GAMES:
        players = dict.fromkeys(NAMES, at_the_table(game, Player(by_rules=True)))
        hands = SimulatedTable(game=game, habits=players).deal(10_000)
        texts += [write_hand(hand, "Hero") for hand in hands]
    return texts


@pytest.fixture(scope="module")
def real():
    texts = []
    for path in sorted((REAL / "pokerstars").iterdir()):
        with path.open("rb") as file:
            texts += [hand.text for hand in cut_hands(read_blocks(file))]
    return [t for t in texts if re.match(".*(Badugi|Draw)", t) and "Hand cancelled" not in t]


def write_file(path, texts, count):
    """Those hands over and over, under new numbers."""
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(islice(cycle(texts), count), start=10**11):
            file.write(re.sub(r"#\d+:", f"#{number}:", text, count=1) + "\n\n")
    return path


def measured_import(path, count):
    """Seconds, the most memory at one time in megabytes, and bytes on disk for each hand."""
    db, peak, start = path.with_suffix(".duckdb"), 0, time.perf_counter()
    command = [COMMAND, "import", path, "--no-review", "--json", "--db", db]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as running:
        while True:
            try:
                printed, _ = running.communicate(timeout=0.2)
                break
            except subprocess.TimeoutExpired:
                peak = max(peak, megabytes(running.pid))
    seconds = time.perf_counter() - start
    assert json.loads(printed)["imported"] == count
    size = sum(file.stat().st_size for file in path.parent.glob(f"{db.name}*"))
    db.unlink()
    return seconds, peak, size / count


@pytest.mark.parametrize("kind", ["simulated", pytest.param("real", marks=needs_real_files)])
def test_a_hundred_thousand_hands(kind, request, tmp_path):
    path = write_file(tmp_path / "hands.txt", request.getfixturevalue(kind), 100_000)
    splits, imports = [], []
    for _ in range(3):
        splits.append(timed(lambda: len(path.read_text(encoding="utf-8").split()))[1])
        imports.append(measured_import(path, 100_000)[0])
    seconds, ratio = median(imports), median(imports) / median(splits)
    check(
        f"100,000 {kind} hands, {path.stat().st_size / 1e5:,.0f} bytes each",
        Figure("seconds", seconds, None),
        Figure("hands a second", 1e5 / seconds, None, at_least(6_000), ",.0f"),
        Figure("ratio", ratio, at_most(12), at_most(12)),
    )


@pytest.mark.skipif(sys.platform != "linux", reason="reads the processes' memory from /proc")
def test_a_million_hands(simulated, tmp_path):
    tenth, _, _ = measured_import(write_file(tmp_path / "a.txt", simulated, 100_000), 100_000)
    seconds, memory, size = measured_import(write_file(tmp_path / "a.txt", simulated, 10**6), 10**6)
    (tmp_path / "a.txt").unlink()
    check(
        "a million hands",
        Figure("seconds", seconds, None),
        Figure("times as long as 100,000", seconds / tenth, at_most(12), at_most(12)),
        # Memory depends on how many batches happen to be waiting.
        Figure("MB of memory", memory, at_most(1.5 * 430), at_most(1_000), ",.0f"),
        Figure("bytes a hand on disk", size, at_most(1.1 * 377), at_most(1_000), ",.0f"),
    )


def test_unchanged_files(simulated, tmp_path):
    for at in range(2_000):
        text = "\n".join(simulated[10 * at : 10 * at + 10]).replace("Hand #", f"Hand #{at}x")
        (tmp_path / f"{at}.txt").write_text(text, encoding="utf-8")
    command = ("import", "--no-review", "--db", tmp_path / ".hands.duckdb")
    in_a_process(*command, tmp_path)
    counts = in_a_process(*command)
    again = median(timed(lambda: in_a_process(*command))[1] for _ in range(5))
    start_up = median(timed(lambda: in_a_process("rejects", *command[2:]))[1] for _ in range(5))
    check(
        "2,000 unchanged files",
        Figure("seconds", again, None, form=".2f"),
        Figure("times the start of a command", again / start_up, at_most(TIMING_ROOM * 1.2)),
    )
    assert counts["unchanged"] == 2_000

"""Speed, each figure beside plain Python splitting the same files into words in the same run."""

import os
import shutil
from functools import partial
from pathlib import Path
from time import perf_counter

from analysis.poker.games import GAMES
from analysis.strategy.simulation import SimulatedTable
from ingest.rooms.pokerstars.writer import write_hand
from tests.benchmarks.figures import TIMING_ROOM, Figure, at_most, check
from tests.benchmarks.players import Player, at_the_table
from tests.running import standpat_json, standpat_process

TIMED_GAMES = GAMES["badugi"], GAMES["27td"]
HANDS_A_GAME = 10_000
in_a_process = partial(standpat_json, run=standpat_process)


def timed(work):
    start = perf_counter()
    result = work()
    return result, perf_counter() - start


def check_speed(files, hands, *times):
    """Each of the times is a name, its seconds, and the ratio reached."""
    split = min(timed(lambda: [f.read_text().split() for f in files])[1] for _ in range(5))
    figures = []
    for name, seconds, reached in times:
        figures += [
            Figure(f"{name}, seconds", seconds, None),
            Figure(f"{name}, ratio", seconds / split, at_most(TIMING_ROOM * reached), form=".0f"),
        ]
    check(f"{hands:,} hands, split into words in {split:.3f} s", *figures)


def test_the_demo_on_its_first_run(tmp_path):
    cold = {**os.environ, "STANDPAT_HOME": str(tmp_path), "STANDPAT_CACHE": str(tmp_path / "cache")}
    demo, seconds = timed(lambda: in_a_process("demo", "--no-serve", env=cold))
    files = sorted(Path(demo["database"]).parent.glob("*.txt"))
    hands = sum(found["hands"] for found in demo["reports"])
    check_speed(files, hands, ("demo, compilation included", seconds, 550))
    assert hands == sum(file.read_text().count("PokerStars Hand") for file in files)


def test_a_review(tmp_path, sample_database):
    """Six players go by rules of thumb, which takes more samples to judge than the baseline does.

    Reviewing the samples has compiled the kernels. Start-up and the fit of the field are timed.
    """
    files = []
    for number, game in enumerate(TIMED_GAMES):
        players = dict.fromkeys("ABCDEF", at_the_table(game, Player(by_rules=True)))
        table = SimulatedTable(game=game, habits=players, first_number=1 + number * HANDS_A_GAME)
        files.append(tmp_path / f"{game.id}.txt")
        files[-1].write_text("\n\n".join(write_hand(h, "A") for h in table.deal(HANDS_A_GAME)))
    db, copy = tmp_path / "hands.duckdb", tmp_path / "copy.duckdb"
    counts = in_a_process("import", *files, "--no-review", "--db", db)
    shutil.copy(db, copy)
    on_all, seconds = timed(lambda: in_a_process("review", "--db", db))
    on_one, alone = timed(lambda: in_a_process("review", "--cores", 1, "--db", copy))
    check_speed(files, counts["imported"], ("review", seconds, 200), ("on one core", alone, 350))
    assert on_all == on_one
    assert on_all["hands"] == counts["imported"] == len(TIMED_GAMES) * HANDS_A_GAME

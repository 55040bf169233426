"""Speed, each figure beside plain Python splitting the same files into words in the same run."""

import os
from pathlib import Path
from time import perf_counter

from tests.running import standpat_json


def timed(work):
    start = perf_counter()
    result = work()
    return result, perf_counter() - start


def test_the_demo_an_import_and_a_review(tmp_path):
    cold = {**os.environ, "STANDPAT_HOME": str(tmp_path), "STANDPAT_CACHE": str(tmp_path / "cache")}
    demo, demo_time = timed(lambda: standpat_json("demo", "--no-serve", env=cold))
    files = sorted(Path(demo["database"]).parent.glob("*.txt"))
    db = ("--db", tmp_path / "again.duckdb")
    counts, import_time = timed(lambda: standpat_json("import", *files, "--no-review", *db))
    reviewed, review_time = timed(lambda: standpat_json("review", *db, env=cold))
    yardstick = min(timed(lambda: [f.read_text().split() for f in files])[1] for _ in range(5))

    hands = counts["imported"] + counts["duplicates"]
    print(f"\nsplitting {hands:,} hands into words: {yardstick:.3f} s")
    for name, seconds in (
        ("demo, compilation included", demo_time),
        ("import, start-up included", import_time),
        ("review, start-up included", review_time),
    ):
        print(
            f"{name}: {seconds:.1f} s, {hands / seconds:,.0f} hands/s, {seconds / yardstick:.0f}x"
        )
    assert reviewed["hands"] == hands == sum(report["hands"] for report in demo["reports"])

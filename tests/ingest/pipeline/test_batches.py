import tracemalloc

import pytest

from ingest.files.finding import find_files
from ingest.pipeline.batches import read_jobs
from tests.samples import CHASE, HOLDEM, WALK, changed, imported, rows


def test_a_header_in_mid_line_starts_a_new_hand(database):
    summary = imported(database, WALK[: WALK.index("Hero: folds") + 8] + CHASE)
    assert (summary.imported, len(summary.rejected)) == (1, 1)


def test_another_rooms_header_is_found_in_mid_line(database):
    first, second = (changed(text, ("PokerStars", "X-Poker")) for text in (HOLDEM, WALK))
    summary = imported(database, first[:-150] + second)
    assert (summary.skipped.total(), rows(database, "SELECT room FROM hands")) == (
        1,
        [("X-Poker",)],
    )


@pytest.mark.parametrize(
    "filler", [b"x", b"Hero said, " + b"hi " * 30 + b"\n"], ids=["line", "hand"]
)
def test_an_endless_line_or_hand_is_passed_in_bounded_memory(tmp_path, filler):
    path = tmp_path / "endless.txt"
    path.write_bytes(WALK[:300].encode() + filler * (10_000_000 // len(filler)) + CHASE.encode())
    tracemalloc.start()
    [job] = read_jobs(find_files([path]))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert job.files[0].hands[-1].text == CHASE
    assert peak < 8_000_000

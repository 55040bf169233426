import os
import signal
import time
from contextlib import closing
from functools import partial
from threading import Event, Thread

import pytest

from analysis.errors import StandpatError
from ingest.server import fair_queue
from ingest.server.fair_queue import FairQueue, OwnersWorkers


@pytest.fixture
def queue():
    with closing(FairQueue(workers=1)) as queue:
        yield queue


def keep_the_worker_busy(queue, pipe):
    """Until the pipe is written to."""
    os.mkfifo(pipe)
    reading = queue.submit("first", pipe.read_text)
    while not reading.running():
        time.sleep(0.01)
    return reading


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
def test_owners_take_turns_however_much_one_has_asked_for(queue, tmp_path):
    keep_the_worker_busy(queue, tmp_path / "pipe")
    asked = [(owner, queue.submit(owner, time.monotonic_ns)) for owner in "AAAAAABBC"]
    with queue.place("D"):
        assert not any(future.done() for _, future in asked)
    (tmp_path / "pipe").write_text("go")
    assert "".join(owner for owner, _ in sorted(asked, key=lambda a: a[1].result())) == "ABCABAAAA"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
def test_a_job_that_ends_early_takes_its_pieces_out(queue, tmp_path):
    keep_the_worker_busy(queue, tmp_path / "pipe")
    with OwnersWorkers(queue, "A") as pool:
        pool.submit((tmp_path / "made").mkdir)
    (tmp_path / "pipe").write_text("go")
    assert queue.submit("A", int).result() == 0
    assert not (tmp_path / "made").exists()


def test_a_long_solve_gives_way_to_one_that_waits(queue, monkeypatch):
    monkeypatch.setattr(fair_queue, "_TURN_SECONDS", 0)
    served = Event()

    def short():
        with queue.place("C"):
            served.set()

    with queue.place("A"), queue.in_turns("B") as wait_for_a_turn:
        wait_for_a_turn()
        Thread(target=short, daemon=True).start()
        assert not served.wait(0.1)
        for _ in range(1_000):
            wait_for_a_turn()
            if served.wait(0.01):
                break
        assert served.is_set()


def test_the_queue_outlives_a_fault_and_a_workers_death(queue):
    with pytest.raises(ValueError, match="literal"):
        queue.submit("A", partial(int, "x")).result()
    with pytest.raises(StandpatError, match="Nothing is lost"):
        queue.submit("A", partial(os._exit, 1)).result()
    os.kill(worker := queue.submit("A", os.getpid).result(), signal.SIGTERM)
    time.sleep(0.1)
    assert queue.submit("A", os.getpid).result() not in (worker, os.getpid())

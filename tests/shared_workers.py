"""One pool of worker processes for all the servers that tests make in this process.

A new worker takes seconds to load the engine, which is longer than most tests of a server take.
"""

from concurrent.futures import Executor
from concurrent.futures import wait as wait_for
from contextlib import contextmanager
from unittest.mock import patch

from ingest.pipeline.workers import worker_processes
from ingest.server import fair_queue


class _Borrowed(Executor):
    """Shutting it down ends the borrower's work, and leaves the processes running."""

    def __init__(self, pool):
        self._pool, self._futures = pool, []

    def submit(self, job):
        future = self._pool.submit(job)
        self._futures.append(future)
        return future

    def shutdown(self, wait=True, *, cancel_futures=False):
        wait_for([each for each in self._futures if not (cancel_futures and each.cancel())])


@contextmanager
def servers_sharing_workers():
    pools = []

    def borrow(count, niceness):
        if not pools:
            pools.append(worker_processes(count, niceness))
        return _Borrowed(pools[0])

    def queue(workers):
        with patch.object(fair_queue, "worker_processes", borrow):
            return fair_queue.FairQueue(workers)

    with patch("ingest.server.server.FairQueue", queue):
        yield
    for pool in pools:
        pool.shutdown()

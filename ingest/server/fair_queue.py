"""A server's one queue. Work comes in small pieces, and their owners take turns."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Condition, Event, Thread
from typing import Any, NamedTuple, TypeVar

from analysis.errors import StandpatError
from ingest.pipeline.workers import worker_processes

T = TypeVar("T")

# Workers run at a lower priority, so that pages stay responsive.
_NICENESS = 10
_TURN_SECONDS = 1


class _Piece(NamedTuple):
    run: Callable[[], None]
    in_a_worker: bool


class FairQueue:
    """A round-robin queue with one thread for each worker process, and one extra thread.

    The extra thread serves only `place`, so that its callers need not wait for a free worker.
    """

    def __init__(self, workers: int) -> None:
        self._workers, self._pool = workers, worker_processes(workers, _NICENESS)
        self._change, self._is_closed = Condition(), False
        # Each owner's waiting work. The order of the keys is the order of the owners' turns.
        self._lines: dict[str, deque[_Piece]] = {}
        for place in range(workers + 1):
            Thread(target=self._attend, args=[place < workers], daemon=True).start()

    def close(self) -> None:
        with self._change:
            self._is_closed = True
            self._change.notify_all()
        self._pool.shutdown(cancel_futures=True)

    @contextmanager
    def place(self, owner: str) -> Iterator[None]:
        """Waits for the owner's turn, and holds it while the caller works. Calls must not nest."""
        granted, done = Event(), Event()

        def hold() -> None:
            granted.set()
            done.wait()

        self._join(owner, _Piece(hold, in_a_worker=False))
        try:
            granted.wait()
            yield
        finally:
            done.set()

    @contextmanager
    def in_turns(self, owner: str) -> Iterator[Callable[[], None]]:
        """Yields a function that long work must call regularly.

        It blocks until the owner's turn.
        """
        ends_at = 0.0
        with ExitStack() as held:

            def wait_for_a_turn() -> None:
                nonlocal ends_at
                if time.monotonic() > ends_at:
                    held.close()
                    held.enter_context(self.place(owner))
                    ends_at = time.monotonic() + _TURN_SECONDS

            yield wait_for_a_turn

    def submit(self, owner: str, job: Callable[[], T]) -> Future[T]:
        """Queues a job to run in a worker process when it is the owner's turn."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._in_a_worker(job))
                except Exception as fault:  # noqa: BLE001
                    future.set_exception(fault)

        self._join(owner, _Piece(run, in_a_worker=True))
        return future

    def _in_a_worker(self, job: Callable[[], T]) -> T:
        # Try twice, since a worker may have died during another job or while it was idle.
        for _ in range(2):
            pool = self._pool
            try:
                return pool.submit(job).result()
            except BrokenExecutor:
                with self._change:
                    if pool is self._pool:
                        self._pool = worker_processes(self._workers, _NICENESS)
        raise StandpatError("The server may be short of memory. Nothing is lost.")

    def _join(self, owner: str, piece: _Piece) -> None:
        with self._change:
            line = self._lines.setdefault(owner, deque())
            # Work on a caller's thread goes ahead of the workers' jobs, because a page or an import
            # is blocked on it.
            line.insert(len(line) if piece.in_a_worker else _callers_in(line), piece)
            self._change.notify_all()

    def _attend(self, has_a_worker: bool) -> None:
        def next_owner() -> str | None:
            lines = self._lines.items()
            return next((o for o, line in lines if has_a_worker or not line[0].in_a_worker), None)

        while True:
            with self._change:
                while (owner := next_owner()) is None:
                    if self._is_closed:
                        return
                    self._change.wait()
                line = self._lines.pop(owner)
                piece = line.popleft()
                if line:
                    self._lines[owner] = line
            piece.run()


def _callers_in(line: deque[_Piece]) -> int:
    return sum(not piece.in_a_worker for piece in line)


class OwnersWorkers(Executor):
    """An Executor that sends the jobs of one import or review through the shared queue."""

    def __init__(self, queue: FairQueue, owner: str) -> None:
        self._queue, self._owner = queue, owner
        self._waiting: list[Future[Any]] = []

    def submit(self, job: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = self._queue.submit(self._owner, partial(job, *args, **kwargs))
        self._waiting = [*(each for each in self._waiting if not each.done()), future]
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for future in self._waiting:
            future.cancel()

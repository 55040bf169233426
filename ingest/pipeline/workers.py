"""Share work between the cores."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from analysis.errors import StandpatError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Called with the amount done and the total.
Progress: TypeAlias = Callable[[int, int], None]

# As `workers`. A server hands out places in its queue instead.
Workers: TypeAlias = Callable[[int, int], AbstractContextManager[Executor]]

_MOST_ON_WINDOWS = 61


def quietly(done: int, total: int) -> None:
    """The Progress of a caller that shows none."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MOST_ON_WINDOWS)


def _start_worker(niceness: int) -> None:
    """Leave Ctrl-C to the parent, and go when it goes, even if it is killed."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Hands are many small objects with no cycles, which Python's default would search in vain.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if niceness and sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def ctrl_c_blocked() -> Iterator[None]:
    """A process that is started meanwhile inherits this, so Ctrl-C cannot catch it loading."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def worker_processes(count: int, niceness: int = 0) -> Executor:
    # After Ctrl-C, Python's helper process would complain of the locks that it then clears away.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, _start_worker, (niceness,))
    with ctrl_c_blocked():
        for _ in range(count):
            pool.submit(os.getpid)
    return pool


@contextmanager
def workers(processes: int, threads: int) -> Iterator[Executor]:
    """Processes, if two or more. Else threads, which start at once but share the GIL."""
    pool = worker_processes(processes) if processes > 1 else ThreadPoolExecutor(threads)
    stopped = False
    try:
        yield pool
    except KeyboardInterrupt:
        stopped = True
        raise
    except BrokenExecutor:
        raise StandpatError(
            "A worker process stopped, perhaps for lack of memory. What was done is stored. "
            "Run the command again to finish; standpat review --cores 1 needs less memory."
        ) from None
    finally:
        pool.shutdown(wait=not stopped, cancel_futures=True)


def batched(items: Iterator[Item], size: int) -> Iterator[list[Item]]:
    """As `itertools.batched`, which Python 3.11 lacks."""
    while some := [*islice(items, size)]:
        yield some


def in_order(
    pool: Executor, job: Callable[..., Result], arguments: Iterable[tuple[Any, ...]], ahead: int
) -> Iterator[Result]:
    """Like `pool.map`, but it reads only `ahead` jobs in advance, which bounds the memory."""
    waiting: deque[Future[Result]] = deque()
    for given in arguments:
        waiting.append(pool.submit(job, *given))
        if len(waiting) > ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()

"""Kills and full disks, with real processes."""

import random
import subprocess
import sys
import time

import pytest

from tests.running import standpat_process
from tests.samples import CHASE, SHOWDOWN, WALK, rows


def fingerprint(database, *views):
    query = "SELECT count(*), sum(hash(v)) FROM {} v"
    views = ("hands", "results", "draws", "histories", "rejects", *views)
    return {view: rows(database, query.format(view)) for view in views}


def kill_again_and_again(command, started, longest, check):
    """Each run is killed at a seeded moment after `started()`. Returns how many were in time."""
    rng, killed = random.Random(1), 0
    for _ in range(5):
        was = started()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
            while running.poll() is None and started() == was:
                time.sleep(0.002)
            time.sleep(rng.uniform(0, longest))
            killed += running.poll() is None
            running.kill()
            # The workers share these pipes, so they close only when the last has gone.
            running.communicate(timeout=60)
        check()
    return killed


def write_hands(path, numbers):
    texts = (SHOWDOWN, WALK, CHASE) * 16 + (WALK.replace("Hero: folds", "Hero: flods"),)
    path.write_text("\n".join(texts[n % 49].replace("#9000000001", f"#{n}") for n in numbers))


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and modes")


def one_line_error(*arguments, run=standpat_process, **options):
    done = run(*arguments, status=1, **options)
    [line] = done.stderr.splitlines()
    assert (line[:7], done.stdout) == ("Error: ", "")
    return line


def files_up_to(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

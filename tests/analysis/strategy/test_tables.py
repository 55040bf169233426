import gc
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from analysis.strategy.tables import read_part, save_parts


class Part(NamedTuple):
    numbers: np.ndarray


class Garbage:
    """Its collection lets another thread run, and leaves more of it."""

    wanted = False

    def __init__(self):
        self.itself = self

    def __del__(self):
        if self.wanted:
            time.sleep(1e-5)
            Garbage()


def test_threads_can_read_tables_while_garbage_is_collected(tmp_path, monkeypatch):
    save_parts({"part": Part(np.arange(3))}, path := tmp_path / "table.npz")

    def read(depth):
        return read(depth - 1) if depth else read_part(path, Part, "part").numbers.tolist()

    thresholds = gc.get_threshold()
    monkeypatch.setattr(Garbage, "wanted", True)
    gc.set_threshold(5, 10**6, 10**6)
    Garbage()
    try:
        with ThreadPoolExecutor(4) as pool:
            found = [*pool.map(read, range(60))]
    finally:
        gc.set_threshold(*thresholds)
    assert found == [[0, 1, 2]] * 60

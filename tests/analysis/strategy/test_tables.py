import gc
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from analysis.strategy.tables import arrays_in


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
    np.savez(path := tmp_path / "table.npz", numbers=np.arange(3))

    def read(depth):
        if depth:
            return read(depth - 1)
        with arrays_in(path) as saved:
            return saved["numbers"].tolist()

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

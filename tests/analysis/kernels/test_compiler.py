import os
import subprocess
import sys

import pytest

from analysis.kernels.compiler import kernel
from tests.analysis.copies import copy_of_the_engine, printed_by

# Prints a kernel's answer, and whether its code came from the cache.
RUN = "from analysis.kernels.seeds import below as f; print(f(2**62, 10), len(f.stats.cache_hits))"


def test_a_cache_that_was_cut_short_heals_itself(tmp_path):
    def run():
        environment = os.environ | {"STANDPAT_CACHE": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", RUN], env=environment).split()

    assert run() == [b"5", b"0"]
    for kind, kept in (("nbi", 0), ("nbc", 100)):
        [path] = tmp_path.rglob(f"*.{kind}")
        os.truncate(path, kept)
        assert run() == [b"5", b"0"]
    assert run() == [b"5", b"1"]


def test_a_change_to_any_kernels_source_changes_the_cache_folder(tmp_path):
    engine = copy_of_the_engine(tmp_path)

    def folder_after_changing(file):
        with (engine / file).open("a", encoding="utf-8") as source:
            source.write("# Changed.\n")
        return printed_by(engine, "from analysis.kernels.compiler import *; print(cache_folder())")

    files = "plurals.py", "kernels/records.py", "opponents/ranges.py", "plurals.py"
    first, second, third, last = map(folder_after_changing, files)
    assert first != second != third == last


def test_a_kernel_that_the_hash_would_miss_is_refused():
    with pytest.raises(RuntimeError, match="not in the hash"):
        kernel(lambda: 0)

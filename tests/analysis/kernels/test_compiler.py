import os
import subprocess
import sys

import pytest

from analysis.kernels.cache_files import read_cached, write_cached
from analysis.kernels.compiler import kernel
from tests.analysis.copies import copy_of_the_engine, printed_by
from tests.ingest.faults import posix_only

# Prints a kernel's answer, and whether its code came from the cache.
RUN = """
from analysis.kernels.seeds import below
print(below(2**62, 1000), len(below.stats.cache_hits))
"""
OTHER_SIGNATURE = "from analysis.kernels.seeds import below; below(2**62, True)\n"
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))\n"


def printed(cache, program):
    environment = os.environ | {"STANDPAT_CACHE": str(cache)}
    return subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)


@posix_only
def test_a_full_disk_stops_nothing_and_leaves_the_cache_sound(tmp_path):
    printed(tmp_path, OTHER_SIGNATURE)
    before = sorted(tmp_path.rglob("*"))
    assert printed(tmp_path, FULL_DISK + RUN) == "500 0\n"
    assert sorted(tmp_path.rglob("*")) == before
    assert printed(tmp_path, RUN) == "500 0\n"
    assert printed(tmp_path, RUN) == "500 1\n"


def test_another_signatures_code_is_never_run(tmp_path):
    printed(tmp_path, OTHER_SIGNATURE + RUN)
    first, second = tmp_path.rglob("*below*.nbc")
    content = first.read_bytes()
    first.write_bytes(second.read_bytes())
    second.write_bytes(content)
    assert printed(tmp_path, RUN) == "500 0\n"


@pytest.mark.parametrize(
    "damage",
    [lambda kept: b"", lambda kept: kept[:-1], lambda kept: kept[:50] + bytes(9) + kept[59:]],
    ids=["empty", "cut short", "zeroed inside"],
)
def test_a_damaged_file_counts_as_missing(tmp_path, damage):
    path, content = tmp_path / "new" / "file", b"machine code" * 10
    write_cached(path, content)
    assert read_cached(path) == content
    path.write_bytes(damage(path.read_bytes()))
    assert not read_cached(path)


def test_a_change_to_any_kernels_source_changes_the_cache_folder(tmp_path):
    engine = copy_of_the_engine(tmp_path)

    def folder_after_changing(file):
        with (engine / file).open("a", encoding="utf-8") as source:
            source.write("# Changed.\n")
        return printed_by(engine, "from analysis.kernels.compiler import *; print(cache_folder())")

    files = "plurals.py", "kernels/records.py", "engine/ranges.py", "plurals.py"
    first, second, third, last = map(folder_after_changing, files)
    assert first != second != third == last


def test_a_kernel_that_the_hash_would_miss_is_refused():
    with pytest.raises(RuntimeError, match="not in the hash"):
        kernel(lambda: 0)

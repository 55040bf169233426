import os
import subprocess
import sys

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

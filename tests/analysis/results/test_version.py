from subprocess import CalledProcessError

import pytest

from analysis.results.version import engine_version
from tests.analysis.copies import copy_of_the_engine, printed_by

ASK = """
import sys
from analysis.results.version import engine_version
print(engine_version(), "numba" in sys.modules)
"""


@pytest.mark.parametrize("name", ["badacey-networks.npz", "27sd-networks.npz"])
def test_the_version_changes_with_a_table_needs_every_table_and_loads_no_numba(tmp_path, name):
    engine = copy_of_the_engine(tmp_path)
    assert printed_by(engine, ASK) == [engine_version().encode(), b"False"]
    [table] = engine.rglob(name)
    table.write_bytes(b"trained again")
    assert printed_by(engine, ASK)[0] != engine_version().encode()
    table.unlink()
    with pytest.raises(CalledProcessError):
        printed_by(engine, ASK)

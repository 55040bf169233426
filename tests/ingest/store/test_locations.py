import sys

import pytest

from ingest.store.database import DatabaseError
from ingest.store.locations import choose_database, data_folder


def test_the_database_is_the_flag_then_the_variable_then_the_data_folder(tmp_path, monkeypatch):
    assert choose_database().path.parent == data_folder().resolve()
    monkeypatch.setenv("STANDPAT_DB", str(tmp_path / "variable.duckdb"))
    assert choose_database().path.name == "variable.duckdb"
    assert choose_database(tmp_path / "flag.duckdb").path.name == "flag.duckdb"


@pytest.mark.skipif(sys.platform == "win32", reason="a backslash is fine there")
@pytest.mark.parametrize("name", ["back\\slash", "not text \udcff"])
def test_a_path_that_duckdb_would_misread_is_refused(tmp_path, name):
    with pytest.raises(DatabaseError, match="Choose another"):
        choose_database(tmp_path / name)

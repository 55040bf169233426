import itertools
import pkgutil
from unittest import mock

import pytest

from tests.ingest.faults import files_up_to, one_line_error, posix_only
from tests.running import standpat


@posix_only
@pytest.mark.parametrize("name", ["decisions.parquet", "decisions.csv", "hands.txt", "hands.phhs"])
@pytest.mark.long
def test_an_export_to_a_full_disk_says_so_and_leaves_nothing(sample_database, tmp_path, name):
    command = "export", "--out", tmp_path / name, "--db", sample_database.path
    assert f"Cannot write {tmp_path / name}" in one_line_error(*command, preexec_fn=files_up_to(99))
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("kind", "step"),
    [("csv", "ingest.export.hands.table_of"), ("phh", "ingest.export.as_phh._as_phh")],
)
def test_an_export_that_is_stopped_can_be_run_again(copy, tmp_path, kind, step):
    command = "export", "--format", kind, "--out", tmp_path / "new" / "out", "--db", copy.path
    real, calls = pkgutil.resolve_name(step), itertools.count()

    def stopped_at_the_third(*arguments):
        if next(calls) == 2:
            raise KeyboardInterrupt
        return real(*arguments)

    with mock.patch(step, stopped_at_the_third):
        standpat(*command, status=130)
    standpat(*command)
    assert len([*(tmp_path / "new" / "out").iterdir()]) == {"csv": 7, "phh": 7}[kind]


@pytest.mark.parametrize("name", ["m.txt", "m.phhs", "hands.csv"])
def test_an_export_says_it_is_unmasked_and_leaves_the_users_files_alone(copy, tmp_path, name):
    (folder := tmp_path / "out").mkdir()
    mine = {f"{name}.draft", f"{name}.draft.wal"}
    for each in mine:
        (folder / each).write_text("mine")
    assert "not masked" in standpat("export", "--out", folder / name, "--db", copy.path).stdout
    assert {path.name for path in folder.iterdir()} == {name, *mine}
    assert {(folder / each).read_text() for each in mine} == {"mine"}

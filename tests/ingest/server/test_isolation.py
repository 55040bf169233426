from contextlib import closing
from uuid import uuid4

import pytest

from analysis.errors import StandpatError
from ingest.server import privacy
from ingest.server.held import Holder
from ingest.server.isolation import check_isolation
from ingest.store.database import DatabaseError


@pytest.fixture
def student(copy):
    with closing(Holder(copy)) as holder:
        yield privacy.StudentsDatabase(copy.path, holder, str(uuid4()))


def test_the_check_passes_and_finds_a_rule_that_leaks(monkeypatch):
    check_isolation()
    monkeypatch.setitem(privacy._OWN_ROWS, "notes", "")
    with pytest.raises(StandpatError, match=r"\(in stored_notes, notes\), so nothing is served"):
        check_isolation()


def test_the_check_finds_a_view_that_reads_the_whole_table(monkeypatch):
    def narrow(connection, narrow=privacy._narrow, **whose):
        narrow(connection, **whose)
        connection.execute("CREATE OR REPLACE TEMP VIEW draws AS FROM db.main.stored_draws")

    monkeypatch.setattr(privacy, "_narrow", narrow)
    with pytest.raises(StandpatError, match=r"\(in draws\)"):
        check_isolation()


def test_a_student_reaches_no_stored_view_and_is_told_no_path(student, copy, caplog):
    copy.execute("CREATE VIEW later AS FROM stored_texts")
    with pytest.raises(DatabaseError, match="Its log says why") as raised:
        student.rows("FROM later")
    assert (copy.path.name in str(raised.value), copy.path.name in caplog.text) == (False, True)


def test_duckdb_spills_beside_the_database_and_leaves_memory_for_the_workers(student, copy):
    limit = "SELECT parse_formatted_bytes(current_setting('memory_limit'))"
    [usual] = copy.column(limit)
    assert usual / 4 < student.column(limit)[0] < usual - min(2**29, usual / 2)
    assert student.column("SELECT current_setting('temp_directory')") == [f"{copy.path}.tmp"]

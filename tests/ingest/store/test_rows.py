import subprocess
import sys

from ingest.pipeline.importing import rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.database import Database
from ingest.store.hands.refusals import dismiss
from ingest.store.hands.removal import remove
from tests.samples import CHASE, SHOWDOWN, WALK, changed, contents, imported, rows


def test_a_column_added_to_every_table_breaks_no_insert(database, tmp_path):
    wider = Database(tmp_path / "wider.duckdb")
    with wider.writing() as connection:
        for (table,) in connection.execute("SELECT table_name FROM duckdb_tables()").fetchall():
            connection.execute(f"ALTER TABLE {table} ADD COLUMN added_later INTEGER DEFAULT 7")
    garbled = changed(WALK, ("folds", "flods"))
    for each in (database, wider):
        imported(each, "\n\n".join([SHOWDOWN, CHASE, garbled]))
        imported(each, SHOWDOWN, "copy.txt")
        imported(each, WALK, "removed.txt")
        remove(each, str(each.path.with_name("removed.txt").resolve()), None)
        dismiss(each)
        rebuild(each)
        assert review_due(each).hands == 2
    views = ("decisions", "charges", "rejects")
    assert contents(wider, *views) == contents(database, *views)
    assert rows(wider, "SELECT DISTINCT added_later FROM stored_decisions") == [(7,)]


def test_an_imports_worker_does_not_load_duckdb():
    code = "import sys, ingest.pipeline.batches; sys.exit('duckdb' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

import pytest

from ingest.pipeline.importing import import_paths, rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.coaching.notes import annotate, list_notes
from ingest.store.database import Database
from ingest.store.hands.removal import remove
from ingest.store.migrations import MIGRATIONS
from ingest.store.queries.leaks import leak_report
from ingest.store.queries.listing import verdict_counts
from ingest.store.queries.sessions import sessions_report
from tests.running import standpat
from tests.samples import BADUGI, SAMPLES, rows


def test_overruling_moves_the_totals_and_can_be_undone(copy, chase):
    def totals():
        report, [total] = leak_report(copy, BADUGI), sessions_report(copy, BADUGI).totals
        assert total.loss_per_100 == pytest.approx(report.loss_per_100)
        return report, verdict_counts(copy, BADUGI)

    before, verdicts = totals()
    annotate(copy, chase, ruling="good")
    after, fewer = totals()
    assert (after.overruled, fewer["good"]) == (1, verdicts["good"] + 1)
    assert after.loss_per_100 == pytest.approx(before.loss_per_100 - after.excused_per_100)
    assert after.excused_per_100 > 10
    annotate(copy, chase, ruling="blunder")
    worse, more = totals()
    assert (worse.loss_per_100, more["blunder"]) == (
        before.loss_per_100,
        verdicts.get("blunder", 0) + 1,
    )
    annotate(copy, chase, ruling=None)
    assert totals() == (before, verdicts)
    assert rows(copy, "FROM notes") == []


def _import_again(database, monkeypatch):
    remove(database, None, "Hero")
    import_paths(database, [SAMPLES])


def _upgrade_the_engine(database, monkeypatch):
    monkeypatch.setattr("ingest.pipeline.reviewing.engine_version", lambda: "next")


def _migrate(database, monkeypatch):
    later = "DELETE FROM stored_reviews; CREATE TABLE added (x INTEGER)"
    monkeypatch.setattr("ingest.store.database.MIGRATIONS", [*MIGRATIONS, later])


@pytest.mark.parametrize(
    "upheaval",
    [_import_again, lambda database, _: rebuild(database), _upgrade_the_engine, _migrate],
    ids=["a re-import", "a rebuild", "an engine upgrade", "a migration"],
)
def test_what_the_coach_wrote_survives(copy, chase, monkeypatch, upheaval):
    standpat("student", "First", "--add", "Hero", "--db", copy.path)
    standpat("homework", "--student", "First", "--assign", "chasing", "--db", copy.path)
    annotate(copy, chase, note="A read.", tags=("read",), ruling="good")
    annotate(copy, chase._replace(turn=0), note="Talk it over.", ticked=True)

    def kept():
        views = [
            rows(copy, f"FROM {view} ORDER BY ALL") for view in ("notes", "students", "homework")
        ]
        return (
            views,
            list_notes(copy, BADUGI),
            leak_report(copy, BADUGI),
            verdict_counts(copy, BADUGI),
        )

    before = kept()
    upheaval(copy, monkeypatch)
    assert review_due(Database(copy.path)).hands == 7
    assert kept() == before
    assert before[2].overruled == 1

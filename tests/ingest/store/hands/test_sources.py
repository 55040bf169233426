from ingest.pipeline import batches, importing
from ingest.pipeline.importing import import_paths
from tests.running import standpat
from tests.samples import (
    CHASE,
    GARBLED,
    HOLDEM,
    SHOWDOWN,
    WALK,
    changed,
    contents,
    imported,
    rows,
    stored_numbers,
)


def test_a_mended_file_clears_its_rejects(database):
    imported(database, WALK[:400])
    assert imported(database, WALK).imported == 1
    assert rows(database, "FROM rejects") == []


def test_an_unchanged_file_is_not_opened_and_nothing_is_written(database, folder, monkeypatch):
    (folder / "a.txt").write_text(f"{CHASE}\n{GARBLED}\n{HOLDEM}")
    (folder / "notes.txt").write_text("tilt less")
    first = import_paths(database, [folder])
    written = database.last_change()
    monkeypatch.setattr(batches, "unpack", None)

    named = import_paths(database, [folder])
    assert (named.files, named.unchanged, named.duplicates) == (2, 2, first.imported)
    assert (named.rejected, named.skipped) == (first.rejected, first.skipped)
    assert named.other_files == first.other_files != []
    everyday = import_paths(database, [folder], everyday=True)
    assert (everyday.unchanged, everyday.duplicates, everyday.rejections) == (2, 0, 0)
    assert database.last_change() == written


def test_an_upgrade_tries_rejects_again_though_their_file_is_gone(database, folder, monkeypatch):
    with monkeypatch.context() as older:
        for module in (importing,):
            older.setattr(module, "reader_version", lambda: "older")
        older.setattr("ingest.rooms.registry._room_of", lambda text: None)
        (folder / "kept.txt").write_text(CHASE)
        assert import_paths(database, [folder]).rejections == 1
        assert imported(database, f"{SHOWDOWN}\n{GARBLED}").rejections == 2
    database.path.with_name("hands.txt").unlink()

    summary = import_paths(database, [folder], everyday=True)
    assert (summary.imported, summary.recovered, stored_numbers(database)) == (1, 1, [101, 103])
    [(line, reason)] = rows(database, "SELECT line, reason FROM rejects")
    assert (line, "flods" in reason) == (SHOWDOWN.count("\n") + 12, True)
    assert import_paths(database, [folder], everyday=True).recovered == 0


def test_a_retry_loses_no_reject_that_shares_its_file_and_line(database, monkeypatch):
    for text in (GARBLED, changed(CHASE, ("Hero: calls", "Hero: cals"))):
        standpat("import", "-", "--no-review", "--db", database.path, input=text, status=3)
    before = contents(database, "rejects")
    assert rows(database, "SELECT file, first_line, count(*) FROM stored_rejects GROUP BY ALL") == [
        ("standard input", 1, 2)
    ]
    monkeypatch.setattr(importing, "reader_version", lambda: "newer")
    monkeypatch.setattr("ingest.store.hands.sources._RETRIED_AT_ONCE", 1)
    assert importing.retry_rejects(database) == 0
    assert contents(database, "rejects") == before


def test_a_reject_from_standard_input_stays_until_that_hand_arrives(database):
    command = ("import", "-", "--no-review", "--db", database.path)
    standpat(*command, input=GARBLED, status=3)
    standpat(*command, input=CHASE)
    assert len(rows(database, "FROM rejects")) == 1
    standpat(*command, input=WALK)
    assert rows(database, "FROM rejects") == []

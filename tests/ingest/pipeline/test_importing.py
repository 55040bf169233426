from functools import partial

import pytest

from analysis.errors import StandpatError
from ingest.pipeline import batches, importing
from ingest.pipeline.importing import import_paths, rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.backups import back_up, restore
from ingest.store.hands.sources import remembered_folders
from tests.ingest.faults import (
    files_up_to,
    fingerprint,
    kill_again_and_again,
    one_line_error,
    posix_only,
)
from tests.running import IN_SMALL_BATCHES, standpat, standpat_json
from tests.samples import (
    CHASE,
    GARBLED,
    PHH,
    RATS_WALK,
    ROOMS,
    SAMPLES,
    SHOWDOWN,
    WALK,
    changed,
    contents,
    imported,
    line_of,
    rows,
)


def test_every_hand_is_accounted_for_and_a_second_import_adds_nothing(database):
    first, second = (import_paths(database, [SAMPLES]) for _ in range(2))
    assert (first.files, first.imported, first.duplicates, first.rejected) == (4, 7, 0, [])
    assert first.skipped == second.skipped == {"hold'em": 1, "cancelled": 1}
    assert [flagged.hand_no for flagged in first.flagged] == ["900000000402"]
    assert (second.imported, second.duplicates) == (0, 7)
    assert rows(database, "SELECT count(*) FROM results") == [(24,)]


@pytest.mark.parametrize(
    ("damaged", "reason", "at"),
    [
        (changed(WALK, ("Hero: folds", "Hero: flods")), "not understood", "flods"),
        (WALK[: WALK.index("*** SUMMARY")], "stops before its summary", "PokerStars"),
        (WALK.partition("\n")[2], "has no header", "Table"),
    ],
    ids=["garbled", "cut short", "header lost"],
)
def test_one_bad_hand_costs_no_other_and_is_reported_with_its_line(database, damaged, reason, at):
    summary = imported(database, f"{SHOWDOWN}\n{damaged}\n{CHASE}")
    [rejected] = summary.rejected
    assert summary.imported == 2
    assert reason in rejected.reason
    assert rejected.line == len(SHOWDOWN.splitlines()) + line_of(damaged, at) + 1
    assert rows(database, "FROM rejects") == [tuple(rejected)]


def test_a_wrong_payout_is_kept_and_flagged(database):
    summary = imported(database, changed(SHOWDOWN, ("6s Jd", "6s 4d")))
    assert (summary.imported, len(summary.flagged)) == (1, 1)
    assert rows(database, "SELECT agrees FROM showdowns") == [(False,)]


def test_a_file_without_hands_is_rejected_when_named_and_only_noted_in_a_folder(database, tmp_path):
    folder = tmp_path / "histories" / "nested"
    folder.mkdir(parents=True)
    (folder / "photo.jpg").write_bytes(bytes(range(256)) * 100)
    (folder / "hands.TXT").write_text(WALK)
    summary = import_paths(database, [folder.parent])
    assert (summary.imported, summary.rejected, len(summary.other_files)) == (1, [], 1)
    assert "is not text" in import_paths(database, [folder / "photo.jpg"]).rejected[0].reason


def test_a_wrong_path_imports_nothing(database, tmp_path):
    with pytest.raises(StandpatError, match="no file or folder"):
        import_paths(database, [SAMPLES, tmp_path / "typo"])
    assert not database.path.exists()


def test_a_restore_during_an_import_stops_it_and_loses_nothing(database, folder, monkeypatch):
    imported(database, PHH)
    backup = back_up(database)
    (folder / "a.txt").write_text(f"{SHOWDOWN}\n{WALK}\n{CHASE}")
    monkeypatch.setattr(batches, "HANDS_A_JOB", 2)
    monkeypatch.setattr(importing, "JOBS_A_BATCH", 1)
    with pytest.raises(StandpatError, match="restored"):
        import_paths(database, [folder], lambda *_: restore(database, backup))
    assert import_paths(database, [folder]).imported == 3


@pytest.mark.long
def test_an_import_killed_at_random_points_ends_with_the_clean_result(many, database):
    folder, clean = many
    arguments, stored = ["import", folder, "--no-review", "--db", database.path], set()

    def only_whole_hands():
        [(hands, texts, players)] = rows(
            database,
            "SELECT count(*), (SELECT count(*) FROM histories), (SELECT count(*) FROM results) "
            "FROM hands",
        )
        assert (texts, players) == (hands, 4 * hands)
        stored.add(hands)

    command = [*IN_SMALL_BATCHES, *arguments]
    count = partial(rows, database, "SELECT count(*) FROM hands")
    assert kill_again_and_again(command, count, 0.1, only_whole_hands) >= 3
    assert len(stored) >= 3
    standpat(*arguments, status=3)
    assert fingerprint(database) == fingerprint(clean)


@posix_only
@pytest.mark.long
def test_a_full_disk_changes_nothing_and_the_import_can_be_finished(many, database):
    """A limit on the size of files stands in for it."""
    folder, clean = many
    import_paths(database, [folder / "0.txt"])
    before, command = (
        fingerprint(database),
        ("import", folder, "--no-review", "--db", database.path),
    )
    assert "disk is full" in one_line_error(*command, preexec_fn=files_up_to(500_000))
    assert fingerprint(database) == before
    standpat(*command, status=3)
    assert fingerprint(database) == fingerprint(clean)


def test_a_rebuild_derives_everything_again_and_keeps_what_users_wrote(database):
    import_paths(database, [SAMPLES, ROOMS])
    imported(database, f"{RATS_WALK}\n{GARBLED}")
    review_due(database)
    views = ("decisions", "luck", "histories", "rejects")
    before = contents(database, *views), remembered_folders(database)
    with database.writing() as connection:
        connection.execute(
            "DELETE FROM stored_hands WHERE room = 'PHH'; UPDATE stored_results SET net = 1;"
            "INSERT INTO stored_draws FROM stored_draws; UPDATE stored_decisions SET loss = 9"
        )
    done = standpat_json("rebuild", "--db", database.path)
    assert (done["hands"], done["unread"]) == (18, [])
    assert (contents(database, *views), remembered_folders(database)) == before


def test_a_rebuild_keeps_a_hand_whose_text_no_longer_reads(database):
    imported(database, f"{WALK}\n{CHASE}")
    before = contents(database)
    with database.writing() as connection:
        connection.execute("UPDATE stored_texts SET text = ? WHERE id = 1", [GARBLED])
    done = rebuild(database)
    assert (done.hands, len(done.unread), contents(database)) == (1, 1, before)

import pytest

from analysis.errors import StandpatError
from analysis.results.selection import Selection
from ingest.pipeline import batches, importing
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from ingest.store.queries.leaks import leak_report
from tests.samples import (
    CHASE,
    FIVE_NEW_CARDS,
    SAMPLES,
    SHOWDOWN,
    WALK,
    changed,
    imported,
    line_of,
    rows,
)

THREE_HANDS = "\n\n".join([SHOWDOWN, WALK, CHASE]) + "\n"


def test_every_hand_is_accounted_for_and_a_second_import_adds_nothing(database):
    first, second = (import_paths(database, [SAMPLES]) for _ in range(2))
    assert (first.files, first.imported, first.duplicates, first.rejected) == (4, 7, 0, [])
    assert first.skipped == second.skipped == {"hold'em": 1, "cancelled": 1}
    assert [flagged.hand_no for flagged in first.flagged] == ["900000000402"]
    assert (second.imported, second.duplicates) == (0, 7)
    assert rows(database, "SELECT count(*) FROM results") == [(24,)]


def test_duplicates_are_found_inside_a_batch_and_across_batches(database, monkeypatch):
    monkeypatch.setattr(batches, "HANDS_A_JOB", 4)
    monkeypatch.setattr(importing, "JOBS_A_BATCH", 1)
    summary = imported(database, THREE_HANDS * 3)
    assert (summary.imported, summary.duplicates) == (3, 6)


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


def test_a_header_in_mid_line_starts_a_new_hand(database):
    summary = imported(database, WALK[: WALK.index("Hero: folds") + 8] + CHASE)
    assert (summary.imported, len(summary.rejected)) == (1, 1)


def test_a_mended_file_clears_its_rejects(database):
    imported(database, WALK[:400])
    assert imported(database, WALK).imported == 1
    assert rows(database, "FROM rejects") == []


def test_a_hand_from_two_players_counts_once_and_keeps_both_their_cards(database):
    rats = changed(WALK, ("Dealt to Hero [Ks Qs Js 9h]", "Dealt to river rat [Kd Kh Kc 8d]"))
    imported(database, WALK)
    assert imported(database, rats, "other.txt").duplicates == 1
    assert review_due(database) == (2, 2, 0)
    assert rows(database, "SELECT count(*) FROM hands") == [(1,)]
    assert rows(database, "SELECT player, cards FROM decisions ORDER BY player") == [
        ("Hero", "9h Js Qs Ks"),
        ("river rat", "8d Kc Kd Kh"),
    ]


def test_another_hand_under_a_stored_number_is_rejected(database):
    summary = imported(database, WALK + "\n" + changed(CHASE, ("0103", "0102")))
    assert (summary.imported, summary.duplicates) == (1, 0)
    assert "another result" in summary.rejected[0].reason


def test_a_wrong_payout_is_kept_and_flagged(database):
    summary = imported(database, changed(SHOWDOWN, ("6s Jd", "6s 4d")))
    assert (summary.imported, len(summary.flagged)) == (1, 1)
    assert rows(database, "SELECT agrees FROM showdowns") == [(False,)]


def test_a_watched_hand_is_stored_and_not_reviewed(database):
    assert imported(database, changed(WALK, ("Dealt to Hero [Ks Qs Js 9h]\n", ""))).imported == 1
    assert review_due(database) == (0, 0, 0)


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


def test_a_snow_is_labelled_and_counted_with_how_often_it_worked(database):
    snow = changed(
        FIVE_NEW_CARDS,
        ("discards 5 cards [Kc Kd Qh Js Ac]", "stands pat on [Kc Kd Qh Js Ac]"),
        ("Dealt to Hero [2c 4d 7h Qs Qd]\n", ""),
    )
    value = changed(snow, ("Kc Kd Qh Js Ac", "2c 3d 4h 5s 8c"), ("0301", "0309"))
    imported(database, f"{snow}\n{value}")
    review_due(database)
    assert rows(database, "SELECT hand_no, action FROM decisions WHERE snow") == [
        ("900000000301", "pat")
    ]
    report = leak_report(database, Selection("Hero"))
    assert (report.snows, report.snows_worked) == (1, 1)


def test_only_new_and_stale_hands_are_reviewed(database):
    imported(database, THREE_HANDS)
    assert review_due(database) == (3, 18, 0)
    before = rows(database, "FROM decisions ORDER BY ALL")
    assert review_due(database) == (0, 0, 0)
    with database.writing() as connection:
        connection.execute("UPDATE stored_reviews SET engine = 'older' WHERE text_id = 1")
    assert review_due(database) == (1, 7, 0)
    assert rows(database, "FROM decisions ORDER BY ALL") == before


def test_reviews_do_not_depend_on_the_order_of_import(database, sample_database):
    # The first hand shows no rake, so its review goes stale when the others arrive.
    imported(database, WALK)
    review_due(database)
    import_paths(database, sorted(SAMPLES.iterdir(), reverse=True))
    assert review_due(database).hands == 7
    query = "FROM decisions ORDER BY hand_no, step"
    assert rows(database, query) == rows(sample_database, query)

from ingest.pipeline import batches, importing
from ingest.pipeline.importing import rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.database import Database
from tests.samples import (
    CHASE,
    PHH,
    RATS_WALK,
    SHOWDOWN,
    THREE_HANDS,
    WALK,
    changed,
    contents,
    imported,
    rows,
)


def test_duplicates_are_found_inside_a_batch_and_across_batches(database, monkeypatch):
    monkeypatch.setattr(batches, "HANDS_A_JOB", 4)
    monkeypatch.setattr(importing, "JOBS_A_BATCH", 1)
    summary = imported(database, THREE_HANDS * 3)
    assert (summary.imported, summary.duplicates) == (3, 6)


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


def test_each_hero_keeps_their_name_where_anothers_file_masks_it(database):
    imported(database, f"{changed(WALK, ('river rat', 'Villain'))}\n{RATS_WALK}")
    names = "SELECT list(player ORDER BY seat)[:2] FROM results"
    assert rows(database, names) == [(["Hero", "river rat"],)]
    before = contents(database)
    rebuild(database)
    assert contents(database) == before


def test_two_players_who_are_both_called_hero_are_not_taken_for_one(database):
    also_hero = changed(RATS_WALK, ("Hero", "Villain"), ("river rat", "Hero"))
    summary = imported(database, f"{WALK}\n{also_hero}")
    assert (summary.imported, summary.duplicates) == (1, 0)
    assert "in another seat" in summary.rejected[0].reason


def test_a_file_that_is_still_being_written_ends_as_the_whole_one_does(database, tmp_path):
    whole = f"{WALK}\n\n{SHOWDOWN}\n".encode()
    summary = whole.rindex(b"*** SUMMARY")
    cuts = [len(WALK) - 9, len(WALK) + 30, summary - 99, *range(summary + 37, len(whole), 43)]
    for end in [*cuts, whole.index(b" [Ac 3h"), whole.index(b"6s Jd]"), len(whole)]:
        imported(database, whole[:end])
    at_once = Database(tmp_path / "at-once.duckdb")
    imported(at_once, whole)
    assert contents(database, "histories", "rejects") == contents(at_once, "histories", "rejects")


def test_a_hand_cut_in_its_summary_and_then_whole_in_one_file_keeps_its_mucked_cards(database):
    summary = imported(database, f"{SHOWDOWN[: SHOWDOWN.index(' [Ac 3h')]}\n{SHOWDOWN}")
    assert (summary.imported, summary.duplicates) == (1, 1)
    assert rows(database, "SELECT shown FROM results WHERE seat = 3") == [("Ac 3h 6s Jd",)]


def test_a_phh_hand_that_gains_its_last_fields_is_still_one_hand(database):
    for end in (PHH.index("players"), PHH.index("4\nmonth"), len(PHH)):
        imported(database, PHH[:end])
    assert rows(database, "SELECT player FROM results ORDER BY seat") == [
        ("Small",),
        ("Big",),
        ("Button",),
    ]

from ingest.pipeline.importing import import_paths
from ingest.pipeline.rebuilding import rebuild
from ingest.pipeline.reviewing import review_due
from ingest.store.hands.sources import remembered_folders
from tests.running import standpat_json
from tests.samples import CHASE, GARBLED, RATS_WALK, ROOMS, SAMPLES, WALK, contents, imported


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

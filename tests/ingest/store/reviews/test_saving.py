from datetime import UTC, datetime

from ingest.pipeline.importing import rebuild
from ingest.pipeline.reviewing import review_due
from tests.running import standpat_json
from tests.samples import CHASE, SHOWDOWN, WALK, imported, rows


def test_a_hand_is_marked_as_repriced_only_when_its_review_shows_a_change(database):
    def marked():
        query = "SELECT text_id, repriced_at FROM stored_reviews WHERE repriced_at IS NOT NULL"
        return dict(rows(database, query))

    imported(database, f"{SHOWDOWN}\n{WALK}\n{CHASE}")
    assert (review_due(database).repriced, marked()) == (0, {})
    with database.writing() as connection:
        connection.execute(
            """
            UPDATE stored_reviews SET engine = 'older';
            UPDATE stored_reviews SET deal_luck = deal_luck + 1 WHERE text_id = 1;
            UPDATE stored_decisions SET explanation = 'Other words.' WHERE text_id = 2;
            UPDATE stored_decisions SET verdict = 'blunder' WHERE text_id = 3 AND turn = 1
            """
        )
    began = datetime.now(UTC).replace(tzinfo=None)
    assert standpat_json("review", "--db", database.path)["repriced"] == 2
    first = marked()
    assert first.keys() == {1, 3}
    assert began <= first[1] <= datetime.now(UTC).replace(tzinfo=None)
    rebuild(database)
    assert (review_due(database), marked()) == ((3, 18, 0), first)

"""Find the hands that need a review, and store reviews."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.review.decision import Review
from analysis.review.rake import Rake, infer_rake
from ingest.store.database import Database, insert

_REVIEW_TABLES = ("stored_reviews", "stored_decisions", "stored_options", "stored_charges")
_STAKES = "room, currency, betting, big_blind"


class Due(NamedTuple):
    """One hero's text of one hand."""

    text_id: int
    hero: str
    rake: Rake


def due_for_review(database: Database, engine: str) -> list[Due]:
    """Those never reviewed, or last reviewed by another engine or with another rake."""
    with database.reading() as connection:
        pots = connection.execute(
            f"SELECT [{_STAKES}::VARCHAR], list(DISTINCT [pot, rake]) FROM stored_hands "
            "WHERE reached_draw GROUP BY ALL"
        ).fetchall()
        groups = connection.execute(
            f"""
            SELECT [{_STAKES}::VARCHAR], hero, engine, rake_rate, rake_cap, list(id)
            FROM stored_texts JOIN stored_hands USING (room, hand_no)
            LEFT JOIN stored_reviews ON text_id = id
            WHERE hero IS NOT NULL GROUP BY ALL
            """
        ).fetchall()
    rakes = {tuple(stakes): infer_rake(pairs) for stakes, pairs in pots}
    due = []
    for stakes, hero, *made_with, text_ids in groups:
        rake = rakes.get(tuple(stakes), Rake())
        if made_with != [engine, *rake]:
            due += [Due(text_id, hero, rake) for text_id in text_ids]
    return sorted(due)


def texts_of(database: Database, batch: Sequence[Due]) -> dict[int, str]:
    """The texts of a batch, which must be in order."""
    with database.reading() as connection:
        rows = connection.execute(
            "SELECT id, text FROM stored_texts "
            "WHERE id BETWEEN ? AND ? AND id IN (SELECT unnest(?))",
            [batch[0].text_id, batch[-1].text_id, [due.text_id for due in batch]],
        )
        return dict(rows.fetchall())


def save_reviews(database: Database, engine: str, reviews: Sequence[tuple[Due, Review]]) -> None:
    made = [(due.text_id, d) for due, review in reviews for d in review.decisions]
    with database.writing() as connection:
        for table in _REVIEW_TABLES:
            connection.execute(
                f"DELETE FROM {table} WHERE text_id IN (SELECT unnest(?))",
                [[due.text_id for due, _ in reviews]],
            )
        insert(
            connection,
            "stored_reviews",
            [(due.text_id, engine, *due.rake, review.reason) for due, review in reviews],
        )
        insert(
            connection,
            "stored_decisions",
            [
                (
                    *(text_id, d.step, d.street, d.kind, d.cards, d.pot, d.to_call, d.action),
                    *(d.best_action, d.loss, d.error, str(d.verdict), d.leak, d.reason),
                    *(d.explanation, d.snow),
                )
                for text_id, d in made
            ],
        )
        insert(
            connection, "stored_options", [(at, d.step, *o) for at, d in made for o in d.options]
        )
        insert(
            connection, "stored_charges", [(at, d.step, *c) for at, d in made for c in d.charges]
        )

"""Find the hands that need a review, and store reviews."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.review.decision import Review
from analysis.review.rake import Rake, infer_rake
from ingest.store.database import Database
from ingest.store.fields import Style, read_style
from ingest.store.grading import grade_hands
from ingest.store.rows import Row
from ingest.store.schema import REVIEW_TABLES
from ingest.store.tables import insert

_UNGRADED = (None,) * 5
_STAKES = "room, currency, betting, big_blind"


class Due(NamedTuple):
    """One hero's text of one hand, and the conditions to price it in."""

    text_id: int
    hero: str
    rake: Rake
    # The field's style, if one has been fitted, and a short name for it.
    style: Style | None
    field: str


class ReviewRows(NamedTuple):
    """Reviews, as the rows of each `stored_` table. They cross between processes quickly."""

    reviews: list[Row]
    decisions: list[Row]
    options: list[Row]
    charges: list[Row]
    counts: list[Row]


def due_for_review(database: Database, engine: str) -> list[Due]:
    """Those never reviewed, or last reviewed by another engine or with another rake or field."""
    with database.reading() as connection:
        pots = connection.execute(
            f"SELECT [{_STAKES}::VARCHAR], list(DISTINCT [pot, rake]) FROM stored_hands "
            "WHERE reached_draw GROUP BY ALL"
        ).fetchall()
        groups = connection.execute(
            f"""
            SELECT [{_STAKES}::VARCHAR], hero, style, coalesce(md5(style)[:8], ''),
                engine, rake_rate, rake_cap, field, list(id)
            FROM stored_texts JOIN stored_hands USING (room, hand_no)
            LEFT JOIN (SELECT *, 'limit' AS betting FROM stored_fields)
                USING (hero, game, currency, room, betting)
            LEFT JOIN stored_reviews ON text_id = id
            WHERE hero IS NOT NULL GROUP BY ALL
            """
        ).fetchall()
    rakes = {tuple(stakes): infer_rake(pairs) for stakes, pairs in pots}
    due = []
    for stakes, hero, fitted, field, *made_with, text_ids in groups:
        rake = rakes.get(tuple(stakes), Rake())
        if made_with != [engine, *rake, field]:
            style = read_style(fitted)
            due += [Due(text_id, hero, rake, style, field) for text_id in text_ids]
    return sorted(due)


def review_rows(engine: str, reviews: Sequence[tuple[Due, Review]]) -> ReviewRows:
    made = [(due.text_id, d) for due, review in reviews for d in review.decisions]
    turns = [turn for _, review in reviews for turn in range(1, len(review.decisions) + 1)]
    return ReviewRows(
        reviews=[
            (
                *(due.text_id, engine, *due.rake, review.reason, due.field, review.seat),
                *(*review.luck, review.dealt, review.start_group, review.draws, *_UNGRADED),
            )
            for due, review in reviews
        ],
        decisions=[
            (
                *(text_id, d.step, d.street, d.kind, d.cards, d.pot, d.to_call, d.action),
                *(d.best_action, d.loss, d.error, str(d.verdict), d.leak, d.reason),
                *(d.explanation, d.snow, turn, d.equity, d.cards_needed),
                *(d.cards_drawn, d.usual_draw, None),
            )
            for (text_id, d), turn in zip(made, turns, strict=True)
        ],
        options=[(at, d.step, *option) for at, d in made for option in d.options],
        charges=[(at, d.step, *charge, None) for at, d in made for charge in d.charges],
        counts=[(due.text_id, *count) for due, review in reviews for count in review.counts],
    )


def save_reviews(database: Database, parts: Sequence[ReviewRows]) -> None:
    text_ids = [row[0] for part in parts for row in part.reviews]
    with database.writing() as connection:
        connection.execute("CREATE TEMP TABLE redone (text_id BIGINT)")
        insert(connection, "redone", [(text_id,) for text_id in text_ids])
        # A hand may have been removed while it was being reviewed.
        still_here = connection.execute("FROM redone SEMI JOIN stored_texts ON id = text_id")
        ids = {text_id for (text_id,) in still_here.fetchall()}
        for name in REVIEW_TABLES:
            connection.execute(f"DELETE FROM stored_{name} WHERE text_id IN (FROM redone)")
            rows = [row for part in parts for row in getattr(part, name) if row[0] in ids]
            insert(connection, f"stored_{name}", rows)
        grade_hands(connection, "redone")

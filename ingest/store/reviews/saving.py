"""Find the hands that need a review, store reviews, and apply a coach's rulings to them."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.poker.rake import Rake, infer_rake
from analysis.review.decision import Review
from analysis.zones import utc_now
from ingest.store.database import Connection, Database
from ingest.store.hands.texts import StoredText, still_stored
from ingest.store.reviews.fields import Style, read_style, sample_of
from ingest.store.rows import Row, insert
from ingest.store.schema import REVIEW_TABLES

# A stored decision keeps the engine's `leak` under a ruling, so a query must ask this as well.
NOT_CLEARED = "verdict NOT IN ('good', 'close')"

# A ruling can move a verdict. Only the engine can set a price, so a ruling can excuse a cost but
# never add one.
_RULINGS = """
UPDATE stored_decisions SET verdict = engine_verdict, engine_verdict = NULL
WHERE engine_verdict IS NOT NULL AND text_id IN (FROM {hands});
UPDATE stored_charges SET cost = excused, excused = NULL
WHERE excused IS NOT NULL AND text_id IN (FROM {hands});
UPDATE stored_decisions a SET engine_verdict = verdict, verdict = ruling
FROM (FROM stored_notes JOIN stored_plays USING (room, hand_no, hero)) b
WHERE a.text_id = b.text_id AND a.turn = b.turn AND ruling <> verdict
    AND a.text_id IN (FROM {hands});
UPDATE stored_charges a SET excused = cost, cost = 0 FROM stored_decisions b
WHERE a.text_id = b.text_id AND a.step = b.step AND cost > 0
    AND engine_verdict IS NOT NULL AND verdict = 'good' AND a.text_id IN (FROM {hands})
"""

_SUMS = """
UPDATE stored_reviews a
SET lost = cost, worst_step = worst.step, worst_loss = worst.loss, worst_verdict = worst.verdict
FROM (
    SELECT text_id, max({{
        badness: list_position(
            ['unjudged', 'good', 'close', 'inaccuracy', 'mistake', 'blunder'], verdict
        ),
        loss: CASE WHEN verdict <> 'good' THEN coalesce(loss, 0) ELSE 0 END,
        step: step, verdict: verdict
    }}) AS worst
    FROM stored_decisions WHERE text_id IN (FROM {hands}) GROUP BY text_id
) b LEFT JOIN (
    SELECT text_id, sum(cost ORDER BY step, leak) AS cost FROM stored_charges
    WHERE text_id IN (FROM {hands}) GROUP BY text_id
) USING (text_id)
WHERE a.text_id = b.text_id
"""


def grade_hands(connection: Connection, hands: str) -> None:
    """`hands` is a table of text ids. Run it after any change to their reviews or rulings."""
    connection.execute(_RULINGS.format(hands=hands))
    connection.execute(_SUMS.format(hands=hands))


# What `grade_hands` fills in, and `repriced_at`.
_UNGRADED = (None,) * 5
# What a user sees of each review in `redone`, to the two places that it is shown to.
_AS_SHOWN = """
SELECT text_id, repriced_at, {
    luck: [round(deal_luck, 2), round(draw_luck, 2), round(all_in_luck, 2)],
    lost: round(coalesce(lost, 0), 2), verdicts: verdicts
} AS shown
FROM stored_reviews LEFT JOIN (
    SELECT text_id, list({verdict: verdict, loss: round(loss, 2)} ORDER BY step) AS verdicts
    FROM stored_decisions WHERE text_id IN (FROM redone) GROUP BY text_id
) USING (text_id) WHERE text_id IN (FROM redone)
"""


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


class ReviewSummary(NamedTuple):
    hands: int = 0
    decisions: int = 0
    # Hands whose earlier review had another verdict, luck or loss.
    repriced: int = 0


def due_for_review(database: Database, engine: str) -> list[Due]:
    """Those never reviewed, or last reviewed by another engine or with another rake or field."""
    with database.reading() as connection:
        pots = connection.execute(
            f"""
            SELECT [hero, room, currency, stakes], list([own.pot, rake])
            FROM {sample_of("stored_plays", "currency, stakes")} own
            JOIN (SELECT room, hand_no, rake FROM stored_hands WHERE reached_draw)
                USING (room, hand_no)
            GROUP BY ALL
            """
        ).fetchall()
        groups = connection.execute(
            """
            SELECT [hero, room, currency, stakes], hero, style, coalesce(md5(style)[:8], ''),
                engine, rake_rate, rake_cap, field, list(text_id)
            FROM stored_plays
            LEFT JOIN (SELECT *, true AS in_limit FROM stored_fields)
                USING (hero, game, currency, room, in_limit)
            LEFT JOIN stored_reviews USING (text_id) GROUP BY ALL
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
                review.luck_error,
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


def save_reviews(
    database: Database, texts: Sequence[StoredText], parts: Sequence[ReviewRows]
) -> ReviewSummary:
    """The reviews of those texts, but for any that a removal or a restore has taken away."""
    with database.writing() as connection:
        ids = still_stored(connection, texts)
        connection.execute("CREATE TEMP TABLE redone (text_id BIGINT)")
        insert(connection, "redone", [(text_id,) for text_id in ids])
        connection.execute(f"CREATE TEMP TABLE earlier AS {_AS_SHOWN}")
        stored = {}
        for name in REVIEW_TABLES:
            connection.execute(f"DELETE FROM stored_{name} WHERE text_id IN (FROM redone)")
            stored[name] = [row for part in parts for row in getattr(part, name) if row[0] in ids]
            insert(connection, f"stored_{name}", stored[name])
        grade_hands(connection, "redone")
        return ReviewSummary(len(ids), len(stored["decisions"]), _mark_repriced(connection))


def _mark_repriced(connection: Connection) -> int:
    connection.execute(
        f"""
        CREATE TEMP TABLE compared AS
        SELECT text_id, a.repriced_at AS was, a.shown IS DISTINCT FROM b.shown AS changed
        FROM earlier a JOIN ({_AS_SHOWN}) b USING (text_id)
        """
    )
    connection.execute(
        "UPDATE stored_reviews a SET repriced_at = CASE WHEN changed THEN ? ELSE was END "
        "FROM compared b WHERE a.text_id = b.text_id",
        [utc_now()],
    )
    [(repriced,)] = connection.execute("SELECT count(*) FROM compared WHERE changed").fetchall()
    return int(repriced)

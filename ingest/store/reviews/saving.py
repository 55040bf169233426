"""Find the hands that need a review, store reviews, and apply a coach's rulings to them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from analysis.poker.prizes import Prizes
from analysis.poker.rake import Rake, infer_rake
from analysis.review.decision import FAULTS, Review, Verdict
from analysis.zones import utc_now
from ingest.store.database import Connection, Database
from ingest.store.hands.texts import StoredText, still_stored
from ingest.store.reviews.prizes import gather_hand_prizes
from ingest.store.reviews.reads import SeatRead, gather_seat_reads, reads_by_hand
from ingest.store.rows import Columns, count_of, insert_columns, to_columns
from ingest.store.schema import REVIEW_TABLES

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
        badness: list_position($best_to_worst, verdict),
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

_DECISION_COLUMNS = (
    "step", "street", "kind", "cards", "pot", "to_call", "action", "best_action", "loss", "error",
    "verdict", "leak", "reason", "explanation", "snow", "equity", "cards_needed", "cards_drawn",
    "usual_draw", "method", "pattern", "reasons", "off_chart", "sure", "read_from", "tip",
    "valued_in", "prize_loss", "holding", "faced", "their_draw", "raiser", "usual_move",
    "share_below", "share_above",
)  # fmt: skip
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

# The rake is worked out from a hero's earliest 30 hands at those stakes, then 60, 120 and so on. A
# new rake makes every review stale, so it waits until the hands have doubled. Of many hands, it
# reads an even spread. `stored_plays` has a hand from its hero's own text.
_RAKE_SAMPLE = """(
    SELECT *, row_number() OVER (whose ORDER BY played_at, hand_no) - 1 AS earlier,
        30 * 2 ** greatest(floor(log2(count(*) OVER whose / 30)), 0) AS reach
    FROM stored_plays WINDOW whose AS (PARTITION BY hero, room, currency, stakes)
    QUALIFY earlier < reach AND earlier % ceil(reach / 1920) = 0
)"""

# Reviews on their way from a worker, by the name of each of the REVIEW_TABLES.
ReviewRows: TypeAlias = dict[str, Columns]


class Due(NamedTuple):
    """One hero's text of one hand, and the conditions to price it in."""

    text_id: int
    hero: str
    rake: Rake
    reads: tuple[SeatRead, ...]
    prizes: Prizes | None = None


class _ReviewRow(NamedTuple):
    text_id: int
    engine: str
    rake_rate: float
    rake_cap: int
    prizes: Sequence[int] | None
    prize_currency: str | None
    reads_stamp: str
    read_seats: list[int]
    reason: str | None
    position: str | None
    deal_luck: float
    draw_luck: float
    all_in_luck: float
    luck_error: float
    dealt: str | None
    start_group: str | None
    draws: str


class ReviewSummary(NamedTuple):
    hands: int = 0
    decisions: int = 0
    # Hands whose earlier review had another verdict, luck or loss.
    repriced: int = 0


def due_for_review(database: Database, engine: str) -> list[Due]:
    """Those never reviewed, or reviewed with another engine, rake, read or list of prizes."""
    with database.reading() as connection:
        pots = connection.execute(
            f"""
            SELECT [hero, room, currency, stakes], list([own.pot, rake])
            FROM {_RAKE_SAMPLE} own
            JOIN (SELECT room, hand_no, rake FROM stored_hands WHERE reached_draw)
                USING (room, hand_no)
            GROUP BY ALL
            """
        ).fetchall()
        gather_seat_reads(connection)
        prizes = gather_hand_prizes(connection)
        groups = connection.execute(
            """
            SELECT [hero, room, currency, stakes], engine, rake_rate, rake_cap,
                NOT stale AND reads_stamp = coalesce(stamps, 0)::VARCHAR
                    AND (was.prizes, was.prize_currency)
                        IS NOT DISTINCT FROM (now.prizes, now.prize_currency),
                list(text_id)
            FROM stored_plays LEFT JOIN stored_reviews was USING (text_id)
            LEFT JOIN hand_prizes now USING (text_id) LEFT JOIN (
                SELECT text_id, sum(stamp) AS stamps FROM seat_reads JOIN stored_reviews
                USING (text_id) WHERE list_contains(read_seats, seat) GROUP BY text_id
            ) USING (text_id) GROUP BY ALL
            """
        ).fetchall()
        rakes, due = {tuple(stakes): infer_rake(pairs) for stakes, pairs in pots}, []
        for stakes, *made_with, text_ids in groups:
            rake = rakes.get(tuple(stakes), Rake())
            if made_with != [engine, *rake, True]:
                due += [(text_id, stakes[0], rake) for text_id in text_ids]
        reads = reads_by_hand(connection, [text_id for text_id, _, _ in due])
    return [Due(*each, reads.get(each[0], ()), prizes.get(each[0])) for each in sorted(due)]


def review_rows(engine: str, reviews: Sequence[tuple[Due, Review]]) -> ReviewRows:
    """The fields of Decision, OptionValue, Charge and Count are their tables' columns."""
    made = [(due.text_id, d) for due, review in reviews for d in review.decisions]
    decisions = to_columns(
        [decision for _, decision in made],
        only=_DECISION_COLUMNS,
        text_id=[text_id for text_id, _ in made],
        turn=[turn for _, review in reviews for turn in range(1, len(review.decisions) + 1)],
    )
    return {
        "reviews": to_columns([_review_row(engine, due, review) for due, review in reviews]),
        "decisions": decisions,
        "options": _by_step([(at, d.step, option) for at, d in made for option in d.options]),
        "charges": _by_step([(at, d.step, charge) for at, d in made for charge in d.charges]),
        "counts": to_columns(
            [count for _, review in reviews for count in review.counts],
            text_id=[due.text_id for due, review in reviews for _ in review.counts],
        ),
    }


def _review_row(engine: str, due: Due, review: Review) -> _ReviewRow:
    used = [seat for seat in due.reads if seat.opponent in review.opponents]
    return _ReviewRow(
        text_id=due.text_id,
        engine=engine,
        rake_rate=due.rake.rate,
        rake_cap=due.rake.cap,
        prizes=due.prizes and due.prizes.amounts,
        prize_currency=due.prizes and due.prizes.currency,
        reads_stamp=str(sum(seat.stamp for seat in used)),
        read_seats=[seat.seat for seat in used],
        reason=review.reason,
        position=review.seat,
        deal_luck=review.luck.deal,
        draw_luck=review.luck.draws,
        all_in_luck=review.luck.all_in,
        luck_error=review.luck_error,
        dealt=review.dealt,
        start_group=review.start_group,
        draws=review.draws,
    )


def _by_step(rows: Sequence[tuple[int, int, NamedTuple]]) -> Columns:
    return to_columns(
        [record for _, _, record in rows],
        text_id=[text_id for text_id, _, _ in rows],
        step=[step for _, step, _ in rows],
    )


def save_reviews(
    database: Database, texts: Sequence[StoredText], parts: Sequence[ReviewRows]
) -> ReviewSummary:
    """The reviews of those texts, but for any that a removal or a restore has taken away."""
    with database.writing() as connection:
        ids = still_stored(connection, texts)
        connection.execute(
            "CREATE TEMP TABLE redone AS SELECT unnest(?::BIGINT[]) AS text_id", [[*ids]]
        )
        connection.execute(f"CREATE TEMP TABLE earlier AS {_AS_SHOWN}")
        redone = "text_id IN (FROM redone)"
        # A join with `redone` would not keep the rows in their order.
        kept = f"NOT list_contains({[t.id for t in texts if t.id not in ids]}, text_id)"
        for name in REVIEW_TABLES:
            connection.execute(f"DELETE FROM stored_{name} WHERE {redone}")
            insert_columns(connection, f"stored_{name}", [part[name] for part in parts], kept)
        grade_hands(connection, "redone")
        decisions = count_of(connection, f"stored_decisions WHERE {redone}")
        return ReviewSummary(len(ids), decisions, _mark_repriced(connection))


def grade_hands(connection: Connection, hands: str) -> None:
    """`hands` is a table of text ids. Run it after any change to their reviews or rulings."""
    connection.execute(_RULINGS.format(hands=hands))
    verdicts = [Verdict.UNJUDGED, Verdict.GOOD, Verdict.CLOSE, *FAULTS]
    connection.execute(_SUMS.format(hands=hands), {"best_to_worst": [*map(str, verdicts)]})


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
    return count_of(connection, "compared WHERE changed")

"""Work on one open hand that is not stored: its outs and ranges, and its price under another read.

Numba takes seconds to load, and the rest of the replayer need not wait for it.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from analysis.opponents.read import Read, latest_reads, set_reads_from
from analysis.poker.prizes import Prizes
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay
from analysis.results.hands import ReviewedDecision, Subject, as_reviewed
from ingest.store.database import Database
from ingest.store.queries.hand import replay_of
from ingest.store.reviews.reads import reads_in_a_hand

if TYPE_CHECKING:
    from analysis.review.insight import Insight


def _reads(
    database: Database, hand: Subject, what_if: Mapping[str, Sequence[str]]
) -> dict[str, Read]:
    reads = reads_in_a_hand(database, hand.room, hand.hand_no, hand.hero)
    for opponent, more in what_if.items():
        read = reads.get(opponent, Read())
        tried = latest_reads([*read.set_reads, *set_reads_from(more)])
        reads[opponent] = read._replace(set_reads=tried)
    return reads


def _as_reviewed(database: Database, hand: Subject, text: str) -> tuple[Replay, Rake]:
    for rate, cap, amounts, currency in database.rows(
        "SELECT rake_rate, rake_cap, prizes, prize_currency FROM stored_reviews "
        "JOIN stored_plays USING (text_id) WHERE (room, hand_no, hero) = (?, ?, ?)",
        [*hand[:3]],
    ):
        return replay_of(text, amounts and Prizes(tuple(amounts), currency)), Rake(rate, cap)
    return replay_of(text), Rake()


def insights_of(
    database: Database, hand: Subject, text: str, what_if: Mapping[str, Sequence[str]]
) -> "dict[int, Insight]":
    """`what_if` has reads to add, by opponent."""
    from analysis.engine.shipped import shipped_for
    from analysis.review.insight import insights

    replay, _ = _as_reviewed(database, hand, text)
    return insights(replay, hand.hero, shipped_for(replay.hand), _reads(database, hand, what_if))


def priced_again(
    database: Database, hand: Subject, text: str, what_if: Mapping[str, Sequence[str]]
) -> list[ReviewedDecision]:
    """As the engine judges them, without any ruling."""
    from analysis.results.hand_review import HeroHand
    from ingest.pipeline.review_worker import review_with_the_shipped

    (replay, rake), reads = _as_reviewed(database, hand, text), _reads(database, hand, what_if)
    [review] = review_with_the_shipped([HeroHand(replay, hand.hero, rake, reads)])
    return as_reviewed(review.decisions)

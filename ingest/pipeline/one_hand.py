"""Work on one open hand that is not stored: its outs and ranges, and its price under another read.

Numba takes seconds to load, and the rest of the replayer need not wait for it.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from analysis.opponents.read import Read, latest_reads, set_reads_from
from analysis.poker.rake import Rake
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


def insights_of(
    database: Database, hand: Subject, text: str, what_if: Mapping[str, Sequence[str]]
) -> "dict[int, Insight]":
    """`what_if` has reads to add, by opponent."""
    from analysis.engine.shipped import shipped_in
    from analysis.review.insight import insights

    replay = replay_of(text)
    strategy = shipped_in(replay.hand.game, replay.hand.betting)
    return insights(replay, hand.hero, strategy, _reads(database, hand, what_if))


def priced_again(
    database: Database, hand: Subject, text: str, what_if: Mapping[str, Sequence[str]]
) -> list[ReviewedDecision]:
    """As the engine judges them, without any ruling."""
    from analysis.engine.shipped import shipped_in
    from analysis.results.hand_review import HeroHand, review_hands

    rakes = database.rows(
        "SELECT rake_rate, rake_cap FROM stored_reviews JOIN stored_plays USING (text_id) "
        "WHERE (room, hand_no, hero) = (?, ?, ?)",
        [*hand[:3]],
    )
    replay, rake = replay_of(text), Rake(*rakes[0]) if rakes else Rake()
    reads = _reads(database, hand, what_if)
    strategy = shipped_in(replay.hand.game, replay.hand.betting)
    [review] = review_hands(strategy, [HeroHand(replay, hand.hero, rake, reads)])
    return as_reviewed(review.decisions)

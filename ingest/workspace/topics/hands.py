"""Finding, reading, entering and removing hands."""

from ingest.pipeline import entering, one_hand
from ingest.store import erasing
from ingest.store.hands import removal
from ingest.store.queries import (
    hand,
    listing,
)
from ingest.workspace.calls import Topic, cached, change, uncached


class Hands(Topic):
    list_hands = cached(listing.list_hands)
    verdict_counts = cached(listing.verdict_counts)
    reviewed_hand = cached(hand.reviewed_hand)
    holders = cached(hand.holders)
    rooms_with = cached(hand.rooms_with)
    replay_of = staticmethod(hand.replay_of)
    insights = cached(one_hand.insights_of, is_heavy=True)
    enter_hand = change(entering.enter_hand)
    stored_entry = cached(entering.stored_entry)
    priced_again = cached(one_hand.priced_again, is_heavy=True)
    plan_removal = uncached(removal.plan_removal)
    student_in_words = staticmethod(removal.student_in_words)
    remove = change(erasing.remove)

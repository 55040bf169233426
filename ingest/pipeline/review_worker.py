"""The work that a review hands to its workers: stored texts in, values to store out."""

from collections.abc import Sequence
from contextlib import suppress

from analysis.opponents.field import Field, fit_field, opponents_lines
from analysis.poker.dealer import IllegalHand
from analysis.poker.games import GAMES
from analysis.results.hand_review import review_hand
from analysis.review.decision import Review
from analysis.strategy.shipped import shipped_baseline, shipped_for
from analysis.strategy.tendencies import USUAL
from ingest.rooms.registry import read_stored_hand
from ingest.store.hands.texts import StoredText
from ingest.store.reviews.fields import DueFit
from ingest.store.reviews.saving import Due, ReviewRows, review_rows


def fit_texts(due: DueFit, texts: Sequence[StoredText]) -> Field:
    baseline, lines = shipped_baseline(GAMES[due.game]), []
    for stored in texts:
        with suppress(IllegalHand):
            lines += opponents_lines(read_stored_hand(stored.text), due.hero, baseline)
    return fit_field(baseline, lines)


def review_texts(engine: str, batch: Sequence[Due], texts: Sequence[StoredText]) -> ReviewRows:
    reviews = [(due, _review(due, of.text)) for due, of in zip(batch, texts, strict=True)]
    return review_rows(engine, reviews)


def _review(due: Due, text: str) -> Review:
    try:
        replay = read_stored_hand(text)
    except IllegalHand as fault:
        return Review(decisions=(), reason=f"the text no longer reads: {fault}")
    return review_hand(replay, due.hero, due.rake, shipped_for(replay.hand), due.style or USUAL)

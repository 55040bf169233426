"""The work that a review hands to its workers: stored texts in, values to store out."""

from collections.abc import Sequence
from contextlib import suppress

from analysis.poker.dealer import IllegalHand
from analysis.poker.games import GAMES
from analysis.review.decision import Review
from analysis.review.field import Field, fit_field
from analysis.review.lines import opponents_lines
from analysis.review.reviewer import review_hand
from analysis.strategy.tendencies import USUAL
from ingest.audit import audit_again
from ingest.store.fields import DueFit
from ingest.store.reviews import Due, ReviewRows, review_rows
from ingest.store.texts import StoredText


def fit_texts(due: DueFit, texts: Sequence[StoredText]) -> Field:
    lines = []
    for stored in texts:
        with suppress(IllegalHand):
            lines += opponents_lines(audit_again(stored.text), due.hero)
    return fit_field(GAMES[due.game], lines)


def review_texts(engine: str, batch: Sequence[Due], texts: Sequence[StoredText]) -> ReviewRows:
    reviews = [(due, _review(due, of.text)) for due, of in zip(batch, texts, strict=True)]
    return review_rows(engine, reviews)


def _review(due: Due, text: str) -> Review:
    try:
        replay = audit_again(text)
    except IllegalHand as fault:
        return Review(decisions=(), reason=f"the text no longer reads: {fault}")
    return review_hand(replay, due.hero, due.rake, field=due.style or USUAL)

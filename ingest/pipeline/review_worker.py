"""The work that a review hands to its workers: stored texts in, values to store out."""

from collections.abc import Sequence
from contextlib import suppress

from analysis.opponents.evidence import opponents_lines
from analysis.opponents.fitting import fit_style
from analysis.opponents.read import Fit
from analysis.poker.dealer import IllegalHand
from analysis.poker.games import GAMES
from analysis.results.hand_review import review_hand
from analysis.review.decision import Review
from analysis.strategy.shipped import shipped_baseline, shipped_for
from analysis.strategy.tendencies import USUAL
from ingest.rooms.registry import read_stored_hand
from ingest.store.hands.texts import StoredText
from ingest.store.reviews.fits import THE_TABLE, FitJob
from ingest.store.reviews.saving import Due, ReviewRows, review_rows


def fit_texts(job: FitJob) -> list[Fit]:
    if not job.fits:
        return []
    first, _ = job.fits[0]
    baseline, by_hand = shipped_baseline(GAMES[first.game]), {}
    for stored in job.texts:
        with suppress(IllegalHand):
            by_hand[stored.id] = opponents_lines(
                read_stored_hand(stored.text), first.hero, baseline
            )
    fits = []
    for due, prior in job.fits:
        hands = [by_hand.get(text_id, {}).items() for text_id in due.text_ids]
        lines = [line for hand in hands for who, line in hand if due.opponent in (who, THE_TABLE)]
        # A table that is mostly this opponent would count their hands twice.
        theirs = len(lines) / max(sum(map(len, hands)), 1) * due.rung / due.tables_rung
        fits.append(fit_style(baseline, lines, prior if prior and theirs <= 0.5 else USUAL))
    return fits


def review_texts(engine: str, batch: Sequence[Due], texts: Sequence[StoredText]) -> ReviewRows:
    reviews = [(due, _review(due, of.text)) for due, of in zip(batch, texts, strict=True)]
    return review_rows(engine, reviews)


def _review(due: Due, text: str) -> Review:
    try:
        replay = read_stored_hand(text)
    except IllegalHand as fault:
        return Review(decisions=(), reason=f"the text no longer reads: {fault}")
    reads = {seat.opponent: seat.read for seat in due.reads}
    return review_hand(replay, due.hero, due.rake, shipped_for(replay.hand), reads)

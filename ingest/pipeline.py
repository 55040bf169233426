"""Read, audit, store, review: the one path that hands take, whoever asks."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from analysis.poker.dealer import IllegalHand
from analysis.poker.replay import Replay, replay
from analysis.review.decision import Review
from ingest.files import Source, find_files, read_lines
from ingest.rooms.outcome import Rejected, Skipped
from ingest.rooms.pokerstars.cutter import cut_hands
from ingest.rooms.pokerstars.reader import read_hand
from ingest.store.database import Database
from ingest.store.hands import Arrival, save_hands, save_rejects
from ingest.store.reviews import Due, due_for_review, save_reviews, texts_of

# Told how much is done, of how much.
Progress: TypeAlias = Callable[[int, int], None]

# Each batch is one transaction, and one turn at the database.
_IMPORT_BATCH = 2_000
_REVIEW_BATCH = 1_000
_NO_HANDS = "no PokerStars hand was found in this file. Is it a hand history, as text in English?"


class Flagged(NamedTuple):
    """A hand that was imported, though something in it is amiss."""

    file: str
    line: int
    hand_no: str
    reason: str


@dataclass
class ImportSummary:
    files: int = 0
    imported: int = 0
    duplicates: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    rejected: list[Rejected] = field(default_factory=list)
    flagged: list[Flagged] = field(default_factory=list)
    # Found in a folder, with nothing like a hand in them.
    other_files: list[str] = field(default_factory=list)


class ReviewSummary(NamedTuple):
    hands: int
    decisions: int


def _quietly(done: int, total: int) -> None:
    """The progress of a caller who shows none."""


def audit(lines: Sequence[str]) -> Replay | Skipped:
    """Read and replay one hand's text. Raises IllegalHand."""
    hand = read_hand(lines)
    return hand if isinstance(hand, Skipped) else replay(hand)


def import_paths(
    database: Database, paths: Sequence[Path], progress: Progress = _quietly
) -> ImportSummary:
    """Import files and folders. Progress is in bytes."""
    sources = find_files(paths)
    summary = ImportSummary(files=len(sources))
    total, done = sum(source.size for source in sources), 0
    batch: list[Arrival] = []
    for source in sources:
        for outcome, position in _read_file(source, summary):
            if isinstance(outcome, Skipped):
                summary.skipped[outcome.reason] += 1
            elif isinstance(outcome, Rejected):
                summary.rejected.append(outcome)
            else:
                batch.append(outcome)
            if len(batch) == _IMPORT_BATCH:
                _store(database, batch, summary)
                batch = []
            progress(done + position, total)
        done += source.size
    _store(database, batch, summary)
    save_rejects(database, (_name(source) for source in sources), summary.rejected)
    progress(total, total)
    return summary


def _name(source: Source) -> str:
    # A name that is not valid Unicode can be opened, but neither stored nor printed.
    return str(source.path.resolve()).encode(errors="replace").decode()


def _read_file(
    source: Source, summary: ImportSummary
) -> Iterator[tuple[Arrival | Skipped | Rejected, int]]:
    """What became of each hand in the file, and how many bytes have been read."""
    name, fault, found = _name(source), source.fault, False
    try:
        with source.path.open("rb") as file:
            for line, lines in cut_hands(read_lines(file)):
                found = True
                yield _outcome(name, line, lines), file.tell() if file.seekable() else 0
    except OSError as error:
        fault = fault or error.strerror
    if fault:
        yield Rejected(name, 1, f"cannot be read ({fault}). Fix that, and import again"), 0
    elif not found and source.named:
        yield Rejected(name, 1, _NO_HANDS), 0
    elif not found:
        summary.other_files.append(name)


def _outcome(file: str, line: int, lines: Sequence[str]) -> Arrival | Skipped | Rejected:
    try:
        audited = audit(lines)
    except IllegalHand as fault:
        return Rejected(file, line + fault.line, str(fault))
    return audited if isinstance(audited, Skipped) else Arrival(file, line, audited)


def _store(database: Database, batch: Sequence[Arrival], summary: ImportSummary) -> None:
    saved = save_hands(database, batch)
    summary.imported += len(saved.new)
    summary.duplicates += saved.duplicates
    summary.rejected += saved.rejected
    for file, line, replayed in saved.new:
        faults = [f"cards unknown: {h.fault}" for h in replayed.holdings.values() if h.fault]
        summary.flagged += [
            Flagged(file, line, replayed.hand.number, reason)
            for reason in (replayed.dispute, *faults)
            if reason
        ]


def review_due(database: Database, progress: Progress = _quietly) -> ReviewSummary:
    """Review what is new or stale, on every core. Progress is in hands."""
    # Loading Numba takes a while, and an import without a review does not need it.
    from analysis.review.reviewer import engine_version, review_hand

    def review(due: Due, text: str) -> Review:
        try:
            audited = audit(text.split("\n"))
        except IllegalHand as fault:
            audited = Skipped(str(fault))
        if isinstance(audited, Skipped):
            return Review(decisions=(), reason=f"the text no longer reads: {audited.reason}")
        return review_hand(audited, due.hero, due.rake)

    waiting = due_for_review(database, engine_version())
    done = decisions = 0
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for start in range(0, len(waiting), _REVIEW_BATCH):
            progress(done, len(waiting))
            batch = waiting[start : start + _REVIEW_BATCH]
            texts = texts_of(database, batch)
            reviews = []
            for made in pool.map(review, batch, [texts[due.text_id] for due in batch]):
                reviews.append(made)
                done += 1
                decisions += len(made.decisions)
                progress(done, len(waiting))
            save_reviews(database, engine_version(), list(zip(batch, reviews, strict=True)))
    finally:
        pool.shutdown(cancel_futures=True)
    return ReviewSummary(done, decisions)

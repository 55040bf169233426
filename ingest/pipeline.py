"""Read, audit, store, review: the one path that hands take, whoever asks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from analysis.poker.dealer import IllegalHand
from ingest.audit import audit
from ingest.files import Source, find_files, read_lines
from ingest.rooms.outcome import Rejected, Skipped
from ingest.rooms.pokerstars.cutter import cut_hands
from ingest.store.database import Database
from ingest.store.fields import due_for_a_fit, save_field
from ingest.store.hands import Arrival, save_hands, save_rejects
from ingest.store.reviews import Due, ReviewRows, due_for_review, save_reviews, texts_of
from ingest.workers import in_order, usable_cores, workers

# Told how much is done, of how much.
Progress: TypeAlias = Callable[[int, int], None]

# Each batch is one transaction, and one turn at the database.
_IMPORT_BATCH = 2_000
_REVIEW_BATCH = 2_000
_HANDS_A_JOB = 50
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


def review_due(
    database: Database, progress: Progress = _quietly, cores: int | None = None
) -> ReviewSummary:
    """Fit the fields and review the hands that are new or stale. Progress is in hands."""
    # Loading Numba takes a while, and an import without a review does not need it.
    from analysis.review.reviewer import engine_version
    from ingest.jobs import fit_texts, review_texts

    engine, cores = engine_version(), min(cores or usable_cores(), usable_cores())
    fits, waiting = due_for_a_fit(database, engine), due_for_review(database, engine)
    with workers(cores, max(len(waiting), sum(fit.hands for fit in fits))) as pool:
        samples = ((fit, texts_of(database, fit.text_ids)) for fit in fits)
        for fit, fitted in zip(fits, in_order(pool, fit_texts, samples, 2 * cores), strict=True):
            save_field(database, fit, *fitted)
        if fits:
            waiting = due_for_review(database, engine)
        jobs = ((engine, *job) for job in _review_jobs(database, waiting))
        ahead = max(_REVIEW_BATCH // _HANDS_A_JOB, 4 * cores)
        reviews = in_order(pool, review_texts, jobs, ahead)
        return _store_reviews(database, reviews, lambda done: progress(done, len(waiting)))


def _review_jobs(database: Database, waiting: list[Due]) -> Iterator[tuple[list[Due], list[str]]]:
    for start in range(0, len(waiting), _REVIEW_BATCH):
        batch = waiting[start : start + _REVIEW_BATCH]
        texts = texts_of(database, [due.text_id for due in batch])
        for at in range(0, len(batch), _HANDS_A_JOB):
            yield batch[at : at + _HANDS_A_JOB], texts[at : at + _HANDS_A_JOB]


def _store_reviews(
    database: Database, reviews: Iterator[ReviewRows], progress: Callable[[int], None]
) -> ReviewSummary:
    hands = decisions = 0
    unsaved: list[ReviewRows] = []
    try:
        progress(0)
        for rows in reviews:
            unsaved.append(rows)
            hands, decisions = hands + len(rows.reviews), decisions + len(rows.decisions)
            progress(hands)
            if len(unsaved) * _HANDS_A_JOB >= _REVIEW_BATCH:
                batch, unsaved = unsaved, []
                save_reviews(database, batch)
    finally:
        # After Ctrl-C too: what is done stays done.
        if unsaved:
            save_reviews(database, unsaved)
    return ReviewSummary(hands, decisions)

"""A review: read the opponents, then price the hands that are new or stale, on every core."""

from collections.abc import Callable, Iterator
from itertools import tee

from analysis.results.version import engine_version
from ingest.pipeline.workers import Progress, Workers, in_order, quietly, usable_cores, workers
from ingest.store.database import Database
from ingest.store.hands.texts import StoredText, texts_by_id
from ingest.store.reviews.fits import THE_TABLE, due_for_a_fit
from ingest.store.reviews.saving import Due, ReviewRows, ReviewSummary, due_for_review, save_reviews

# Each batch is one transaction, and one turn at the database.
_REVIEW_BATCH = 2_000
_HANDS_A_JOB = 100
# A process takes about as long to start as this many hands take to review.
_HANDS_A_PROCESS = 1_000


def review_due(
    database: Database,
    progress: Progress = quietly,
    cores: int | None = None,
    hire: Workers = workers,
) -> ReviewSummary:
    """Read the opponents, and review the hands that are new or stale. Progress is in hands."""
    engine, cores = engine_version(), min(cores or usable_cores(), usable_cores())
    fits = due_for_a_fit(database, engine)
    hands = len({at for fit in fits if fit.opponent == THE_TABLE for at in fit.text_ids})
    # New fits change what is due, so before them it is asked only to choose the workers.
    is_large = hands >= cores * _HANDS_A_PROCESS
    waiting = [] if is_large else due_for_review(database, engine)
    if not fits and not waiting:
        return ReviewSummary()
    with hire(min(cores, max(hands, len(waiting)) // _HANDS_A_PROCESS), cores) as pool:
        # These load Numba, which takes longer than all the rest of a review with nothing to do.
        from ingest.pipeline.fitting import fit_styles
        from ingest.pipeline.review_worker import review_texts

        if fits:
            fit_styles(database, fits, pool)
            waiting = due_for_review(database, engine)
        jobs, kept = tee(_review_jobs(database, waiting))
        ahead = max(_REVIEW_BATCH // _HANDS_A_JOB, 4 * cores)
        reviews = in_order(pool, review_texts, ((engine, *job) for job in jobs), ahead)
        reviewed = zip((texts for _, texts in kept), reviews, strict=True)
        return _store_reviews(database, reviewed, lambda done: progress(done, len(waiting)))


def _review_jobs(
    database: Database, waiting: list[Due]
) -> Iterator[tuple[list[Due], list[StoredText]]]:
    for start in range(0, len(waiting), _REVIEW_BATCH):
        batch = waiting[start : start + _REVIEW_BATCH]
        with database.reading() as connection:
            texts = texts_by_id(connection, [due.text_id for due in batch])
        # After a restore, an id may be of another player's text.
        batch = [d for d in batch if d.text_id in texts and texts[d.text_id].hero == d.hero]
        for at in range(0, len(batch), _HANDS_A_JOB):
            job = batch[at : at + _HANDS_A_JOB]
            yield job, [texts[due.text_id] for due in job]


def _store_reviews(
    database: Database,
    reviewed: Iterator[tuple[list[StoredText], ReviewRows]],
    progress: Callable[[int], None],
) -> ReviewSummary:
    done, saved = 0, []
    unsaved: list[tuple[list[StoredText], ReviewRows]] = []

    def save() -> None:
        texts = [stored for some, _ in unsaved for stored in some]
        parts = [rows for _, rows in unsaved]
        unsaved.clear()
        saved.append(save_reviews(database, texts, parts))

    try:
        progress(0)
        for texts, rows in reviewed:
            unsaved.append((texts, rows))
            progress(done := done + len(texts))
            if len(unsaved) * _HANDS_A_JOB >= _REVIEW_BATCH:
                save()
    finally:
        # After Ctrl-C too: what is done stays done.
        if unsaved:
            save()
    return ReviewSummary(*map(sum, zip(*saved, strict=True)))

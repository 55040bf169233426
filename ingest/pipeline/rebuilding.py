"""Derive everything again from the stored texts. What users wrote is not touched."""

from itertools import islice, tee
from typing import NamedTuple

from ingest.pipeline.batches import HANDS_A_JOB, FileHands, Job
from ingest.pipeline.importing import JOBS_A_BATCH, parse_jobs, retry_rejects
from ingest.pipeline.workers import Progress, quietly
from ingest.rooms.cutter import HandText
from ingest.rooms.room import Rejected
from ingest.store.database import Database
from ingest.store.hands.texts import StoredText, derive_again, hands_with_texts, make_reviews_stale


class RebuildSummary(NamedTuple):
    hands: int
    # Texts that this release cannot read. Their hands stay as they were.
    unread: list[Rejected]
    recovered: int


def rebuild(database: Database, progress: Progress = quietly) -> RebuildSummary:
    """Afterwards every hand awaits its review. Progress is in hands."""
    total, hands = hands_with_texts(database)
    sent, kept = tee(iter(lambda: list(islice(hands, HANDS_A_JOB)), []))
    parsed = zip(parse_jobs(map(_job, sent)), kept, strict=True)
    rebuilt, unread = 0, []
    while batch := list(islice(parsed, JOBS_A_BATCH)):
        parts = [part for (_, part), _ in batch]
        texts = [stored for _, some in batch for hand in some for stored in hand]
        rebuilt += derive_again(database, texts, [part.arrivals for part in parts])
        unread += [reject.rejected for part in parts for reject in part.rejects]
        progress(rebuilt, total)
    if total:
        make_reviews_stale(database)
    return RebuildSummary(rebuilt, unread, retry_rejects(database))


def _job(hands: list[list[StoredText]]) -> Job:
    # The heroes of a PHH hand share one text.
    texts = [stored for texts in hands for stored in {t.text: t for t in texts}.values()]
    return Job([FileHands(t.file, t.file, [HandText(t.line, t.text)]) for t in texts])

"""Read, audit, store, review: the one path that hands take, whoever asks."""

from ingest.importing import ImportSummary, import_paths
from ingest.rebuilding import RebuildSummary, rebuild
from ingest.reviewing import review_due
from ingest.store.reviews import ReviewSummary
from ingest.workers import Progress

__all__ = [
    "ImportSummary",
    "Progress",
    "RebuildSummary",
    "ReviewSummary",
    "import_paths",
    "rebuild",
    "review_due",
]

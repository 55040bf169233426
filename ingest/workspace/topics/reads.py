"""Opponents, and how they are read."""

from ingest.store.queries import (
    opponents,
)
from ingest.store.reviews import reads
from ingest.workspace.calls import Topic, cached, change


class Reads(Topic):
    showdowns_of = cached(opponents.showdowns_of)
    opponents = cached(opponents.opponents)
    opponent_reads = cached(reads.opponent_reads)
    set_read = change(reads.set_read)

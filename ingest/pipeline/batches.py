"""From files to batches of hands' texts, and from those, in a worker, to rows to store."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from analysis.poker.dealer import IllegalHand
from ingest.files.decoding import MixedEncodings, read_blocks
from ingest.files.finding import Source, cannot_read, name_of
from ingest.files.unpacking import Text, unpack
from ingest.rooms.cutter import HandText, cut_hands
from ingest.rooms.registry import read_hand, readable_rooms
from ingest.rooms.room import OtherHand, Rejected, Skipped, StoredReject, Summary
from ingest.store.hands.arrivals import Arrival, arrival
from ingest.store.rows import Columns, to_columns

HANDS_A_JOB = 500
_CHARACTERS_A_JOB = 1_000_000


class FileHands(NamedTuple):
    """Hands that follow each other in one file."""

    # The name of the file on disk. `file` is longer for a file inside an archive.
    source: str
    file: str
    hands: list[HandText]


class FinishedSource(NamedTuple):
    """What is known of a source once it has all been read."""

    source: Source
    files: int
    # With nothing like a hand in them.
    other_files: list[str]
    # Of whole files.
    faults: list[Rejected]


@dataclass
class ParseJob:
    files: list[FileHands] = field(default_factory=list)
    finished: list[FinishedSource] = field(default_factory=list)
    # Of all the sources, so far.
    bytes_read: int = 0


def read_jobs(sources: Iterable[Source]) -> Iterator[ParseJob]:
    job, hands, characters, done = ParseJob(), 0, 0, 0
    for source in sources:
        reader, in_file = _SourceReader(source), FileHands("", "", [])
        for file, hand in reader.hands():
            if in_file.file != file or not hands:
                in_file = FileHands(source.name, file, [])
                job.files.append(in_file)
            in_file.hands.append(hand)
            hands, characters = hands + 1, characters + len(hand.text)
            if hands == HANDS_A_JOB or characters > _CHARACTERS_A_JOB:
                job.bytes_read = done + reader.position()
                yield job
                job, hands, characters = ParseJob(), 0, 0
        job.finished.append(reader.finished())
        job.bytes_read = done = done + source.size
    yield job


class _SourceReader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._stream: IO[bytes] | None = None
        self._with_hands = 0
        # Files with no hands, and why.
        self._others: list[Rejected] = []
        self._faults: list[Rejected] = []

    def hands(self) -> Iterator[tuple[str, HandText]]:
        source = self._source
        if source.fault:
            self._faults.append(Rejected(source.name, 1, source.fault))
            return
        try:
            with source.path.open("rb") if source.path else nullcontext(sys.stdin.buffer) as stream:
                self._stream = stream
                for found in unpack(source.name, stream, source.size):
                    name = name_of(found.name)
                    if isinstance(found, Text):
                        yield from self._hands_in(name, found.stream)
                    else:
                        listed = self._others if found.unrelated else self._faults
                        listed.append(Rejected(name, 1, found.reason))
        except OSError as error:
            self._faults.append(Rejected(source.name, 1, cannot_read(error)))

    def _hands_in(self, name: str, stream: IO[bytes]) -> Iterator[tuple[str, HandText]]:
        hand = None
        try:
            for hand in cut_hands(read_blocks(stream)):
                yield name, hand
        except MixedEncodings as fault:
            unread = "the rest of the file" if hand else "the file"
            self._faults.append(Rejected(name, fault.line, f"{unread} was not read, as {fault}"))
            return
        if hand:
            self._with_hands += 1
        else:
            self._others.append(Rejected(name, 1, _no_hands()))

    def position(self) -> int:
        return self._stream.tell() if self._stream and self._source.state else 0

    def finished(self) -> FinishedSource:
        source, others, faults = self._source, self._others, self._faults
        files = max(self._with_hands + len(others) + len(faults), 1)
        if source.named and not self._with_hands and not faults:
            reason = others[0].reason if len(others) == 1 else _no_hands()
            return FinishedSource(source, files, [], [Rejected(source.name, 1, reason)])
        return FinishedSource(source, files, [other.file for other in others], faults)


def _no_hands() -> str:
    return (
        f"no hand was found in this file. standpat reads the histories of {readable_rooms()}, as "
        "text in English. Check that this is one"
    )


class ParsedHands(NamedTuple):
    arrivals: Columns
    # By source and reason.
    skipped: Counter[tuple[str, str]]
    rejects: list[StoredReject]
    # By the name of each of the UNREVIEWED_TABLES.
    unreviewed: dict[str, Columns]


def parse_hands(files: Sequence[FileHands], first_place: int = 0) -> ParsedHands:
    rows: list[Arrival] = []
    rejects, kept = [], list[tuple[OtherHand | Summary, str, str]]()
    skipped: Counter[tuple[str, str]] = Counter()
    for source, file, hands in files:
        for line, text in hands:
            try:
                parsed = read_hand(text)
            except IllegalHand as fault:
                rejects.append(
                    StoredReject(file, line + fault.line, str(fault), source, text, line)
                )
                continue
            if isinstance(parsed, Skipped):
                skipped[source, parsed.reason] += 1
                kept += [(each, source, file) for each in parsed.kept]
            else:
                rows.append(arrival(first_place + len(rows), source, file, line, parsed))
    unreviewed = {}
    for name, kind in (("other_hands", OtherHand), ("summaries", Summary)):
        some = [each for each in kept if isinstance(each[0], kind)]
        where = {"source": [each[1] for each in some], "file": [each[2] for each in some]}
        unreviewed[name] = to_columns([each[0] for each in some], plain="", only=(), **where)
    return ParsedHands(to_columns(rows, plain="text"), skipped, rejects, unreviewed)

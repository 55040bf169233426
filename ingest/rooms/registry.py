"""From one hand's text to its checked replay."""

import hashlib
from functools import cache
from pathlib import Path

from analysis import poker
from analysis.poker.dealer import IllegalHand
from analysis.poker.hand import Hand
from analysis.poker.replay import Replay, replay
from ingest import files, rooms
from ingest.files.limits import LONGEST_HAND, LONGEST_LINE
from ingest.rooms import fulltilt, kingsclub, unread
from ingest.rooms.outcome import Skipped
from ingest.rooms.phh import cutter as phh_cutter
from ingest.rooms.phh import reader as phh
from ingest.rooms.pokerstars import header as pokerstars_header
from ingest.rooms.pokerstars import reader as pokerstars

# Each room's first words, and its reader. Full Tilt's would also pass for PokerStars' layout.
_ROOMS = (
    (fulltilt.OPENING, fulltilt.read_hand),
    (pokerstars_header.ANY_OPENING, pokerstars.read_hand),
    (kingsclub.OPENING, kingsclub.read_hand),
    (phh_cutter.OPENING, phh.read_hand),
)


def audit(text: str) -> Replay | Skipped:
    """Read and replay one hand's text. Raises IllegalHand."""
    hand = _read(text)
    return hand if isinstance(hand, Skipped) else replay(hand)


def audit_again(text: str) -> Replay:
    """Of a stored text, which a later release may no longer take. Raises IllegalHand then."""
    if isinstance(audited := audit(text), Skipped):
        raise IllegalHand(audited.reason)
    return audited


def _read(text: str) -> Hand | Skipped:
    for opening, read_hand in _ROOMS:
        if opening.match(text):
            if unread.ends_misread(text):
                raise IllegalHand(unread.MISREAD, text.count("\n"))
            if len(text) > LONGEST_LINE:
                _check_size(text)
            try:
                return read_hand(text)
            except IllegalHand:
                if read_hand is not phh.read_hand and unread.is_translated(text):
                    raise IllegalHand(unread.TRANSLATED) from None
                raise
    raise IllegalHand(unread.why_unread(text))


def _check_size(text: str) -> None:
    for at, line in enumerate(text.split("\n")):
        if len(line) > LONGEST_LINE:
            raise IllegalHand(
                f"this line is longer than the limit of {LONGEST_LINE:,} characters", at
            )
    if len(text) > LONGEST_HAND:
        raise IllegalHand(f"the hand runs on past the limit of {LONGEST_HAND:,} characters")


@cache
def reader_version() -> str:
    """Changes with any code that decides what becomes of a file, so that an upgrade tries again."""
    digest = hashlib.sha256()
    for package in (poker, rooms, files):
        for path in sorted(Path(*package.__path__).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]

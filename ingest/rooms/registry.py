"""From one hand's text to its checked replay."""

import hashlib
import re
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from analysis import poker
from analysis.poker.dealer import IllegalHand
from analysis.poker.hand import Hand
from analysis.poker.replay import Replay, replay
from ingest import files, rooms
from ingest.files.limits import LONGEST_HAND, LONGEST_LINE
from ingest.rooms import fulltilt, kingsclub, unread
from ingest.rooms.phh import cutter as phh_cutter
from ingest.rooms.phh import reader as phh
from ingest.rooms.phh.fields import Fields
from ingest.rooms.pokerstars import header as pokerstars_header
from ingest.rooms.pokerstars import reader as pokerstars
from ingest.rooms.room import Skipped

# Each room's first words, and its reader. Full Tilt's would also pass for PokerStars' layout.
_ROOMS = (
    (fulltilt.OPENING, fulltilt.read_hand),
    (pokerstars_header.ANY_OPENING, pokerstars.read_hand),
    (kingsclub.OPENING, kingsclub.read_hand),
    (phh_cutter.OPENING, phh.read_hand),
)


def read_hand(text: str) -> Replay | Skipped:
    """Read and replay one hand's text. Raises IllegalHand."""
    hand = _read(text)
    return hand if isinstance(hand, Skipped) else replay(hand)


def read_stored_hand(text: str) -> Replay:
    """Of a stored text, which a later release may no longer take. Raises IllegalHand then."""
    if isinstance(parsed := read_hand(text), Skipped):
        raise IllegalHand(parsed.reason)
    return parsed


def _read(text: str) -> Hand | Skipped:
    for opening, read in _ROOMS:
        if opening.match(text):
            if unread.ends_misread(text):
                raise IllegalHand(unread.MISREAD, text.count("\n"))
            if len(text) > LONGEST_LINE:
                _check_size(text)
            try:
                return read(text)
            except IllegalHand:
                if read is not phh.read_hand and unread.is_translated(text):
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


_CARD = "(?:10|[2-9TJQKA])[cdhs]"
# In stud, an opponent's line has one card or starts with a hidden one.
_DEALT = re.compile(rf"^Dealt to (.+) \[{_CARD}(?: {_CARD}){{2,}}\]$", re.MULTILINE)
_DEALT_IN_PHH = re.compile(r"d dh p([1-9][0-9]?) +([^\s#]+)")


class Legible(NamedTuple):
    # In UTC with no zone, as the database has it.
    played_at: datetime | None
    # Whose starting cards it shows.
    heroes: list[str]


def legible_facts(text: str) -> Legible:
    """Of any text. What does not read is left out."""
    played_at, heroes = None, []
    with suppress(IllegalHand):
        played_at = _played_at(text)
    with suppress(IllegalHand):
        heroes = _phh_heroes(Fields(text)) if phh_cutter.OPENING.match(text) else _heroes(text)
    return Legible(played_at and played_at.replace(tzinfo=None), heroes)


def _played_at(text: str) -> datetime | None:
    if phh_cutter.OPENING.match(text):
        fields = Fields(text)
        return fields.played_at() if "year" in fields.values else None
    if kingsclub.OPENING.match(text):
        return kingsclub.read_time(text)
    read_time = fulltilt.read_time if fulltilt.OPENING.match(text) else pokerstars_header.read_time
    return read_time(text.partition("\n")[0])


def _heroes(text: str) -> list[str]:
    after_name = ":" if kingsclub.OPENING.match(text) else ""
    heroes: list[str] = []
    for name in (found.removesuffix(after_name) for found in _DEALT.findall(text)):
        # After a draw, the cards kept come between the name and the new ones.
        if not any(name == hero or name.startswith(f"{hero} [") for hero in heroes):
            heroes.append(name)
    return heroes


def _phh_heroes(fields: Fields) -> list[str]:
    first_cards: dict[int, str] = {}
    for action in fields.listed("actions", str, "actions"):
        if dealt := _DEALT_IN_PHH.match(action):
            first_cards.setdefault(int(dealt[1]), dealt[2])
    names = fields.listed("players", str, "names") if "players" in fields.values else []
    named = dict(enumerate(names, start=1))
    return [named.get(at) or f"p{at}" for at, cards in first_cards.items() if "?" not in cards]

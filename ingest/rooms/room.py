"""What a room must provide, and what becomes of a hand that is not imported."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from analysis.poker.hand import Hand


class SkippedFinish(NamedTuple):
    """The end of a hero's tournament, in a hand of another game."""

    room: str
    hand_no: str
    hero: str
    tournament: str
    # Such as 2025-01-31T20:15:00, in UTC.
    played_at: str
    place: int | None
    prize: str | None


class Skipped(NamedTuple):
    """Sound, but nothing to analyse: another game, or a cancelled hand."""

    reason: str
    finishes: tuple[SkippedFinish, ...] = ()


class Room(NamedTuple):
    """One room's histories. Add it to `registry.ROOMS`, and they can be imported."""

    name: str
    # Matches the first words of a hand.
    opening: re.Pattern[str]
    # Given a text that starts with the opening. Raises IllegalHand at a line that it cannot read.
    read: Callable[[str], Hand | Skipped]
    # What can still be read of a rejected hand, which tells whose session lacks it: its time, and
    # the players whose starting cards it shows. Either may raise IllegalHand.
    played_at: Callable[[str], datetime | None]
    heroes: Callable[[str], list[str]]
    # The cutter looks for openings only on lines with a number such as `#123:`. These are patterns
    # for the room's other ways to write it.
    other_numbers: tuple[str, ...] = ()
    # If a screen name could look like the opening, it counts only beside a date or a game.
    needs_date_or_game: bool = False
    # The opening of any room that copies this layout. Its first group is that room's name.
    copies: re.Pattern[str] | None = None
    # What a PHH hand's `venue` may also call the room.
    other_names: tuple[str, ...] = ()


class Rejected(NamedTuple):
    file: str
    line: int
    reason: str


class StoredReject(NamedTuple):
    """A reject, with all that a later release needs to try it again."""

    file: str
    line: int
    reason: str
    # The file on disk, which may be an archive.
    source: str
    # The hand's text, and the line on which it starts.
    text: str | None = None
    first_line: int | None = None
    # Given where the text is not kept.
    hand_no: str | None = None
    # Whom the file was imported for. An upload to a server is known by its path instead.
    student: str | None = None

    @property
    def rejected(self) -> Rejected:
        return Rejected(self.file, self.line, self.reason)

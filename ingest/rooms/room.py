"""What a room must provide, and what becomes of a hand that is not imported."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from analysis.poker.hand import Hand

# The `Skipped.reason` of a tournament summary.
A_SUMMARY = "tournament summary"


class OtherHand(NamedTuple):
    """A hero's money in a hand of a game that is not reviewed. Amounts are in hundredths."""

    room: str
    hand_no: str
    hero: str
    # Such as "limit Omaha hi/lo".
    game: str
    betting: str
    # Such as 2025-01-31T20:15:00, in UTC.
    played_at: str
    currency: str
    tournament: str | None
    buy_in: str | None
    players: int
    big_blind: int
    big_bet: int | None
    # The hero's stack and the sum of all stacks, before the hand.
    stack: int | None
    table_chips: int
    # None if the text is damaged.
    net: int | None
    # The hand's lines about finishes, bounties and rebuys, from `notices_in`.
    notices: str | None


class Summary(NamedTuple):
    """One hero's result in a tournament, read from its summary. Amounts are in hundredths."""

    room: str
    # A stand-in for a hand number, by which the summary can be removed.
    hand_no: str
    hero: str
    tournament: str
    played_at: str
    buy_in: str | None
    entrants: int | None
    # False if the text does not say whose summary it is. Every player then gets a Summary, and only
    # the first of them has `prizes`.
    is_own: bool
    place: int
    # The prize as the room wrote it, then its value and currency if those are known.
    prize: str | None
    won: int | None
    won_in: str | None
    # From first place down, if all are known.
    prizes: Sequence[int] | None
    prize_currency: str
    # The hero's number of entries, and the cost of their rebuys and add-ons.
    entries: int
    rebuys: int
    bounties: int
    has_bounties: bool


class Skipped(NamedTuple):
    """A text with nothing to review: another game, a cancelled hand or a tournament summary."""

    reason: str
    kept: tuple[OtherHand | Summary, ...] = ()


class Room(NamedTuple):
    """One room's histories. Add it to `registry.ROOMS`, and they can be imported."""

    name: str
    # Matches the first words of a hand.
    opening: re.Pattern[str]
    # Reads a text that starts with the opening. Raises IllegalHand at a line that it cannot read.
    read: Callable[[str], Hand | Skipped]
    # These read a rejected hand's time and the players whose starting cards it shows, to find the
    # session that lacks it. Either may raise IllegalHand.
    played_at: Callable[[str], datetime | None]
    heroes: Callable[[str], list[str]]
    # The cutter looks for openings only on lines with a number such as `#123:`. These are patterns
    # for the room's other ways to write it.
    other_numbers: tuple[str, ...] = ()
    # True if a screen name could look like the opening. The opening then counts only on a line with
    # a date or a game.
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

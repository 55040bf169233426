"""What a room must provide, and what becomes of a hand that is not imported."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from analysis.poker.hand import Hand

# The reason that a tournament's summary has as a `Skipped`.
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
    # Before the hand: the hero's, and everyone's.
    stack: int | None
    table_chips: int
    # None if the text is damaged.
    net: int | None
    # As `notices_in` gives them.
    notices: str | None


class Summary(NamedTuple):
    """Of one hero's tournament. Amounts are in hundredths."""

    room: str
    # What stands for a hand's number, when it is removed.
    hand_no: str
    hero: str
    tournament: str
    played_at: str
    buy_in: str | None
    entrants: int | None
    # If the text does not say whose it is, every player has one, and only the first has `prizes`.
    is_own: bool
    place: int
    # As the room wrote it, and its worth if that is known.
    prize: str | None
    won: int | None
    won_in: str | None
    # From first place down, if all are known.
    prizes: Sequence[int] | None
    prize_currency: str
    # The hero's own, and the cost of their rebuys and add-ons.
    entries: int
    rebuys: int
    bounties: int
    has_bounties: bool


class Skipped(NamedTuple):
    """Sound, but nothing to review: another game, a cancelled hand, or a summary."""

    reason: str
    kept: tuple[OtherHand | Summary, ...] = ()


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

"""Find the reader of a text, and give its checked replay or the reason why it has none."""

import hashlib
import re
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from analysis.poker.dealer import IllegalHand
from analysis.poker.replay import Replay, replay
from ingest.files.limits import LONGEST_HAND, LONGEST_LINE, LONGEST_SUMMARY
from ingest.rooms import entered, summaries
from ingest.rooms.phh import reader as phh
from ingest.rooms.pokerstars import reader as pokerstars
from ingest.rooms.room import Room, Skipped
from ingest.rooms.venues import VENUES

ROOMS = (*VENUES, phh.ROOM, summaries.ROOM)

_ROOT = Path(__file__).parents[2]
# The code that decides what becomes of a file.
_READING_CODE = (
    "analysis/poker/**/*.py",
    "ingest/files/**/*.py",
    "ingest/rooms/**/*.py",
    "ingest/pipeline/batches.py",
    "ingest/pipeline/importing.py",
    "ingest/store/hands/**/*.py",
    "ingest/store/rows.py",
)

_TRANSLATED = (
    "this history is not in English, the only language that standpat reads. Set the client to "
    "save hand histories in English; for past hands, ask the room for an English copy"
)
_MISREAD = "a file in another encoding is joined to UTF-16 text here. Import the files apart"

# A header in any language has the room's name beside a long number, and then a time.
_FOREIGN_HEADER = (
    r"(?:(?:PokerStars|Full ?Tilt).{0,40}?\d{6}|\d{6}.{0,30}PokerStars)"
    r".{0,9}?:.{0,300}?\d:\d\d:\d\d"
)
_OTHER_ROOMS = (
    r"\*{5} .{0,40}Hand History|#Game No|Winamax Poker - |\{? ?\"ohh\""
    r"|(?:\w+ )?(?:Game|Hand|GAME) #\d+.{0,200}\d:\d\d:\d\d"
    # The rooms that write XML, such as iPoker, Merge, Boss and Everest.
    r"|(?:<[^<>\n]*> *){0,5}(?i:<(?:session|game|hand|history) [\w-]+ ?=|<description type=)"
)
_IN_A_HAND = r"Table '.*' \d+-max|\*\*\* (?:DEALING HANDS|HOLE CARDS|\w+ DRAW|SUMMARY) \*\*\*"
_SEAT = r"Seat \d+: .+ \( ?[^\d()\n]{0,5}\d[^()\n]*\).{0,80}\n+Seat \d"
# The seats of a hand in any language.
_FOREIGN_SEATS = (
    r"(?:(?!Seat)[^\W\d]{1,12} ?\d\d? ?[:\uff1a] ?.{1,60}[(\uff08].{0,9}\d.{0,80}\n+){2}"
)
_ENTERED_LINE = r"(?:Line: [fcr][ fxcbr\d/]*|Cards: [2-9TJQKAxcdhs ]{4,15})$"
_QUOTED_PHH = r"""[> ]*['"]?starting_stacks['"]? *="""
_ENCODED = "(?i:Content-Transfer-Encoding: base64)"
# A file with no byte-order mark that is joined after a UTF-16 one is read as UTF-16 too.
_MISREAD_WORDS = re.compile(
    "|".join(
        letters.decode(encoding)
        for letters in (b"Seat", b"eat ", b"stacks", b"_stack")
        for encoding in ("utf-16-le", "utf-16-be")
    )
)
_ENGLISH_SEAT = re.compile(r"^Seat \d", re.MULTILINE)
_ANY_SEAT = re.compile(r"^\w+ ?\d{1,2} ?[:：] ?.+[(（].*\d", re.MULTILINE)  # noqa: RUF001
_KNOWN_LAYOUT = re.compile(
    r" in [cC]hips[,)]|^The button is in seat|BETTING ROUND \*\*\*", re.MULTILINE
)
_ANOTHER_ROOM = re.compile(_OTHER_ROOMS)


class RejectFacts(NamedTuple):
    # The time is in UTC without a zone, as the database stores it.
    played_at: datetime | None
    # The players whose starting cards the text shows.
    heroes: list[str]


def read_hand(text: str) -> Replay | Skipped:
    """Read and replay one hand's text. Raises IllegalHand."""
    if not (room := _room_of(text)):
        raise IllegalHand(_why_unread(text))
    if _ends_misread(text):
        raise IllegalHand(_MISREAD, text.count("\n"))
    if len(text) > LONGEST_LINE:
        _check_size(text)
    try:
        hand = room.read(text)
    except IllegalHand:
        if room not in (phh.ROOM, summaries.ROOM) and _is_translated(text):
            raise IllegalHand(_TRANSLATED) from None
        raise
    return hand if isinstance(hand, Skipped) else replay(hand)


def read_stored_hand(text: str) -> Replay:
    """Replays a stored text. Raises IllegalHand if this release no longer accepts it."""
    if isinstance(hand := read_hand(text), Skipped):
        raise IllegalHand(hand.reason)
    return hand


def facts_of_reject(text: str) -> RejectFacts:
    """Returns a rejected hand's time and heroes, if readable, to find the session that lacks it."""
    room, played_at, heroes = _room_of(text) or pokerstars.ROOM, None, []
    with suppress(IllegalHand):
        played_at = room.played_at(text)
    with suppress(IllegalHand):
        heroes = room.heroes(text)
    return RejectFacts(played_at and played_at.replace(tzinfo=None), heroes)


def readable_rooms() -> str:
    *others, last = (
        f"{room.name} and rooms that copy its layout" if room.copies else room.name
        for room in ROOMS
        if room not in (entered.ROOM, summaries.ROOM)
    )
    return f"{', '.join(others)} and {last}"


@cache
def reader_version() -> str:
    """Returns a digest of the importing code. When it changes, rejected files are tried again."""
    digest = hashlib.sha256()
    for pattern in _READING_CODE:
        if not (paths := sorted(_ROOT.glob(pattern))):
            raise FileNotFoundError(f"standpat's own {pattern} is missing")
        for path in paths:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


def sign_of_a_hand() -> re.Pattern[str]:
    """Returns a pattern for text that looks like part of a hand, even without a known header."""
    openings = "|".join(room.opening.pattern for room in ROOMS if room is not phh.ROOM)
    return re.compile(
        rf"^(?:{_IN_A_HAND}|{_ENTERED_LINE}|{_SEAT}|{_FOREIGN_SEATS}|{_ENCODED}|{_QUOTED_PHH}"
        rf"|{openings}|(?!Subject:).{{0,60}}?{_FOREIGN_HEADER}|{_OTHER_ROOMS}|.*(?:{_MISREAD_WORDS.pattern}))",
        re.MULTILINE,
    )


def _room_of(text: str) -> Room | None:
    for room in ROOMS:
        if room.opening.match(text):
            return room
    # Copies are tried last, since Full Tilt's opening would also match as a copy of PokerStars'.
    return next((room for room in ROOMS if room.copies and room.copies.match(text)), None)


def longest_text(text: str, at: int = 0) -> int:
    """Returns the length limit for the hand or tournament summary that starts at `at`."""
    return LONGEST_SUMMARY if summaries.OPENING.match(text, at) else LONGEST_HAND


def _check_size(text: str) -> None:
    for at, line in enumerate(text.split("\n")):
        if len(line) > LONGEST_LINE:
            raise IllegalHand(
                f"this line is longer than the limit of {LONGEST_LINE:,} characters", at
            )
    if len(text) > (longest := longest_text(text)):
        raise IllegalHand(f"the hand runs on past the limit of {longest:,} characters")


def _is_translated(text: str) -> bool:
    return not _ENGLISH_SEAT.search(text) and bool(_ANY_SEAT.search(text))


def _ends_misread(text: str) -> bool:
    """Whether the text ends in another encoding's bytes that were decoded as UTF-16.

    Such text has no newlines, so only the last line is searched.
    """
    return not text.isascii() and bool(_MISREAD_WORDS.search(text, text.rfind("\n") + 1))


def _why_unread(text: str) -> str:
    first = text.partition("\n")[0]
    if re.match(_ENCODED, first):
        return "an encoded mail is joined to other text here. Import it as a file of its own"
    if _ends_misread(first):
        return _MISREAD
    if "starting_stacks" in first:
        return "this PHH hand has marks before its lines, as in a reply. Take them out"
    if _is_translated(text) or (
        re.search(_FOREIGN_HEADER, first) and not _KNOWN_LAYOUT.search(text)
    ):
        return _TRANSLATED
    if re.match(f"{_IN_A_HAND}|{_ENTERED_LINE}", first) or (
        _KNOWN_LAYOUT.search(text) and not _ANOTHER_ROOM.search(text)
    ):
        return (
            "this part of a hand has no header that standpat knows. If its first line is lost, "
            f"put it back. The histories that can be read are those of {readable_rooms()}"
        )
    return (
        f"this looks like a hand from an unknown room. standpat reads {readable_rooms()}. "
        "Export or convert the hands to one of those, and import again"
    )

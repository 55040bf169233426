"""Text that looks like a hand but has no header that we know: notice it, and say why."""

import re

from ingest.rooms import fulltilt
from ingest.rooms.pokerstars.header import OPENING

READABLE = "PokerStars and rooms that copy its layout, Full Tilt, KingsClub and PHH"
TRANSLATED = (
    "this history is not in English, the only language that standpat reads. Set the client to "
    "save hand histories in English; for past hands, ask the room for an English copy"
)
MISREAD = "a file in another encoding is joined to UTF-16 text here. Import the files apart"

# A header in any language has the room's name beside a long number, and then a time.
_FOREIGN_HEADER = (
    r"(?:(?:PokerStars|Full ?Tilt).{0,40}?\d{6}|\d{6}.{0,9}PokerStars).{0,9}?:.{0,300}?\d:\d\d:\d\d"
)
_OTHER_ROOMS = (
    r"\*{5} .{0,40}Hand History|#Game No|Winamax Poker - |\{? ?\"ohh\""
    r"|(?:\w+ )?(?:Game|Hand|GAME) #\d+.{0,200}\d:\d\d:\d\d"
    # The rooms that write XML, such as iPoker, Merge, Boss and Everest.
    r"|(?:<[^<>\n]*> *){0,5}(?i:<(?:session|game|hand|history) [\w-]+ ?=|<description type=)"
)
_IN_A_HAND = r"Table '.*' \d+-max|\*\*\* (?:DEALING HANDS|HOLE CARDS|\w+ DRAW|SUMMARY) \*\*\*"
_SEAT = r"Seat \d+: .+ \( ?[^\d()\n]{0,5}\d[^()\n]*\).{0,80}\n+Seat \d"
_QUOTED_PHH = r"""[> ]*['"]?starting_stacks['"]? *="""
_ENCODED = "(?i:Content-Transfer-Encoding: base64)"
# A file with no byte-order mark that is joined after a UTF-16 one is read as UTF-16 too.
_MISREAD = re.compile(
    "|".join(
        letters.decode(encoding)
        for letters in (b"Seat", b"eat ", b"stacks", b"_stack")
        for encoding in ("utf-16-le", "utf-16-be")
    )
)
# Where such text starts.
SIGN = re.compile(
    rf"^(?:{_IN_A_HAND}|{_SEAT}|{_ENCODED}|{_QUOTED_PHH}|(?i:{OPENING.pattern})"
    rf"|{fulltilt.OPENING.pattern}|(?!Subject:).{{0,60}}?{_FOREIGN_HEADER}|{_OTHER_ROOMS}"
    rf"|.*(?:{_MISREAD.pattern}))",
    re.MULTILINE,
)
_ENGLISH_SEAT = re.compile(r"^Seat \d", re.MULTILINE)
_ANY_SEAT = re.compile(r"^\w+ ?\d{1,2} ?[:：] ?.+[(（].*\d", re.MULTILINE)  # noqa: RUF001
_OURS = re.compile(r" in [cC]hips[,)]|^The button is in seat|BETTING ROUND \*\*\*", re.MULTILINE)
_ANOTHER_ROOM = re.compile(_OTHER_ROOMS)


def is_translated(text: str) -> bool:
    return not _ENGLISH_SEAT.search(text) and bool(_ANY_SEAT.search(text))


def ends_misread(text: str) -> bool:
    """What is misread as UTF-16 has no line ends, so it is all in the last line."""
    return not text.isascii() and bool(_MISREAD.search(text, text.rfind("\n") + 1))


def why_unread(text: str) -> str:
    first = text.partition("\n")[0]
    if re.match(_ENCODED, first):
        return "an encoded mail is joined to other text here. Import it as a file of its own"
    if ends_misread(first):
        return MISREAD
    if "starting_stacks" in first:
        return "this PHH hand has marks before its lines, as in a reply. Take them out"
    if is_translated(text) or (re.search(_FOREIGN_HEADER, first) and not _OURS.search(text)):
        return TRANSLATED
    if re.match(_IN_A_HAND, first) or (_OURS.search(text) and not _ANOTHER_ROOM.search(text)):
        return (
            "this part of a hand has no header that standpat knows. If its first line is lost, "
            f"put it back. The histories that can be read are those of {READABLE}"
        )
    return (
        f"this looks like a hand from an unknown room. standpat reads {READABLE}. "
        "Export or convert the hands to one of those, and import again"
    )

"""The text in which an entered hand is stored and exported: a header, then what was typed."""

import re
from datetime import UTC, datetime
from difflib import get_close_matches

from analysis.poker.dealer import IllegalHand
from analysis.poker.entry import Entry, EntryError, entered_hand
from analysis.poker.hand import ENTERED, Hand
from ingest.rooms.room import Room

_OPENING = re.compile(r"standpat entered hand #")
_HEADER = re.compile(rf"{_OPENING.pattern}(\d{{1,18}}): *(\d{{4}}-\d\d-\d\d \d\d:\d\d:\d\d) UTC")
_ORDER = (
    "game",
    "betting",
    "player",
    "players",
    "seat",
    "stakes",
    "ante",
    "straddle",
    "stacks",
    "prizes",
    "line",
    "cards",
    "board",
    "shown",
    "result",
)
_NEEDED, _REPEATED = ("game", "player", "players", "seat", "line", "cards"), ("cards", "shown")


def write_entry(entry: Entry, number: str, played_at: datetime) -> str:
    lines = [f"{_OPENING.pattern}{number}: {played_at.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"]
    for key in _ORDER:
        value = getattr(entry, key)
        values = value if key in _REPEATED else [str(value)] if value or key == "line" else []
        lines += [f"{key.capitalize()}: {each}" for each in map(_on_one_line, values)]
    return "\n".join(lines)


def _on_one_line(value: str) -> str:
    return " ".join(value.splitlines()).strip()


def _fields(text: str) -> dict[str, list[tuple[int, str]]]:
    """Returns each key's values with their line numbers.

    Text after the last field, such as a mail's signature, is ignored.
    """
    found: dict[str, list[tuple[int, str]]] = {}
    stray = None
    for at, line in enumerate(text.split("\n")[1:], start=1):
        key, colon, value = line.partition(":")
        key = key.strip().lower()
        if colon and get_close_matches(key, _ORDER, cutoff=0.75):
            if stray or key not in _ORDER:
                keys = ", ".join(map(str.capitalize, _ORDER))
                raise IllegalHand(f"this line must start with one of: {keys}", stray or at)
            if key in found and key not in _REPEATED:
                raise IllegalHand(f"'{key.capitalize()}' is given twice. Take one out", at)
            found.setdefault(key, []).append((at, value.strip()))
        elif line:
            stray = stray or at
    return found


def read_entry(text: str) -> Entry:
    fields = _fields(text)
    if missing := [key.capitalize() for key in _NEEDED if key not in fields]:
        raise IllegalHand(f"the hand has no line '{missing[0]}:'. Add it, or enter the hand again")
    single = {key: values[0][1] for key, values in fields.items() if key not in _REPEATED}
    players = single.pop("players")
    if not re.fullmatch("[0-9]{1,2}", players):
        raise IllegalHand("give the number of players, such as 6", fields["players"][0][0])
    cards, shown = (tuple(value for _, value in fields.get(key, ())) for key in _REPEATED)
    return Entry(players=int(players), cards=cards, shown=shown, **single)


def _header(text: str) -> tuple[str, datetime]:
    try:
        if found := _HEADER.match(text):
            return found[1], datetime.fromisoformat(found[2]).replace(tzinfo=UTC)
    except ValueError:
        pass
    raise IllegalHand("the header must end in a number and a time: #1: 2026-01-31 20:15:00 UTC")


def _read(text: str) -> Hand:
    try:
        return entered_hand(read_entry(text), *_header(text))._replace(text=text)
    except EntryError as fault:
        lines = [at for at, _ in _fields(text).get(fault.field, ())] or [0]
        reason = str(fault).partition("\n")[0].removesuffix(".")
        raise IllegalHand(reason, lines[min(fault.at, len(lines) - 1)]) from None


ROOM = Room(
    ENTERED,
    _OPENING,
    _read,
    played_at=lambda text: _header(text)[1],
    heroes=lambda text: [read_entry(text).player],
)

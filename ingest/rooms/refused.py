"""What can still be read of a refused hand, to tell whose session lacks it."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from analysis.poker.dealer import IllegalHand
from ingest.rooms import fulltilt, kingsclub
from ingest.rooms.phh import cutter as phh_cutter
from ingest.rooms.phh.fields import Fields
from ingest.rooms.pokerstars import header as pokerstars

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
    read_time = fulltilt.read_time if fulltilt.OPENING.match(text) else pokerstars.read_time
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

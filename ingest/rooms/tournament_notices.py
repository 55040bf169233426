"""What a hand in PokerStars' layout says of its tournament: finishes, bounties and rebuys."""

import re
from typing import NamedTuple

from ingest.rooms.notation import AMOUNT, hundredths

_SIGNS = (
    *(" the tournament", " wins an entry", " wins a '", " for eliminating ", " for splitting "),
    *(" re-buys and receives ", " takes the add-on"),
)
_FINISHED = re.compile(
    r"finished the tournament(?: in (?P<place>\d{1,9})(?:st|nd|rd|th) place)?"
    r"(?: and (?:received|won) (?P<prize>.+?))?\.?"
)
_WON = re.compile(
    r"wins the tournament(?: and receives (?P<prize>.+?))?(?: - congratulations)?[.!]?"
)
_QUALIFIED = re.compile(r"wins (?P<prize>an entry .+?|a '.+' ticket)\.?")
_BOUNTY = re.compile(rf"wins (?:the )?({AMOUNT})(?: bounty)? for (?:eliminating|splitting) .+")
_SHARED_BOUNTY = re.compile(rf"(.+) split the ({AMOUNT}) bounty for eliminating .+")
_BOUGHT = re.compile(rf"(?:re-buys|takes the add-on) and receives .+ chips for ({AMOUNT})\.?")


def notices_in(text: str) -> str | None:
    """Returns the hand's lines about finishes, bounties and rebuys, or None if it has none.

    Chat is left out. It is recognised by a quotation mark or, on Full Tilt, a colon.
    """
    if not (signs := [sign for sign in _SIGNS if sign in text]):
        return None
    lines = (line for line in text.split("\n") if '"' not in line and ": " not in line)
    return "\n".join(line for line in lines if any(sign in line for sign in signs)) or None


class Finish(NamedTuple):
    # None if the room does not say, as while registration is open.
    place: int | None
    # As the room wrote it, such as "$1.60". Bounties are not in it.
    prize: str | None


def _said_of(player: str, notices: str) -> list[str]:
    lines = notices.split("\n")
    return [line[len(player) + 1 :] for line in lines if line.startswith(f"{player} ")]


def finish_of(notices: str, player: str) -> Finish | None:
    for said in _said_of(player, notices):
        if found := _FINISHED.fullmatch(said):
            return Finish(int(found["place"]) if found["place"] else None, found["prize"])
        if found := _WON.fullmatch(said):
            return Finish(1, found["prize"])
        if found := _QUALIFIED.fullmatch(said):
            return Finish(None, found["prize"])
    return None


def bounties_of(notices: str, player: str) -> int:
    """Returns the player's bounty winnings, without the part added to their own bounty."""
    own = filter(None, map(_BOUNTY.fullmatch, _said_of(player, notices)))
    total = sum(hundredths(found[1]) for found in own)
    for found in filter(None, map(_SHARED_BOUNTY.fullmatch, notices.split("\n"))):
        if player in (sharers := found[1].split(", ")):
            total += hundredths(found[2]) // len(sharers)
    return total


def rebuys_of(notices: str, player: str) -> int:
    """Returns what the player's rebuys and add-on cost, in hundredths."""
    bought = filter(None, map(_BOUGHT.fullmatch, _said_of(player, notices)))
    return sum(hundredths(found[1]) for found in bought)

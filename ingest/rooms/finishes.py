"""How a player's tournament ended, from the text of their last hand."""

import re
from typing import NamedTuple

# A prize holds no quotation mark, and chat always does.
_FINISHED = re.compile(
    r"finished the tournament(?: in (?P<place>\d{1,9})(?:st|nd|rd|th) place)?"
    r'(?: and (?:received|won) (?P<prize>[^"]+?))?\.?'
)
_WON = re.compile(
    r'wins the tournament(?: and receives (?P<prize>[^"]+?))?(?: - congratulations)?[.!]?'
)
_QUALIFIED = re.compile(r"""wins (?P<prize>an entry [^"]+?|a '[^"]+' ticket)\.?""")


class Finish(NamedTuple):
    # None if the room does not say, as while registration is open.
    place: int | None
    # As the room wrote it, such as "$1.60". Bounties are not in it.
    prize: str | None


def finish_of(text: str, player: str) -> Finish | None:
    """None unless the player's tournament ends with this hand, and the room says so.

    Only PokerStars' layout has such lines. Full Tilt keeps them for a file of its own.
    """
    lines = [line.strip() for line in text.split("\n")]
    for said in (line[len(player) + 1 :] for line in lines if line.startswith(f"{player} ")):
        if found := _FINISHED.fullmatch(said):
            return Finish(int(found["place"]) if found["place"] else None, found["prize"])
        if found := _WON.fullmatch(said):
            return Finish(1, found["prize"])
        if found := _QUALIFIED.fullmatch(said):
            return Finish(None, found["prize"])
    return None

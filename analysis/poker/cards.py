"""Cards as small integers: rank * 4 + suit, with the deuce as rank 0 and the ace as 12."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from analysis.errors import StandpatError

Card: TypeAlias = int
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
ACE = 12

_NAMES = [rank + suit for rank in RANKS for suit in SUITS]
_BY_NAME = {name: card for card, name in enumerate(_NAMES)}
# This `str.translate` table turns suit symbols into letters, and drops separators.
PLAIN = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, ", \ufe0f")


class CardError(StandpatError):
    """Text that is not a list of distinct cards."""


def parse_cards(text: str) -> Cards:
    """Read cards however players write them.

    >>> parse_cards("As 10h") == parse_cards("a♠,TH")
    True
    """
    # This fast path reads the rooms' own spelling, since a history has millions of cards.
    plain = tuple(map(_BY_NAME.get, text.split()))
    if None not in plain and len(set(plain)) == len(plain):
        return plain  # type: ignore[return-value]
    cards: list[Card] = []
    for name in re.findall(r"10.?|..?", text.translate(PLAIN)):
        card = _BY_NAME.get(name.replace("10", "t").capitalize())
        if card is None:
            raise CardError(f"'{name}' in '{text}' is not a card; cards look like As or Td")
        if card in cards:
            raise CardError(f"{_NAMES[card]} appears twice in '{text}'")
        cards.append(card)
    return tuple(cards)


def show_cards(cards: Iterable[Card]) -> str:
    return " ".join([_NAMES[card] for card in cards])


def to_mask(cards: Iterable[Card]) -> int:
    """The cards as a 52-bit set, which is how the kernels hold them."""
    mask = 0
    for card in cards:
        mask += 1 << card
    return mask


def from_mask(mask: int) -> Cards:
    mask = int(mask)
    cards = []
    while mask:
        cards.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(cards)

"""Hands as players type them, where suits may be left out."""

import re
from collections.abc import Sequence
from itertools import product

from analysis.poker.cards import PLAIN, RANKS, SUITS, CardError, Cards, show_cards
from analysis.poker.rankings import ace_low

_CARD = re.compile(rf"(10|[{RANKS}])([{SUITS}])?|(..?)", re.IGNORECASE | re.ASCII | re.DOTALL)
# Suits are chosen for this many cards at a time, the size of the largest hand. In a longer list,
# such as of dead cards, they do not matter.
_MOST_WEIGHED = 7


def read_cards(texts: Sequence[str]) -> list[Cards]:
    """Parses hands that share no card. Cards without a suit get suits as different as can be.

    >>> [show_cards(hand) for hand in read_cards(["A23", "2c 5 6"])]
    ['Ac 2d 3h', '2c 5d 6h']
    """
    typed = [ranks_and_suits(text) for text in texts]
    taken: set[int] = set()
    for card in (4 * rank + suit for hand in typed for rank, suit in hand if suit is not None):
        if card in taken:
            raise CardError(f"{show_cards([card])} appears twice. A card can be in one place only.")
        taken.add(card)
    hands = []
    for hand in typed:
        starts = range(0, len(hand), _MOST_WEIGHED)
        suited = [_with_suits(hand[at : at + _MOST_WEIGHED], taken) for at in starts]
        hands.append(tuple(card for part in suited for card in part))
    return hands


def cards_among(text: str, hand: Cards) -> Cards:
    """Returns the cards of the hand that the text names.

    Bare ranks take different suits if they can.

    >>> show_cards(cards_among("2 7", read_cards(["2c 2d 7c Kh"])[0]))
    '2d 7c'
    """
    named = [
        [card for card in hand if card // 4 == rank and suit in (None, card & 3)]
        for rank, suit in ranks_and_suits(text)
    ]
    ways = product(*named) if len(named) <= len(hand) else ()
    if not (found := [cards for cards in ways if len(set(cards)) == len(cards)]):
        raise CardError(
            f"'{text}' is not part of {show_cards(hand)}. Give the cards that you keep."
        )
    return max(found, key=lambda cards: len({card & 3 for card in cards}))


def lacks_suits(text: str) -> bool:
    return any(suit is None for _, suit in ranks_and_suits(text))


def ranks_and_suits(text: str) -> list[tuple[int, int | None]]:
    cards: list[tuple[int, int | None]] = []
    plain = text.translate(PLAIN).replace("-", "")
    for found in _CARD.finditer(plain):
        rank, suit, unreadable = found.groups()
        if unreadable:
            # After a bare rank, the unknown letter was meant as its suit.
            bare = bool(cards) and cards[-1][1] is None
            unreadable = (
                unreadable[0] if unreadable[1:] and unreadable[1].upper() in RANKS else unreadable
            )
            name = plain[found.start() - 1 : found.start() + 1] if bare else unreadable
            raise CardError(
                f"'{name}' in '{text}' is not a card. Cards look like As, Td, A or 7. Leave "
                "out any that is unknown."
            )
        number = RANKS.index(rank.upper().replace("10", "T"))
        cards.append((number, SUITS.index(suit.lower()) if suit else None))
    return cards


def _with_suits(hand: list[tuple[int, int | None]], taken: set[int]) -> Cards:
    """Returns the hand with its missing suits chosen, and adds its cards to `taken`."""
    choices = [
        [card for card in range(4 * rank, 4 * rank + 4) if card not in taken]
        if suit is None
        else [4 * rank + suit]
        for rank, suit in hand
    ]
    for (rank, suit), free in zip(hand, choices, strict=True):
        if suit is None and hand.count((rank, None)) > len(free):
            raise CardError(f"There are more than four cards of rank {RANKS[rank]}.")

    def spread(cards: Cards) -> list[int]:
        """Scores the variety of suits, first among the lowest cards, which matter in badugi."""
        low_first = sorted(cards, key=ace_low)
        firsts = [*{card // 4: card for card in low_first[::-1]}.values()][::-1]
        return [len({card & 3 for card in some}) for some in (firsts[:4], cards)]

    best = max((cards for cards in product(*choices) if len(set(cards)) == len(cards)), key=spread)
    taken.update(best)
    return best

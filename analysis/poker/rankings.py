"""Which hand wins. A ranking gives each hand a value, and the lowest value is the best hand."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import TypeAlias

from analysis.poker.cards import ACE, RANKS, Card, Cards, parse_cards

Value: TypeAlias = tuple[int, ...]

_PLURALS = (
    *("deuces", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens"),
    *("jacks", "queens", "kings", "aces"),
)


@dataclass(frozen=True, kw_only=True)
class Ranking:
    value: Callable[[Cards], Value]
    name_value: Callable[[Value], str]
    # A plural for the hand's kind, such as "eights".
    family: Callable[[Value], str]
    ace_is_low: bool
    straights_count: bool
    suits_must_differ: bool
    # Outs are counted to this hand or better.
    worst_good: Cards
    good_name: str
    # To stand pat on anything worse is a snow.
    worst_pat: Cards

    def is_pat(self, cards: Cards) -> bool:
        return self.value(cards) <= self.value(self.worst_pat)

    def describe(self, cards: Cards) -> str:
        return self.name_value(self.value(cards))

    def arrange(self, cards: Cards) -> Cards:
        """The cards from low to high, as a lowball player sorts them."""
        return tuple(sorted(cards, key=lambda c: (_ace_low(c) if self.ace_is_low else c >> 2, c)))


def _ace_low(card: Card) -> int:
    return ((card >> 2) + 1) % (ACE + 1)


def _badugi_value(cards: Cards) -> Value:
    """Minus the number of cards that play, then their ranks from the top."""
    high_first = sorted(((_ace_low(card), card & 3) for card in cards), reverse=True)
    # Keeping the lower of two suited cards misreads As 2s Ah 3d, so every subset is tried.
    for size in (4, 3, 2):
        playable = [
            (-size, *(rank for rank, _ in subset))
            for subset in combinations(high_first, size)
            if len({rank for rank, _ in subset}) == len({suit for _, suit in subset}) == size
        ]
        if playable:
            return min(playable)
    return (-1, high_first[-1][0])


def _name_badugi(value: Value) -> str:
    ranks = "-".join(RANKS[rank - 1] for rank in value[1:])
    return f"{ranks} badugi" if value[0] == -4 else f"{-value[0]}-card {ranks}"


def _badugi_family(value: Value) -> str:
    return _PLURALS[value[1] - 1] if value[0] == -4 else f"{-value[0]}-card hands"


_CATEGORIES = (
    "low",
    "a pair",
    "two pair",
    "three of a kind",
    "a straight",
    "a flush",
    "a full house",
    "four of a kind",
    "a straight flush",
)
_PAIRED = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}


def _deuce_seven_value(cards: Cards) -> Value:
    """The high-poker category, then the ranks in the order that breaks ties."""
    ranks = tuple(sorted([card >> 2 for card in cards]))
    return _value_of_ranks(ranks, len({card & 3 for card in cards}) == 1)


@cache
def _value_of_ranks(ranks: tuple[int, ...], flush: bool) -> Value:
    counts = Counter(ranks)
    ordered = sorted(ranks, key=lambda rank: (counts[rank], rank), reverse=True)
    if len(counts) < 5:
        return (_PAIRED[tuple(sorted(counts.values(), reverse=True))], *ordered)
    # The ace is only high, so A-5-4-3-2 is no straight.
    if ranks[-1] - ranks[0] == 4:
        return (8 if flush else 4, *ordered)
    return (5 if flush else 0, *ordered)


def _name_deuce_seven(value: Value) -> str:
    ranks = "-".join(RANKS[rank] for rank in value[1:])
    return f"{ranks} low" if value[0] == 0 else f"{_CATEGORIES[value[0]]}, {ranks}"


def _deuce_seven_family(value: Value) -> str:
    return "pairs or worse" if value[0] else _PLURALS[value[1]]


BADUGI = Ranking(
    value=_badugi_value,
    name_value=_name_badugi,
    family=_badugi_family,
    ace_is_low=True,
    straights_count=False,
    suits_must_differ=True,
    worst_good=parse_cards("Ks Qh Jd Tc"),
    good_name="a badugi",
    worst_pat=parse_cards("Ks Qh Jd Tc"),
)
DEUCE_SEVEN = Ranking(
    value=_deuce_seven_value,
    name_value=_name_deuce_seven,
    family=_deuce_seven_family,
    ace_is_low=False,
    straights_count=True,
    suits_must_differ=False,
    worst_good=parse_cards("9s 8h 7d 6c 4s"),
    good_name="a nine or better",
    worst_pat=parse_cards("Qs Jh Td 9c 7s"),
)

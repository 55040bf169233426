"""Which hand wins. A ranking gives each hand a value, and the lowest value is the best hand."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import combinations
from typing import TypeAlias

from analysis.plurals import counted
from analysis.poker.cards import ACE, RANKS, Card, Cards, parse_cards

Value: TypeAlias = tuple[int, ...]

PLURALS = (
    *("deuces", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens"),
    *("jacks", "queens", "kings", "aces"),
)


# Each ranking exists once, so it is compared and cached by identity.
@dataclass(frozen=True, kw_only=True, eq=False)
class Ranking:
    name: str
    value: Callable[[Cards], Value]
    name_value: Callable[[Value], str]
    # The remaining fields serve the review of draws, so a ranking that nobody draws to leaves them
    # out. `family` gives a plural for the hand's kind, such as "eights".
    family: Callable[[Value], str] = str
    is_low: bool = True
    ace_is_low: bool = False
    straights_count: bool = False
    suits_must_differ: bool = False
    # Outs are counted to this hand or better.
    worst_good: Cards = ()
    good_name: str = ""
    # To stand pat on anything worse is a snow.
    worst_pat: Cards = ()

    def describe(self, cards: Cards) -> str:
        return self.name_value(self.value(cards))

    def height(self, card: Card) -> int:
        """Returns the card's rank, where 0 is this ranking's lowest: the ace or the deuce."""
        return ace_low(card) if self.ace_is_low else _ace_high(card)

    def arrange(self, cards: Cards) -> Cards:
        """The cards from low to high, as a lowball player sorts them."""
        return tuple(sorted(cards, key=_ACE_FIRST.__getitem__ if self.ace_is_low else None))


def ace_low(card: Card) -> int:
    return ((card >> 2) + 1) % (ACE + 1)


_ACE_FIRST = [(ace_low(card), card) for card in range(52)]


def _ace_high(card: Card) -> int:
    return card >> 2


def _badugi(
    rank_of: Callable[[Card], int], best: Callable[[list[int]], int] = min
) -> Callable[[Cards], Value]:
    """Returns a ranking's `value`: minus the cards that play, then their ranks from the top."""
    # A bit for a card's rank and one for its suit. A sum keeps them all only if no two cards clash.
    faces = [16 << rank_of(card) | 1 << (card & 3) for card in range(52)]

    def value(cards: Cards) -> Value:
        held = [faces[card] for card in cards]
        # Keeping the lower of two suited cards misreads As 2s Ah 3d, so every subset is tried.
        for size in (4, 3, 2):
            sums = map(sum, combinations(held, size))
            if playable := [bits for bits in sums if bits.bit_count() == 2 * size]:
                return _value_of_rank_bits(best(playable) >> 4)
        return _value_of_rank_bits(best(held) >> 4)

    return value


@cache
def _value_of_rank_bits(bits: int) -> Value:
    return (-bits.bit_count(), *(rank for rank in range(ACE, -1, -1) if bits >> rank & 1))


_highest_badugi = _badugi(_ace_high, max)


def _high_badugi_value(cards: Cards) -> Value:
    """No full ranking is published. Ours is the most cards, then the highest."""
    size, *ranks = _highest_badugi(cards)
    return (size, *(-rank for rank in ranks))


def _name_high_badugi(value: Value) -> str:
    return _name_badugi((value[0], *(-rank for rank in value[1:])), low_ace=False)


def _name_badugi(value: Value, low_ace: bool = True) -> str:
    ranks = "-".join(RANKS[rank - low_ace] for rank in value[1:])
    return f"{ranks} badugi" if value[0] == -4 else f"{-value[0]}-card {ranks}"


def _badugi_family(value: Value, low_ace: bool = True) -> str:
    return PLURALS[value[1] - low_ace] if value[0] == -4 else f"{-value[0]}-card hands"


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
def _value_of_ranks(ranks: tuple[int, ...], flush: bool, straights: bool = True) -> Value:
    counts = Counter(ranks)
    ordered = sorted(ranks, key=lambda rank: (counts[rank], rank), reverse=True)
    if len(counts) < 5:
        return (_PAIRED[tuple(sorted(counts.values(), reverse=True))], *ordered)
    # The ace is only high, so A-5-4-3-2 is no straight.
    if straights and ranks[-1] - ranks[0] == 4:
        return (8 if flush else 4, *ordered)
    return (5 if flush else 0, *ordered)


def _ace_five_value(cards: Cards) -> Value:
    return _value_of_ranks(tuple(sorted(map(ace_low, cards))), False, False)


def _high_value(cards: Cards) -> Value:
    """Returns the negated 2-7 value, except that the ace may also start a straight."""
    value = _deuce_seven_value(cards)
    if value[1:] == (ACE, 3, 2, 1, 0):
        value = (8 if value[0] else 4, 3, 2, 1, 0, -1)
    return tuple([-part for part in value])


def _name_low(value: Value, low_ace: bool = False) -> str:
    ranks = "-".join(RANKS[rank - low_ace] for rank in value[1:])
    return f"{ranks} low" if value[0] == 0 else f"{_CATEGORIES[value[0]]}, {ranks}"


def _low_family(value: Value, low_ace: bool = False) -> str:
    return "pairs or worse" if value[0] else PLURALS[value[1] - low_ace]


def _name_high(value: Value) -> str:
    return _name_low(tuple(-part for part in value)).replace(" low", " high")


def _high_family(value: Value) -> str:
    return _CATEGORIES[-value[0]] if value[0] else "no pair"


BADUGI = Ranking(
    name="badugi",
    value=_badugi(ace_low),
    name_value=_name_badugi,
    family=_badugi_family,
    ace_is_low=True,
    suits_must_differ=True,
    worst_good=parse_cards("Ks Qh Jd Tc"),
    good_name="a badugi",
    worst_pat=parse_cards("Ks Qh Jd Tc"),
)
ACE_HIGH_BADUGI = replace(
    BADUGI,
    name="badugi, ace high",
    value=_badugi(_ace_high),
    name_value=partial(_name_badugi, low_ace=False),
    family=partial(_badugi_family, low_ace=False),
    ace_is_low=False,
    worst_good=parse_cards("As Kh Qd Jc"),
    worst_pat=parse_cards("As Kh Qd Jc"),
)
HIGH_BADUGI = Ranking(
    name="high badugi",
    value=_high_badugi_value,
    name_value=_name_high_badugi,
    family=lambda value: _badugi_family((value[0], -value[1]), low_ace=False),
    is_low=False,
    suits_must_differ=True,
    worst_good=parse_cards("5s 4h 3d 2c"),
    good_name="a badugi",
    worst_pat=parse_cards("5s 4h 3d 2c"),
)
DEUCE_SEVEN = Ranking(
    name="2-7",
    value=_deuce_seven_value,
    name_value=_name_low,
    family=_low_family,
    straights_count=True,
    worst_good=parse_cards("9s 8h 7d 6c 4s"),
    good_name="a nine or better",
    worst_pat=parse_cards("Qs Jh Td 9c 7s"),
)
ACE_FIVE = Ranking(
    name="A-5",
    value=_ace_five_value,
    name_value=partial(_name_low, low_ace=True),
    family=partial(_low_family, low_ace=True),
    ace_is_low=True,
    worst_good=parse_cards("8s 7h 6d 5c 4s"),
    good_name="an eight or better",
    worst_pat=parse_cards("Js Th 9d 8c 7s"),
)
HIGH = Ranking(
    name="high",
    value=_high_value,
    name_value=_name_high,
    family=_high_family,
    is_low=False,
    straights_count=True,
    worst_good=parse_cards("3s 3h 2d 2c 4s"),
    good_name="two pair or better",
    worst_pat=parse_cards("As 2h 3d 4c 5s"),
)


_POINTS = (*range(2, 11), 0, 0, 0, 1)
_BUST = 21


def _points(cards: Cards) -> int:
    return sum(_POINTS[card >> 2] for card in cards)


def _nearest_to_21(cards: Cards) -> Value:
    """Cards that would bust are left out, and more cards break a tie."""
    subsets = (some for size in range(1, len(cards) + 1) for some in combinations(cards, size))
    return min((-points, -len(some)) for some in subsets if (points := _points(some)) <= _BUST)


def _name_points(value: Value) -> str:
    points = counted(abs(value[0]), "point")
    return f"{points} with {-value[1]} cards" if len(value) > 1 else points


MOST_POINTS = Ranking(
    name="most points", value=lambda cards: (-_points(cards),), name_value=_name_points
)
FEWEST_POINTS = Ranking(
    name="fewest points", value=lambda cards: (_points(cards),), name_value=_name_points
)
NEAREST_TO_21 = Ranking(name="nearest to 21", value=_nearest_to_21, name_value=_name_points)

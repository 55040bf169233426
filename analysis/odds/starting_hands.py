"""Starting hands in the groups that players use, for any game that is only draws."""

from collections import Counter
from typing import NamedTuple

from analysis.poker.cards import ACE, RANKS, Cards
from analysis.poker.games import Game
from analysis.poker.rankings import ACE_FIVE, BADUGI, DEUCE_SEVEN, HIGH, Ranking, ace_low

_NUMBERS = ("", "One", "Two", "Three", "Four")
# Counted from the lowest card: a seven, an eight and a nine in 2-7, and one less in A-5.
_SMOOTH, _LOW, _ROUGH = 5, 6, 7
_PAIR, _TWO_PAIR, _TRIPS, _STRAIGHT, _FLUSH = range(1, 6)


class Group(NamedTuple):
    # Sorts the groups as a chart lists them.
    order: tuple[int, ...]
    name: str


REST = Group((9,), "Everything else")


def outside_a_chart(name: str) -> str:
    """A group's name where the others are not listed, and "everything else" would say nothing."""
    return "Weak hands" if name == REST.name else name


def group_of(game: Game, cards: Cards) -> Group:
    rankings = [side.ranking for side in game.ways_to_win]
    if game.ranking.suits_must_differ:
        return _badugi(cards) if len(rankings) == 1 else _badugi_both_ways(cards)
    if game.ranking is HIGH:
        if DEUCE_SEVEN in rankings:
            return _flush_or_low(cards)
        return _high(cards, low_too=ACE_FIVE in rankings)
    if len(rankings) == 1:
        return _lowball(game.ranking, cards)
    return _low_and_badugi(game.ranking, rankings[1], cards)


def _rank(ranking: Ranking, rank: int) -> str:
    return RANKS[rank - ranking.ace_is_low]


def _a(rank: str) -> str:
    return f"{'an' if rank == '8' else 'a'} {rank}"


def _lowest_card(ranking: Ranking, held: bool) -> str:
    with_it, without = ("an ace", "ace") if ranking.ace_is_low else ("a deuce", "deuce")
    return f"with {with_it}" if held else f"no {without}"


def _badugi(cards: Cards) -> Group:
    size, top, *_ = BADUGI.value(cards)
    if size == -4:
        top = max(top, 6)
        return Group((0, top), f"{_rank(BADUGI, top)} badugi{' or better' if top == 6 else ''}")
    if size == -3 and top <= 8:
        return Group((1, top), f"Three-card {_rank(BADUGI, top)}")
    # A high third card is thrown, which leaves a two-card draw.
    two, *ranks = BADUGI.value(tuple(c for c in cards if ace_low(c) <= 4) or cards[:1])
    if two == -2 and ranks[0] <= 4:
        named = ranks if ranks[0] <= 2 else ranks[:1]
        return Group((2, *named), f"Two-card {'-'.join(_rank(BADUGI, r) for r in named[::-1])}")
    return Group((3,), "Three-card T or worse") if size == -3 else REST


def _badugi_both_ways(cards: Cards) -> Group:
    size, top, *ranks = BADUGI.value(cards)
    if size < -2:
        kind = "Badugi" if size == -4 else "Three-card"
        low, ace = "7 or lower" if top <= 6 else "8 or higher", ranks[-1] == 0
        return Group((4 + size, not ace, top > 6), f"{kind}, {low}, {_lowest_card(BADUGI, ace)}")
    if size == -2 and ranks[-1] == 0:
        return Group((2,), "Two-card, with an ace")
    return REST


def _lowball(ranking: Ranking, cards: Cards) -> Group:
    kind, top, *_ = ranking.value(cards)
    if kind == 0 and top <= _ROUGH:
        return Group((0, top), f"Pat {_rank(ranking, top)}")
    low = sorted({height for c in cards if (height := ranking.height(c)) <= _LOW})[:4]
    lowest = _lowest_card(ranking, 0 in low)
    if len(low) >= 3:
        goal, drawn = max(low[-1], _SMOOTH), len(cards) - len(low)
        name = f"{_NUMBERS[drawn]} to {_a(_rank(ranking, goal))}, {lowest}"
        return Group((drawn, goal, 0 not in low), name)
    if len(low) == 2:
        return Group((3, 0 not in low), f"Three to {_a(_rank(ranking, _LOW))} or better, {lowest}")
    return REST


def _low_and_badugi(ranking: Ranking, badugi: Ranking, cards: Cards) -> Group:
    """Only low cards count, for both halves."""
    low = tuple(card for card in cards if ranking.height(card) <= _LOW)
    heights, top = {ranking.height(card) for card in low}, _rank(ranking, _LOW)
    if len(heights) < 2:
        return REST
    suits = -badugi.value(low)[0]
    half = {4: "a badugi", 3: "three suits"}.get(suits, "one or two suits")
    if len(heights) == 5 and ranking.value(cards)[0] == 0:
        return Group((0, -max(suits, 2)), f"Pat {top} or better, {half}")
    if len(heights) >= 4:
        return Group((1, -max(suits, 2)), f"Four cards to {_a(top)}, {half}")
    if len(heights) == 2:
        half = "offsuit" if suits == 2 else "suited"
    lowest = _lowest_card(ranking, 0 in heights)
    name = f"{_NUMBERS[len(heights)]} cards to {_a(top)}, {half}, {lowest}"
    return Group((5 - len(heights), suits < len(heights), 0 not in heights), name)


def _longest_suit(cards: Cards) -> int:
    return max(Counter(card & 3 for card in cards).values())


def _high(cards: Cards, *, low_too: bool) -> Group:
    kind, top, *_ = (-part for part in HIGH.value(cards))
    low = len({ace_low(card) for card in cards if ace_low(card) <= _ROUGH}) if low_too else 0
    groups = (
        (kind >= _STRAIGHT, "Straight or better"),
        (low == 5, "Pat 8 low or better"),
        (kind == _TRIPS, "Three of a kind"),
        (kind == _TWO_PAIR, "Two pair"),
        (low == 4, "Four cards to an 8 low"),
        (_longest_suit(cards) == 4, "Four to a flush"),
        (kind == _PAIR and top >= ACE - 1, "Aces or kings"),
        (kind == _PAIR and top >= RANKS.index("6"), "Sixes to queens"),
        (low == 3, "Three cards to an 8 low"),
        (kind == _PAIR, "A small pair"),
    )
    return next((Group((0, at), name) for at, (fits, name) in enumerate(groups) if fits), REST)


def _flush_or_low(cards: Cards) -> Group:
    kind, suited, low = -HIGH.value(cards)[0], _longest_suit(cards), _lowball(DEUCE_SEVEN, cards)
    if kind >= _FLUSH:
        return Group((-2,), "Flush or better")
    if suited == 4:
        return Group((-1,), "Four to a flush")
    if low.order[0] <= 2:
        return low
    if kind in (_TWO_PAIR, _TRIPS):
        return Group((2, 99), "Two pair or three of a kind")
    return Group((2, 100), "Three to a flush") if suited == 3 else low

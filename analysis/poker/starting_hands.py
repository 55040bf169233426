"""Starting hands in the groups that players use, for any game but stud."""

from collections import Counter
from collections.abc import Iterable
from operator import le
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.poker.cards import ACE, RANKS, Cards
from analysis.poker.games import Game
from analysis.poker.rankings import ACE_FIVE, BADUGI, DEUCE_SEVEN, HIGH, PLURALS, Ranking, ace_low

_NUMBERS = ("", "One", "Two", "Three", "Four")
# These heights are a seven, an eight and a nine in 2-7, and one rank lower in A-5.
_SMOOTH, _LOW, _ROUGH = 5, 6, 7
_PAIR, _TWO_PAIR, _TRIPS, _STRAIGHT, _FLUSH = range(1, 6)

MADE, ONE_CARD, TWO_CARDS, WEAK = SECTIONS = (
    "Made hands",
    "One-card draws",
    "Two-card draws",
    "Weaker hands",
)
AT_THE_END = "Hands"


class Group(NamedTuple):
    # Sorts the groups as a chart lists them.
    order: tuple[int, ...]
    name: str


class Start(NamedTuple):
    """A class of starting hands that a chart plays alike."""

    group: Group
    # The heights of the cards that tell it from others of its group, from the top.
    ranks: tuple[int, ...] = ()
    # True if `ranks` has only the lowest card held.
    is_weak: bool = False

    def name(self, game: Game) -> str:
        ranks = "-".join(_rank(game.ranking, rank) for rank in self.ranks)
        return f"lowest card {ranks}" if self.is_weak else ranks

    def outranks(self, other: "Start", game: Game) -> bool:
        """Whether it is the same kind of hand, with no card higher."""
        rankings = [side.ranking for side in game.ways_to_win]
        if not all(ranking.is_low for ranking in rankings) or len(self.ranks) != len(other.ranks):
            return False
        if len(rankings) > 1:
            comparable = self.group == other.group
        else:
            kind, span = self.group.order[0], self.ranks[0] - self.ranks[-1]
            to_a_straight = rankings[0].straights_count and kind and not self.is_weak and span < 5
            comparable = kind == other.group.order[0] and not to_a_straight
        return comparable and all(map(le, self.ranks, other.ranks))


REST = Group((9,), "Everything else")


def outside_a_chart(name: str) -> str:
    """Returns a group's name for use alone, where "everything else" would say nothing."""
    return "Weak hands" if name == REST.name else name


def group_of(game: Game, cards: Cards) -> Group:
    return start_of(game, cards).group


def start_of(game: Game, cards: Cards) -> Start:
    if game.deal.board:
        return _with_omaha(start_of(game.without_the_board, cards), game, cards)
    rankings = [side.ranking for side in game.ways_to_win]
    if game.ranking.suits_must_differ:
        return _badugi(cards) if len(rankings) == 1 else _badugi_both_ways(cards)
    if game.ranking is HIGH:
        if DEUCE_SEVEN in rankings:
            return _flush_or_low(cards)
        return Start(_high_and_low(cards) if ACE_FIVE in rankings else _high(cards))
    if len(rankings) == 1 and game.draws == 1:
        return _single_draw_low(game.ranking, cards)
    if len(rankings) == 1:
        return _lowball(game.ranking, cards)
    return _low_and_badugi(game.ranking, rankings[1], cards)


def group_in_round(game: Game, cards: Cards, round_: int) -> Group:
    """Returns the hand's group: by its draw or, after the last draw, by what it shows down.

    `round_` counts the draws that have been made.
    """
    if round_ == game.draws:
        return _made(game.without_the_board, cards)
    group = group_of(game, cards)
    if round_ and len(game.ways_to_win) == 1 and not game.ranking.suits_must_differ:
        kind, top, *_ = game.ranking.value(cards)
        if kind == 0 and _ROUGH < top <= _ROUGH + 2:
            return Group((0, top), f"Pat {_rank(game.ranking, top)}")
    return group


def section_of(game: Game, group: Group, round_: int) -> str:
    kind = group.order[0]
    # In Duck Flush, flushes and draws to them come before the low hands.
    return AT_THE_END if round_ == game.draws else SECTIONS[kind + 2 if kind < 0 else min(kind, 3)]


def _made(game: Game, cards: Cards) -> Group:
    """Returns a finished hand's group.

    Groups of one name can differ in order, so lists use the best.
    """
    order, names = list[int](), []
    for side in game.ways_to_win:
        value = side.ranking.value(cards)
        name = side.ranking.family(value) if side.qualifies(value) else "no qualifier"
        order += value[:2]
        names.append(name)
    name = " / ".join(names)
    return Group(tuple(order), name[0].upper() + name[1:])


def _weak(ranking: Ranking, cards: Cards, group: Group = REST) -> Start:
    return Start(group, (min(map(ranking.height, cards)),), is_weak=True)


def _top_two(heights: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(heights, reverse=True)[:2])


def _rank(ranking: Ranking, rank: int) -> str:
    return RANKS[rank - ranking.ace_is_low]


def _a(rank: str) -> str:
    return f"{'an' if rank == '8' else 'a'} {rank}"


def _lowest_card(ranking: Ranking, held: bool) -> str:
    with_it, without = ("an ace", "ace") if ranking.ace_is_low else ("a deuce", "deuce")
    return f"with {with_it}" if held else f"no {without}"


def _badugi(cards: Cards) -> Start:
    size, *played = BADUGI.value(cards)
    if size == -4:
        top = max(played[0], 6)
        name = f"{_rank(BADUGI, top)} badugi{' or better' if top == 6 else ''}"
        return Start(Group((0, top), name), _top_two(played))
    if size == -3 and (top := played[0]) <= 8:
        return Start(Group((1, top), f"Three-card {_rank(BADUGI, top)}"), _top_two(played))
    # A high third card is thrown, which leaves a two-card draw.
    two, *ranks = BADUGI.value(tuple(c for c in cards if ace_low(c) <= 4) or cards[:1])
    if two == -2 and ranks[0] <= 4:
        named = ranks if ranks[0] <= 2 else ranks[:1]
        name = f"Two-card {'-'.join(_rank(BADUGI, rank) for rank in named[::-1])}"
        return Start(Group((2, *named), name), tuple(ranks))
    return _weak(BADUGI, cards, Group((3,), "Three-card T or worse") if size == -3 else REST)


def _badugi_both_ways(cards: Cards) -> Start:
    size, top, *ranks = BADUGI.value(cards)
    if size < -2:
        kind = "Badugi" if size == -4 else "Three-card"
        low, ace = "7 or lower" if top <= 6 else "8 or higher", ranks[-1] == 0
        name = f"{kind}, {low}, {_lowest_card(BADUGI, ace)}"
        return Start(Group((4 + size, not ace, top > 6), name), (top,))
    if size == -2 and ranks[-1] == 0:
        return Start(Group((2,), "Two-card, with an ace"), (top, 0))
    return _weak(BADUGI, cards)


def _single_draw_low(ranking: Ranking, cards: Cards) -> Start:
    """Classes a single-draw low, where hands two ranks rougher stand pat or take one card."""
    kind, top, second, *_ = ranking.value(cards)
    low = sorted({height for c in cards if (height := ranking.height(c)) <= _ROUGH + 1})[:4]
    breaks = top == _ROUGH + 2 and second <= _LOW
    if kind == 0 and top <= _ROUGH + 2 and not breaks:
        return Start(Group((0, top), f"Pat {_rank(ranking, top)}"), (top, second))
    if len(low) == 4 and low[-1] > _LOW:
        name = f"One to {_a(_rank(ranking, low[-1]))}"
        return Start(Group((1, low[-1]), name), _top_two(low))
    return _lowball(ranking, cards)


def _lowball(ranking: Ranking, cards: Cards) -> Start:
    kind, top, second, *_ = ranking.value(cards)
    if kind == 0 and top <= _ROUGH:
        return Start(Group((0, top), f"Pat {_rank(ranking, top)}"), (top, second))
    low = sorted({height for c in cards if (height := ranking.height(c)) <= _LOW})[:4]
    lowest = _lowest_card(ranking, 0 in low)
    if len(low) >= 3:
        goal, drawn = max(low[-1], _SMOOTH), len(cards) - len(low)
        name = f"{_NUMBERS[drawn]} to {_a(_rank(ranking, goal))}, {lowest}"
        return Start(Group((drawn, goal, 0 not in low), name), tuple(low[::-1]))
    if len(low) == 2:
        name = f"Three to {_a(_rank(ranking, _LOW))} or better, {lowest}"
        return Start(Group((3, 0 not in low), name), tuple(low[::-1]))
    return _weak(ranking, cards)


def _low_and_badugi(ranking: Ranking, badugi: Ranking, cards: Cards) -> Start:
    """Classes a hand for a pot that is split between a low and a badugi, by its low cards alone."""
    low = tuple(card for card in cards if ranking.height(card) <= _LOW)
    heights, top = {ranking.height(card) for card in low}, _rank(ranking, _LOW)
    if len(heights) < 2:
        return _weak(ranking, cards)
    suits, ranks = -badugi.value(low)[0], _top_two(heights)
    half = {4: "a badugi", 3: "three suits"}.get(suits, "one or two suits")
    if len(heights) == 5 and ranking.value(cards)[0] == 0:
        return Start(Group((0, -max(suits, 2)), f"Pat {top} or better, {half}"), ranks)
    if len(heights) >= 4:
        group = Group((1, -max(suits, 2)), f"Four cards to {_a(top)}, {half}")
        return Start(group, _top_two(sorted(heights)[:4]))
    if len(heights) == 2:
        half = "offsuit" if suits == 2 else "suited"
    lowest = _lowest_card(ranking, 0 in heights)
    name = f"{_NUMBERS[len(heights)]} cards to {_a(top)}, {half}, {lowest}"
    return Start(Group((5 - len(heights), suits < len(heights), 0 not in heights), name), ranks)


def _with_omaha(own: Start, game: Game, cards: Cards) -> Start:
    """Classes a hand that has little for its draw half by any high pair that it has for Omaha."""
    ranks = [card >> 2 for card in cards]
    if game.ranking is HIGH or own.group.order[0] < 2:
        return own
    if any(ranks.count(rank) > 1 for rank in range(RANKS.index("J"), ACE + 1)):
        return Start(Group((3, -1), "A pair of jacks or better"))
    return own


def _longest_suit(cards: Cards) -> int:
    return max(Counter(card & 3 for card in cards).values())


def _high(cards: Cards) -> Group:
    kind, top, *_ = (-part for part in HIGH.value(cards))
    ranks, pair = {card >> 2 for card in cards}, f"Pair of {PLURALS[top]}"
    open_ended = any({*range(low, low + 4)} <= ranks for low in range(ACE - 3))
    groups = (
        (kind >= _STRAIGHT, (0, 0), "Straight or better"),
        (kind == _TRIPS, (0, 1), "Three of a kind"),
        (kind == _TWO_PAIR and top >= RANKS.index("J"), (0, 2), "Two pair, jacks up or better"),
        (kind == _TWO_PAIR, (0, 3), "Two smaller pair"),
        (kind == _PAIR and top >= RANKS.index("9"), (0, 4, -top), pair),
        (_longest_suit(cards) == 4, (1, 0), "Four to a flush"),
        (open_ended, (1, 1), "Open-ended straight draw"),
        (kind == _PAIR, (3, -top), pair),
    )
    return next((Group(order, name) for fits, order, name in groups if fits), REST)


def _high_and_low(cards: Cards) -> Group:
    kind, top, *_ = (-part for part in HIGH.value(cards))
    low = len({ace_low(card) for card in cards if ace_low(card) <= _ROUGH})
    groups = (
        (kind >= _STRAIGHT, 0, "Straight or better"),
        (low == 5, 0, "Pat 8 low or better"),
        (kind == _TRIPS, 0, "Three of a kind"),
        (kind == _TWO_PAIR, 0, "Two pair"),
        (low == 4, 1, "Four cards to an 8 low"),
        (_longest_suit(cards) == 4, 1, "Four to a flush"),
        (kind == _PAIR and top >= ACE - 1, 0, "Aces or kings"),
        (kind == _PAIR and top >= RANKS.index("6"), 0, "Sixes to queens"),
        (low == 3, 2, "Three cards to an 8 low"),
        (kind == _PAIR, 3, "A small pair"),
    )
    found = (Group((section, at), name) for at, (fits, section, name) in enumerate(groups) if fits)
    return next(found, REST)


def _flush_or_low(cards: Cards) -> Start:
    kind, suited, low = -HIGH.value(cards)[0], _longest_suit(cards), _lowball(DEUCE_SEVEN, cards)
    if kind >= _FLUSH:
        return Start(Group((-2,), "Flush or better"))
    if suited == 4:
        return Start(Group((-1,), "Four to a flush"))
    if low.group.order[0] <= 2:
        return low
    if kind in (_TWO_PAIR, _TRIPS):
        return Start(Group((2, 99), "Two pair or three of a kind"))
    if suited == 3:
        return _weak(DEUCE_SEVEN, cards, Group((2, 100), "Three to a flush"))
    return low


def check_has_charts(game: Game) -> None:
    if game.deal.board:
        raise StandpatError(
            f"In {game.name} a hand's play rests on both halves, which no chart or table can list. "
            f"Ask about one hand: standpat solve {game.id} --cards HAND"
        )

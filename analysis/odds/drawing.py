"""The exact chance of drawing to a target, such as an eight or an 8-6.

The hold is always kept. At each draw the player also keeps as many new cards as can still be part
of a hand that reaches the target, and among as many, those with the best chance. So a card that is
thrown could never have helped later, and of the dead cards only their number matters.
"""

import re
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.errors import StandpatError
from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Floats, Masks, ranking_table
from analysis.kernels.shapes import MAX_CARDS, all_catches, all_hands, count_bits, lowest_bit, pick
from analysis.poker.cards import RANKS, Cards, from_mask, to_mask
from analysis.poker.games import Game
from analysis.poker.rankings import Ranking, Value

_WORDS = "deuce three four five six seven eight nine ten jack queen king ace"
_RANKS_BY_WORD = {**dict(zip(_WORDS.split(), RANKS, strict=True)), "10": "T"}
_CHOOSE = np.array([[comb(n, k) for k in range(MAX_CARDS + 1)] for n in range(53)])
# Sets of cards are numbered by size, and within a size in the order of `all_hands`.
_FIRST = np.cumsum([0, *_CHOOSE[52]])


class Target(NamedTuple):
    ranking: Ranking
    cards: int
    # This is a prefix of a hand's value. Any hand with that prefix, or a better one, reaches it.
    value: Value
    name: str

    def reached_by(self, hands: Masks, *, or_better: bool = True) -> NDArray[np.bool_]:
        table = ranking_table(self.ranking, self.cards)
        found = table.of(hands)
        best = 0 if or_better else table.count_up_to((*self.value[:-1], self.value[-1] - 1))
        return (best <= found) & (found < table.count_up_to(self.value))


def is_any_badugi(text: str) -> bool:
    return text.strip().lower() in ("badugi", "a badugi", "any badugi")


def read_target(game: Game, text: str, *, whole: bool = True) -> Target:
    """Parses a target's top cards: 8, eight, 86 or 8-6.

    If `whole`, a full hand must be able to reach it.
    """
    if not (ranking := game.drawing_low):
        raise StandpatError(f"{game.name} has no low that a whole hand is drawn to.")
    if ranking.suits_must_differ and is_any_badugi(text):
        text = "K"
    names = re.findall(rf"{'|'.join(_RANKS_BY_WORD)}|[^\s,-]", text.lower())
    letters = [_RANKS_BY_WORD.get(name, name.upper()) for name in names]
    if not letters or not all(letter in RANKS for letter in letters):
        raise StandpatError(f"'{text}' is not a target. Give its top cards, such as 8 or 86.")
    ranks = [(RANKS.index(letter) + ranking.ace_is_low) % len(RANKS) for letter in letters]
    if len(ranks) > game.cards or ranks != sorted(set(ranks), reverse=True):
        raise StandpatError(f"'{text}' is not a target. Give its cards from the highest down.")
    kind, noun = (-game.cards, "badugi") if ranking.suits_must_differ else (0, "low")
    target = Target(ranking, game.cards, (kind, *ranks), f"{'-'.join(letters)} {noun}")
    table = ranking_table(ranking, game.cards)
    if whole and not table.count_up_to(target.value):
        best = ranking.name_value(table.values[0])
        raise StandpatError(f"No hand is a {target.name} or better. The best is {best}.")
    return target


class Odds(NamedTuple):
    hold: Cards
    # The cards that make the target or, with several to draw, that can be part of it.
    outs: Cards
    unseen: int
    # The chance of reaching the target with one draw, with two, and so on.
    chances: tuple[float, ...]


@kernel
def _number(cards: int) -> int:
    number = size = 0
    while cards:
        size += 1
        number += _CHOOSE[lowest_bit(cards), size]
        cards &= cards - 1
    return int(_FIRST[size] + number)


@kernel
def _count_ways(catches: Masks, size: int, ways: NDArray[np.int32]) -> None:
    """Counts in `ways`, for each set of cards, how many of the catches contain it."""
    for catch in catches:
        for positions in range(1 << size):
            ways[_number(pick(catch, positions))] += 1


@kernel
def _after_a_draw(
    caught: int, count: int, unseen: int, ways: NDArray[np.int32], later: Floats
) -> float:
    """The mean of `later` over every draw of `count` cards to those caught so far."""
    helpful = 0
    for card in range(52):
        if not caught >> card & 1 and ways[_number(caught | 1 << card)]:
            helpful |= 1 << card
    choices, total = count_bits(helpful), 0.0
    for size in range(min(count, choices) + 1):
        # The rest of the draw is any cards that do not help.
        weight = _CHOOSE[unseen - choices, count - size]
        positions = (1 << size) - 1
        while weight and positions < 1 << choices:
            total += weight * _best_keep(caught, pick(helpful, positions), size, ways, later)
            if not size:
                break
            # This steps to the next larger number with as many set bits.
            lowest = positions & -positions
            positions = (positions + lowest) | ((positions ^ (positions + lowest)) // lowest >> 2)
    return float(total / _CHOOSE[unseen, count])


@kernel
def _best_keep(caught: int, drawn: int, size: int, ways: NDArray[np.int32], later: Floats) -> float:
    most, best = 0, later[_number(caught)]
    for positions in range((1 << size) - 1, 0, -1):
        kept = count_bits(positions)
        number = _number(caught | pick(drawn, positions))
        if kept >= most and ways[number]:
            best = later[number] if kept > most else max(best, later[number])
            most = kept
    return float(best)


def _chances(ways: NDArray[np.int32], needed: int, draws: int, unseen: int, sizes: range) -> Floats:
    """Returns the chance of reaching the target from each set of caught cards of those sizes."""
    chances = np.ones(len(ways))
    for size in sizes:
        numbers, count = slice(_FIRST[size], _FIRST[size + 1]), needed - size
        if draws == 1:
            chances[numbers] = ways[numbers] / comb(unseen, count)
            continue
        later = _chances(ways, needed, draws - 1, unseen - count, range(size, needed))
        for at in np.flatnonzero(ways[numbers]):
            caught = all_hands(size)[at]
            chances[_FIRST[size] + at] = _after_a_draw(caught, count, unseen, ways, later)
    return chances


def odds_of(target: Target, hold: Cards, draws: int, dead: Cards = ()) -> Odds:
    held, gone, needed = to_mask(hold), to_mask((*hold, *dead)), target.cards - len(hold)
    unseen = 52 - gone.bit_count()
    if needed * draws > unseen:
        raise StandpatError(
            f"{draws} draws of {needed} may need more than the {unseen} cards that are left. "
            "Give fewer dead cards."
        )
    catches = all_catches(needed, gone)
    catches = catches[target.reached_by(catches | held)]
    outs = from_mask(np.bitwise_or.reduce(catches))
    if not needed or not len(catches):
        return Odds(hold, outs, unseen, (float(len(catches)),) * draws)
    ways = np.zeros(_FIRST[needed + 1], np.int32)
    _count_ways(catches, needed, ways)
    chances = [_chances(ways, needed, n, unseen, range(1))[0] for n in range(1, draws + 1)]
    return Odds(hold, outs, unseen, tuple(map(float, chances)))


def rank_holds(target: Target, hand: Cards, draws: int, dead: Cards = ()) -> list[Odds]:
    """Every way to draw to a whole hand, best first. The discards are dead."""
    holds = [hold for size in range(len(hand), -1, -1) for hold in combinations(hand, size)]
    odds = [odds_of(target, hold, draws, (*dead, *set(hand) - set(hold))) for hold in holds]
    return sorted(odds, key=lambda of: -round(of.chances[-1], 12))

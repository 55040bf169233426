"""Omaha high: the best five of exactly two cards of a hand and three of the board.

A hand's standing is about the number of two-card hands that beat it on that board, so 0 is the
nuts. On one board, standings are in exactly the order of the hands.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.ranking_tables import Masks, ranking_table
from analysis.kernels.records import Record, array_field, new_record
from analysis.kernels.shapes import count_bits, lowest_bit, shape_of
from analysis.poker.cards import parse_cards
from analysis.poker.rankings import HIGH

RANKS, FLOP, RIVER = 13, 3, 5
CLUBS = sum(1 << 4 * rank for rank in range(RANKS))
# This is worse than the standing of any hand.
NO_STANDING = 1_300

_RANK_STEP = np.array([[comb(rank + at, at + 1) for rank in range(RANKS)] for at in range(RIVER)])
_FIRST = np.cumsum([0] + [comb(12 + size, size) * (size >= FLOP) for size in range(RIVER + 1)])
_BOARDS, _SUITED_BOARDS = int(_FIRST[-1]), 1 << RANKS


class Standings(Record):
    # `plain` is the standing of two cards if suits are ignored, indexed by the board's ranks and
    # their own. `full_houses` counts the two-card hands that make a full house or better.
    plain = array_field(np.uint16, _BOARDS, RANKS, RANKS)
    full_houses = array_field(np.uint16, _BOARDS)
    # These are indexed by the board's ranks in one suit, as bits. `suited` counts the two-card
    # hands of that suit that beat the given two. The others count those that make a flush, and a
    # straight flush.
    suited = array_field(np.uint8, _SUITED_BOARDS, RANKS, RANKS)
    flushes = array_field(np.uint8, _SUITED_BOARDS)
    straight_flushes = array_field(np.uint8, _SUITED_BOARDS)


@cache
def omaha_standings() -> Standings:
    standings, high = new_record(Standings), ranking_table(HIGH, RIVER)
    full_house, straight_flush = (
        high.count_up_to(HIGH.value(parse_cards(worst)))
        for worst in ("2s 2h 2d 3s 3h", "As 2s 3s 4s 5s")
    )
    places = np.zeros((RANKS,) * RIVER, np.int16)
    _place_ranks(high.by_shape, places)
    for size in range(FLOP, RIVER + 1):
        threes = np.array([*combinations(range(size), FLOP)])
        boards = np.array([*combinations_with_replacement(range(RANKS), size)])
        _count_plain(places, full_house, boards, threes, standings)
        boards = np.array([*combinations(range(RANKS), size)])
        _count_suited(high.by_shape, straight_flush, boards, threes, standings)
    return standings


@kernel
def _place_ranks(by_shape: NDArray[np.int16], places: NDArray[np.int16]) -> None:
    """Fills `places`, indexed by five ranks in any order, with their place without a flush."""
    for ranks in np.ndindex(places.shape):
        cards = 0
        for at in range(RIVER):
            for suit in range(at, at + 4):
                if not cards >> 4 * ranks[at] + suit % 4 & 1:
                    cards |= 1 << 4 * ranks[at] + suit % 4
                    break
        places[ranks] = by_shape[shape_of(cards)]


@kernel
def _count_plain(
    places: NDArray[np.int16], full_house: int, boards: Masks, threes: Masks, standings: Standings
) -> None:
    pairs = RANKS * (RANKS + 1) // 2
    best, ways = np.empty(pairs, np.int32), np.empty(pairs, np.int32)
    for board in boards:
        left, index, pair = np.full(RANKS, 4), _FIRST[len(board)], 0
        for at in range(len(board)):
            left[board[at]] -= 1
            index += _RANK_STEP[at, board[at]]
        for one in range(RANKS):
            for other in range(one + 1):
                best[pair] = 1 << 15
                for three in threes:
                    found = places[board[three[0]], board[three[1]], board[three[2]], one, other]
                    best[pair] = min(best[pair], found)
                alike = one == other
                ways[pair] = max(left[one] * (left[other] - alike), 0) >> alike
                standings.full_houses[index] += ways[pair] * (best[pair] < full_house)
                pair += 1
        pair = 0
        for one in range(RANKS):
            for other in range(one + 1):
                better = 0
                for rival in range(pairs):
                    better += ways[rival] * (best[rival] < best[pair])
                standings.plain[index, one, other] = standings.plain[index, other, one] = better
                pair += 1


@kernel
def _count_suited(
    by_shape: NDArray[np.int16], straight_flush: int, boards: Masks, threes: Masks,
    standings: Standings,
) -> None:  # fmt: skip
    best, ranks = np.empty(RANKS * RANKS, np.int32), np.empty((RANKS * RANKS, 2), np.int64)
    for board in boards:
        index, count = np.sum(1 << board), 0
        for one in range(RANKS):
            for other in range(one):
                if not index & (1 << one | 1 << other):
                    best[count], ranks[count, 0], ranks[count, 1] = 1 << 15, one, other
                    for three in threes:
                        cards = 1 << 4 * one | 1 << 4 * other
                        for at in three:
                            cards |= 1 << 4 * board[at]
                        best[count] = min(best[count], by_shape[shape_of(cards)])
                    standings.straight_flushes[index] += best[count] < straight_flush
                    count += 1
        standings.flushes[index] = count
        for pair in range(count):
            one, other, better = ranks[pair, 0], ranks[pair, 1], 0
            for rival in range(count):
                better += best[rival] < best[pair]
            standings.suited[index, one, other] = standings.suited[index, other, one] = better


@kernel
def rank_bits(cards: int) -> int:
    ranks = 0
    while cards:
        ranks |= 1 << (lowest_bit(cards) >> 2)
        cards &= cards - 1
    return ranks


@kernel
def texture_of(board: int) -> tuple[int, int, int]:
    """Returns the index of the board's ranks, its flush suit's mask, and its ranks in that suit.

    The last two are 0 if no flush is possible.
    """
    index, size, left = 0, 0, board
    while left:
        index += _RANK_STEP[size, lowest_bit(left) >> 2]
        left &= left - 1
        size += 1
    for suit in range(4):
        if count_bits(board & CLUBS << suit) >= FLOP:
            return int(_FIRST[size] + index), CLUBS << suit, rank_bits(board & CLUBS << suit)
    return int(_FIRST[size] + index), 0, 0


@kernel
def standing_of_pair(
    standings: Standings, texture: tuple[int, int, int], one: int, other: int
) -> int:
    """Returns the standing of two cards, which are given as numbers and not as masks."""
    index, suit, suited = texture
    plain = int(standings.plain[index, one >> 2, other >> 2])
    if not suit:
        return plain
    full_houses, straight_flushes = standings.full_houses[index], standings.straight_flushes[suited]
    plain += int(straight_flushes if plain < full_houses else standings.flushes[suited])
    if not suit >> one & suit >> other & 1:
        return plain
    better = int(standings.suited[suited, one >> 2, other >> 2])
    return min(plain, better + (0 if better < straight_flushes else int(full_houses)))


@kernel
def standing_of(standings: Standings, hand: int, board: int) -> int:
    texture, best = texture_of(board), NO_STANDING
    while hand:
        one = lowest_bit(hand)
        others = hand = hand & hand - 1
        while others:
            best = min(best, standing_of_pair(standings, texture, one, lowest_bit(others)))
            others &= others - 1
    return best


@kernel
def standings_of(standings: Standings, hands: Masks, boards: Masks) -> NDArray[np.int16]:
    found = np.empty(len(hands), np.int16)
    for at in range(len(hands)):
        found[at] = standing_of(standings, hands[at], boards[at])
    return found

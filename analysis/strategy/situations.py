"""The public situation of a decision: one number for its outline, and another for its details.

The outline is a few small features, which blur into a commoner outline for a rare one to borrow
from. The details are octal digits. Training finds out which of them matter in each outline.
"""

import string
from math import prod

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.shapes import count_bits, lowest_bit
from analysis.kernels.table import (
    DIGIT_BITS,
    DRAW_STAGES,
    DRAWING,
    DREW_ONE,
    DREW_TWO,
    HISTORY_DIGITS,
    LATER_BET_STAGES,
    MAX_BETS,
    MAX_DRAWS,
    NOBODY,
    NOT_DRAWN,
    PAT,
    Table,
    bet_size,
    can_bet_on,
    owed,
)

# Digit i of a feature is what its value i blurs into. They are in the order in which the kernels
# below pack them.
_ROUND = string.digits[:MAX_DRAWS]
_ENTRY = (
    "0011112345",  # seat
    "0122",  # bets
    "011",  # opponents in the pot
    "0122",  # small bets to call
    "000",  # the raiser's seat
    "01",  # more betting possible
)
_BET = (
    _ROUND,
    "001122",  # position
    "01223",  # action faced
    "001",  # pot odds
    "0011",  # own draw
    "00122",  # the opponents' strongest draw
)
_DRAW = (
    _ROUND,
    "001111",  # position
    "01",  # own draw before this one was a pat
    "0111",  # strongest draw just made
    "011",  # strongest earlier draw among those still to draw
)
_KINDS = (_ENTRY, _BET, _DRAW)
_ENTRIES, _BETS, _DRAWS = (prod(map(len, kind)) for kind in _KINDS)
SITUATIONS = _ENTRIES + _BETS + _DRAWS
# The player's history, the main opponent's, and four more.
DETAILS = 2 * HISTORY_DIGITS + 4


def blurred() -> NDArray[np.int64]:
    """For each situation, the one that stands for it when blurred."""
    parts: list[NDArray[np.int64]] = []
    for kind in _KINDS:
        index = np.zeros(1, np.int64)
        for digits in kind:
            stands_for = np.array([digits.index(digit) for digit in digits], np.int64)
            index = (index[:, None] * len(digits) + stands_for).ravel()
        parts.append(index + sum(map(len, parts)))
    return np.concatenate(parts)


def stages() -> NDArray[np.int64]:
    """The stage of each situation."""
    bets = np.repeat(LATER_BET_STAGES, _BETS // MAX_DRAWS)
    draws = np.repeat(DRAW_STAGES, _DRAWS // MAX_DRAWS)
    return np.concatenate([np.zeros(_ENTRIES, np.int64), bets, draws])


@kernel
def stage_of(table: Table) -> int:
    return int(2 * table.street + (table.phase == DRAWING))


@kernel
def _entry(table: Table) -> int:
    seat, price = table.history[table.turn] & 7, owed(table)
    if table.seats == 2:
        seat = 9 if table.turn == table.big_blind_seat else 8
    raiser = 2
    if table.aggressor != NOBODY:
        position = table.history[table.aggressor] & 7
        raiser = 2 if position >= 6 else position < 2
    index = seat * 4 + min(table.bets, MAX_BETS) - 1
    index = index * 3 + min(count_bits(table.entered & table.live & ~(1 << table.turn)), 2)
    index = index * 4 + (price > 0) + (price > table.small_bet) + (price > 2 * table.small_bet)
    index = index * 3 + raiser
    return int(index * 2 + can_bet_on(table))


@kernel
def _position(table: Table) -> int:
    """Not last or last: with no betting left, heads-up, and among more."""
    last = table.live >> (table.turn + 1) == 0
    return int(2 * can_bet_on(table) * (1 + (count_bits(table.live) > 2)) + last)


@kernel
def _strongest_draw(table: Table, seats: int) -> int:
    strongest = NOT_DRAWN
    seats &= table.live
    while seats:
        strongest = min(strongest, table.drew[lowest_bit(seats)])
        seats &= seats - 1
    return strongest


@kernel
def _bet(table: Table) -> int:
    price = owed(table)
    faced = min(max(table.bets, 1), MAX_BETS) * (price > 0)
    stake = price if price else bet_size(table)
    index = (table.street - 1) * 6 + _position(table)
    index = index * 5 + faced
    index = index * 3 + (table.pot >= 5 * stake) + (table.pot >= 10 * stake)
    index = index * 4 + min(table.drew[table.turn], DREW_TWO)
    return int(index * 5 + _strongest_draw(table, ~(1 << table.turn)))


@kernel
def _draw(table: Table) -> int:
    earlier = (1 << table.turn) - 1
    before, behind = _strongest_draw(table, earlier), _strongest_draw(table, ~earlier << 1)
    index = table.street * 6 + _position(table)
    index = index * 2 + (table.drew[table.turn] <= PAT)
    index = index * 4 + (before > PAT) + (before > DREW_ONE) + (before == NOT_DRAWN)
    return int(index * 3 + (behind > PAT) + (behind > DREW_ONE))


@kernel
def situation_of(table: Table) -> int:
    if table.phase == DRAWING:
        return _ENTRIES + _BETS + _draw(table)
    return _entry(table) if table.street == 0 else _ENTRIES + _bet(table)


@kernel
def details_of(table: Table) -> int:
    """The main opponent is the last to bet in this round, or else the one who drew fewest."""
    others = table.live & ~(1 << table.turn)
    rival, next_draw = lowest_bit(others), NOT_DRAWN
    if others & (others - 1):
        seats, lowest = others, 99
        while seats:
            seat = lowest_bit(seats)
            rank = 2 * table.drew[seat] - (seat == table.earlier_aggressor)
            rank -= 20 * (seat == table.aggressor)
            rival, lowest = (seat, rank) if rank < lowest else (rival, lowest)
            seats &= seats - 1
        next_draw = _strongest_draw(table, others & ~(1 << rival))
    details = min(int(table.pot / (2 * table.big_bet)), 7)
    details = details * 8 + 2 * min(count_bits(others) - 1, 3) + (table.waiting & others != 0)
    details = details * 8 + next_draw
    details = details * 8 + min(count_bits(table.entered), 7)
    history = DIGIT_BITS * HISTORY_DIGITS
    return int((details << history | table.history[rival]) << history | table.history[table.turn])

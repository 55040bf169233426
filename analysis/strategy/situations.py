"""The public situation of a decision, as one number.

A situation is a few small features. Each feature also says how it blurs into a rough and a
roughest version, which a situation too rare to learn alone borrows its strategy from.
"""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.strategy.kernel import kernel
from analysis.strategy.shapes import count_bits
from analysis.strategy.table import (
    BET_CAP,
    DRAWING,
    DREW_ONE,
    DREW_TWO,
    NOBODY,
    NOT_DRAWN,
    PAT,
    Table,
    bet_size,
    can_bet_on,
    owed,
)


class Feature(NamedTuple):
    """Digit i of each string is what value i of the feature becomes at that blur."""

    rough: str
    roughest: str


_ROUND = Feature("012", "012")
_COMPANY = Feature("0123445445", "0011222222")

# In the order in which the kernels below pack them.
_ENTRY = (
    Feature("0123456789", "0011112345"),  # seat
    Feature("0123", "0122"),  # bets
    Feature("0122", "0111"),  # opponents in the pot
    Feature("0123", "0122"),  # small bets to call
    Feature("011222", "000000"),  # the raiser's seat
    Feature("00", "00"),  # already in the pot
    Feature("01", "01"),  # more betting possible
)
_BET = (
    _ROUND,
    _COMPANY,
    Feature("012234", "012223"),  # action faced
    Feature("01234", "00112"),  # pot odds
    Feature("00122", "00111"),  # own draw
    Feature("00123", "00122"),  # the opponents' strongest draw
    Feature("000", "000"),  # who bet last in the round before
)
_DRAW = (
    _ROUND,
    Feature("0123445445", "0011111111"),  # company
    Feature("000", "000"),  # pot
    Feature("011", "011"),  # own draw before this one
    Feature("001223", "001111"),  # strongest draw just made
    Feature("0122", "0111"),  # strongest earlier draw among those still to draw
    Feature("01212", "00000"),  # who bet last, and whether there was a raise
)
_KINDS = (_ENTRY, _BET, _DRAW)
_ENTRIES, _BETS, _DRAWS = (prod(len(feature.rough) for feature in kind) for kind in _KINDS)
SITUATIONS = _ENTRIES + _BETS + _DRAWS

# A stage is a step of the hand: betting round r is stage 2r, and the draw after it 2r + 1.
STAGES = 7


def blurred(blur: str) -> NDArray[np.int64]:
    """For each situation, the one that stands for it when `rough` or `roughest`."""
    parts: list[NDArray[np.int64]] = []
    for kind in _KINDS:
        index = np.zeros(1, np.int64)
        for feature in kind:
            digits = getattr(feature, blur)
            index = (index[:, None] * len(digits) + [digits.index(d) for d in digits]).ravel()
        parts.append(index + sum(map(len, parts)))
    return np.concatenate(parts)


def stages() -> NDArray[np.int64]:
    """The stage of each situation."""
    bets, draws = np.repeat([2, 4, 6], _BETS // 3), np.repeat([1, 3, 5], _DRAWS // 3)
    return np.concatenate([np.zeros(_ENTRIES, np.int64), bets, draws])


@kernel
def stage_of(table: Table) -> int:
    return int(2 * table.street + (table.phase == DRAWING))


@kernel
def _seat_name(table: Table, seat: int) -> int:
    """0 to 5: seats off the button. 6, 7: the blinds. 8, 9: heads-up button and big blind."""
    if table.seats == 2:
        return 9 if seat == table.big_blind_seat else 8
    if seat <= table.big_blind_seat:
        return 7 if seat == table.big_blind_seat else 6
    return int(min(table.seats - 1 - seat, 5))


@kernel
def _entry(table: Table) -> int:
    me = 1 << table.turn
    raiser = 5
    if table.aggressor != NOBODY:
        name = _seat_name(table, table.aggressor)
        raiser = 3 - min(name, 3) if name < 6 else 3 if name == 8 else 4
    index = _seat_name(table, table.turn)
    index = index * 4 + min(table.bets, BET_CAP) - 1
    index = index * 4 + min(count_bits(table.entered & table.live & ~me), 3)
    index = index * 4 + min((owed(table) + table.small_bet - 1) // table.small_bet, 3)
    index = index * 6 + raiser
    index = index * 2 + (table.entered & me != 0)
    return int(index * 2 + can_bet_on(table))


@kernel
def _company(table: Table) -> int:
    """First or last with no betting left; the same heads-up; first, between or last among more."""
    last = table.live >> (table.turn + 1) == 0
    players = count_bits(table.live)
    if not can_bet_on(table):
        return 1 if last else 0
    if players == 2:
        return 3 if last else 2
    between = table.live & ((1 << table.turn) - 1) != 0
    return int((4 if players == 3 else 7) + between + last)


@kernel
def _strongest_draw(table: Table, seats: int) -> int:
    strongest = NOT_DRAWN
    for seat in range(table.seats):
        if (seats & table.live) >> seat & 1:
            strongest = min(strongest, table.drew[seat])
    return strongest


@kernel
def _initiative(table: Table) -> int:
    if table.earlier_aggressor == NOBODY:
        return 0
    return 1 if table.earlier_aggressor == table.turn else 2


@kernel
def _bet(table: Table) -> int:
    price = owed(table)
    if price == 0:
        faced = 0
    elif table.bets <= 1:
        faced = 1
    elif table.bets == 2:
        faced = 2 if table.in_round[table.turn] else 3
    else:
        faced = 4 if table.bets < BET_CAP else 5
    odds = table.pot / (price if price else bet_size(table))
    index = (table.street - 1) * 10 + _company(table)
    index = index * 6 + faced
    index = index * 5 + (odds > 3.4) + (odds > 4.9) + (odds > 6.9) + (odds > 9.9)
    index = index * 5 + table.drew[table.turn]
    index = index * 5 + _strongest_draw(table, ~(1 << table.turn))
    return int(index * 3 + _initiative(table))


@kernel
def _draw(table: Table) -> int:
    earlier = (1 << table.turn) - 1
    big_bets = table.pot / table.big_bet
    mine = table.drew[table.turn]
    behind = _strongest_draw(table, ~earlier << 1)
    initiative = _initiative(table)
    raised = initiative > 0 and table.bets > 1 + (table.street == 0)
    index = table.street * 10 + _company(table)
    index = index * 3 + (big_bets > 3.4) + (big_bets > 6.4)
    index = index * 3 + (mine > PAT) + (mine > DREW_ONE)
    index = index * 6 + _strongest_draw(table, earlier)
    index = index * 4 + (behind > PAT) + (behind > DREW_ONE) + (behind > DREW_TWO)
    return int(index * 5 + initiative + 2 * raised)


@kernel
def situation_of(table: Table) -> int:
    if table.phase == DRAWING:
        return _ENTRIES + _BETS + _draw(table)
    return _entry(table) if table.street == 0 else _ENTRIES + _bet(table)

"""The options that a solve gives the player to act: a small standard set of sizes and draws."""

import numpy as np

from analysis.kernels.compiler import kernel
from analysis.kernels.shapes import count_bits
from analysis.kernels.table import (
    CALL,
    DRAWING,
    DREW_ONE,
    DREW_TWO,
    FOLD,
    NOT_DRAWN,
    RAISE,
    Table,
    allowed,
    chips_for,
    most_chips,
    owed,
)
from analysis.strategy.holds import Ints

MOST_OPTIONS = 7
# How many options are given: all of the standard set; fewer callers before the first draw; and
# after it also one size of bet, and no raise.
ALL, FEW_CALLERS, LEAN = range(3)

# Before the first draw a raise is to this many times the bet, and one more for each caller. The
# smaller serves stacks of under `_DEEP` bets.
_RAISE_TO, _SHORT_RAISE_TO, _DEEP = 3.0, 2.5, 20
# After a draw, in pots. In half-pot they are halved.
_SMALL_BET, _LARGE_BET, _RAISE_BY = 0.5, 1.0, 0.75
# All-in is an option when it raises by at most this many pots, before the first draw and after.
_ALL_IN_EARLY, _ALL_IN_LATER = 5, 3
_PLANNED_ENTRANTS = 3


@kernel
def effective_chips(table: Table) -> int:
    """The most that the player to act can put in and have called."""
    most = 0
    for seat in range(table.seats):
        if seat != table.turn and table.live >> seat & 1:
            most = max(most, table.stack[seat] + table.in_round[seat])
    return int(min(most - table.in_round[table.turn], table.stack[table.turn]))


@kernel
def _add(menu: Ints, count: int, code: int, chips: int) -> int:
    for at in range(count):
        if menu[at, 0] == code and menu[at, 1] == chips:
            return count
    menu[count, 0], menu[count, 1] = code, chips
    return count + 1


@kernel
def _add_raise(menu: Ints, count: int, table: Table, wanted: float) -> int:
    """In tenths of a big blind. What would commit half of the stack puts in all of it."""
    step, all_in = max(table.small_bet // 10, 1), effective_chips(table)
    chips = int(min(wanted, all_in) / step + 0.5) * step
    if 2 * chips > all_in and most_chips(table) >= all_in:
        chips = all_in
    return _add(menu, count, RAISE, max(min(chips, most_chips(table)), chips_for(table, RAISE)))


@kernel
def _add_raises(menu: Ints, count: int, table: Table, raises: int, lean: bool) -> int:
    call, all_in, high = owed(table), effective_chips(table), table.high_bet
    pot, share = table.pot + call, min(table.pot_share, 1.0)
    if not table.pot_share or raises >= (3 if table.street == 0 else 2):
        return _add_raise(menu, count, table, all_in)
    if table.street == 0:
        callers = -1 if table.aggressor >= 0 else 0
        for seat in range(table.seats):
            callers += table.entered >> seat & 1 and table.in_round[seat] == high
        times = (_RAISE_TO if all_in >= _DEEP * high else _SHORT_RAISE_TO) + callers
        count = _add_raise(menu, count, table, times * high - table.in_round[table.turn])
    elif raises or lean:
        count = _add_raise(menu, count, table, call + min(_RAISE_BY, share) * pot)
    else:
        count = _add_raise(menu, count, table, _SMALL_BET * share * pot)
        count = _add_raise(menu, count, table, _LARGE_BET * share * pot)
    near = all_in - call <= pot * (_ALL_IN_LATER if table.street else _ALL_IN_EARLY)
    if near and not lean and most_chips(table) >= all_in:
        count = _add_raise(menu, count, table, all_in)
    return count


@kernel
def fill_menu(table: Table, fewest: int, entered_before: int, most_drawn: int, menu: Ints) -> int:
    """Each option as a code and its chips. Returns their number.

    `fewest` is ALL, FEW_CALLERS or LEAN. `entered_before` are the seats that had entered when the
    solve began, and `most_drawn` is the largest draw that a raised pot allows.
    """
    if table.phase == DRAWING:
        # Never more than at the draw before, though a pat hand may break for one.
        drew = table.drew[table.turn]
        most = 1 if drew <= DREW_ONE else 2 if drew == DREW_TWO else 3
        if table.drew[table.turn] == NOT_DRAWN and table.earlier_aggressor >= 0:
            most = min(most, most_drawn)
        for count in range(most + 1):
            _add(menu, count, count, 0)
        return most + 1
    first_round, raises = table.street == 0, table.bets - (table.street == 0)
    crowd, call = count_bits(table.live) > 2, owed(table)
    may_call, may_raise = True, allowed(table, RAISE) == RAISE
    # At a full table a limp would only trap, which gains little and makes poor advice.
    if first_round and crowd and call and not table.entered and may_raise:
        may_call = False
    if first_round and crowd and fewest != ALL:
        entrants = count_bits(table.entered)
        if call and not table.entered >> table.turn & 1:
            full = entrants >= max(_PLANNED_ENTRANTS, count_bits(entered_before) + 2)
            may_call = may_call and not full and (raises < 2 or not may_raise)
            may_raise = may_raise and not full
        raises += raises >= 2 and count_bits(table.entered | 1 << table.turn) > 2
    if fewest != ALL and table.pot_share and raises >= (4 if first_round else 3):
        may_raise = False
    if fewest == LEAN and raises >= 1 + first_round:
        may_raise = False
    count = _add(menu, 0, FOLD, 0) if call else 0
    if may_call:
        count = _add(menu, count, CALL, call)
    return _add_raises(menu, count, table, raises, fewest == LEAN) if may_raise else count


def new_menu() -> Ints:
    return np.zeros((MOST_OPTIONS, 2), np.int64)

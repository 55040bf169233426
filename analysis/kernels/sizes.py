"""Bet sizes in big-bet games: the baseline's few standard sizes, and random ones like people's."""

import numpy as np

from analysis.kernels.compiler import kernel
from analysis.kernels.seeds import branch, fraction
from analysis.kernels.table import (
    RAISE,
    Table,
    allowed,
    chips_for,
    effective_chips,
    most_chips,
    owed,
)

# RAISE is the usual size, and in limit the only one. These options are the other standard sizes.
LARGE_BET, ALL_IN = RAISE + 1, RAISE + 2
# The option that stands for any size that is not standard.
ODD_SIZE = ALL_IN + 1

# Before the first draw a raise is to this many times the bet, and one more for each caller. The
# smaller multiple applies to stacks of under `_DEEP` bets.
_RAISE_TO, _SHORT_RAISE_TO, _DEEP = 3.0, 2.5, 20
# These are the sizes after a draw, in pots. In half-pot games they are halved.
_SMALL_BET, _LARGE_BET, _RAISE_BY = 0.5, 1.0, 0.75
# All-in is an option when it raises by at most this many pots, before the first draw and after.
_ALL_IN_EARLY, _ALL_IN_LATER = 5, 3
# Two sizes within this factor of each other are the same play.
_ALIKE = 1.25
# The spread of the logarithm of a weak player's size, about the standard one.
_WEAK_SPREAD = 0.4


@kernel
def legal_chips(table: Table, wanted: float) -> int:
    """Returns the legal raise nearest to `wanted` chips, rounded to a tenth of a big blind."""
    step, all_in = max(table.small_bet // 10, 1), effective_chips(table)
    chips = all_in if wanted >= all_in else min(int(wanted / step + 0.5) * step, all_in)
    return max(min(chips, most_chips(table)), chips_for(table, RAISE))


@kernel
def _standard(table: Table, option: int) -> int:
    call, all_in, high = owed(table), effective_chips(table), table.high_bet
    pot, share, can_shove = table.pot + call, min(table.pot_share, 1.0), most_chips(table) >= all_in
    if option == ALL_IN:
        is_near = all_in - call <= pot * (_ALL_IN_LATER if table.street else _ALL_IN_EARLY)
        return legal_chips(table, all_in) if is_near and can_shove else 0
    if table.street and not high:
        wanted = (_SMALL_BET if option == RAISE else _LARGE_BET) * share * pot
    elif option != RAISE:
        return 0
    elif table.street:
        wanted = call + min(_RAISE_BY, share) * pot
    else:
        callers = -1 if table.aggressor >= 0 else 0
        for seat in range(table.seats):
            callers += table.entered >> seat & 1 and table.in_round[seat] == high
        times = (_RAISE_TO if all_in >= _DEEP * high else _SHORT_RAISE_TO) + callers
        wanted = times * high - table.in_round[table.turn]
    # A bet that would commit half of the stack becomes an all-in.
    return legal_chips(table, all_in if 2 * wanted > all_in and can_shove else wanted)


@kernel
def standard_chips(table: Table, option: int) -> int:
    """Returns the chips that a betting option puts in, or 0 for a size not offered here."""
    if option < RAISE or not table.pot_share:
        return chips_for(table, option)
    if option > ALL_IN or allowed(table, RAISE) != RAISE:
        return 0
    chips = _standard(table, option)
    for smaller in range(RAISE, option):
        if _standard(table, smaller) == chips:
            return 0
    return chips


@kernel
def standard_like(table: Table, chips: int) -> int:
    """The standard option that is the same play as a raise of those chips, or ODD_SIZE."""
    nearest, least, most = ODD_SIZE, _ALIKE + 1e-9, max(effective_chips(table), 1)
    for option in range(RAISE, ODD_SIZE):
        standard = standard_chips(table, option)
        if standard:
            times = min(chips, most) / min(standard, most)
            if max(times, 1 / times) < least:
                nearest, least = option, max(times, 1 / times)
    return nearest


@kernel
def _bell(seed: int) -> float:
    """Returns a random number that is approximately standard normal."""
    return 2 * (fraction(branch(seed, 0)) + fraction(branch(seed, 1)) + fraction(seed) - 1.5)


@kernel
def random_size(table: Table, seed: int) -> int:
    """Returns a random raise: often the least, the most or about a pot, else log-uniform."""
    call, kind = owed(table), fraction(branch(seed, -1))
    least, most = chips_for(table, RAISE), legal_chips(table, np.inf)
    if kind < 0.32:
        return most if kind < 0.2 else least
    if kind < 0.72:
        return legal_chips(table, call + 0.7 * (table.pot + call) * np.exp(0.8 * _bell(seed)))
    return legal_chips(table, least * (most / least) ** fraction(seed))


@kernel
def weak_chips(table: Table, option: int, seed: int) -> int:
    """Returns the option's size with random noise, as a weak player bets whatever their cards."""
    chips, call = standard_chips(table, option), owed(table)
    if not table.pot_share or option < RAISE or chips >= effective_chips(table):
        return chips
    return legal_chips(table, call + (chips - call) * np.exp(_WEAK_SPREAD * _bell(seed)))

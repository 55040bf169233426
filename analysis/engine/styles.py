"""Models a weak player as the baseline's shares, shifted by a few tendencies."""

from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, has_a_hand, is_made
from analysis.kernels.compiler import kernel
from analysis.kernels.seeds import branch, fraction
from analysis.kernels.table import DRAWING, FOLD, OPTIONS, PAT, RAISE, Table, owed

# Indexed by seat and tendency, with values within SPANS. A baseline player has 0 for each.
Styles: TypeAlias = NDArray[np.float32]


class Tendency(IntEnum):
    # Before the first draw: staying in, and raising.
    ENTERS = 0
    OPENS = 1
    # Calling with a draw to come, and on the end.
    CHASES = 2
    PAYS_OFF = 3
    # After the first draw: betting, raising, and doing either as a bluff.
    BETS = 4
    RAISES = 5
    BLUFFS = 6
    # Standing pat on a busted hand, breaking a made one, and taking more cards to a draw.
    SNOWS = 7
    BREAKS = 8
    DRAWS_MORE = 9
    # Making any play that loses a little.
    ERRS = 10


TENDENCIES = len(Tendency)
# The lowest and the highest value of each tendency that the networks are trained on.
SPANS = np.array(
    [
        *[(-0.5, 1), (-1, 0.6), (-0.6, 1), (-0.6, 1), (-1, 0.6), (-1, 0.5)],
        *[(-1, 0.5), (-1, 0.5), (-0.7, 0.7), (-0.6, 0.6), (0, 1)],
    ]
)
# The usual player is loose and passive, and seldom bluffs or snows.
USUAL = np.array([0.5, -0.5, 0.45, 0.35, -0.3, -0.35, -0.4, -0.4, -0.25, -0.1, 0.6], np.float32)
# The log-odds that one unit of each tendency adds to the plays that it favours.
_LOG_ODDS_PER_UNIT = np.array([6, 4, 5, 5, 3, 4, 6, 6, 4, 3, 0])
_ENTERS, _OPENS, _CHASES, _PAYS_OFF, _BETS, _RAISES, _BLUFFS = range(7)
_SNOWS, _BREAKS, _DRAWS_MORE, _ERRS = range(7, TENDENCIES)
# How fast a deviation grows rarer with its loss, in units of the values' scale.
_LOSS_SENSITIVITY = 12.0
# A usual bet and its call make the pot about this many times as large.
_USUAL_GROWTH = 2.5


@kernel
def size_of(style: NDArray[np.float32]) -> float:
    size = 0.0
    for tendency in range(TENDENCIES):
        size += abs(style[tendency])
    return size


@kernel
def is_weak(style: NDArray[np.float32]) -> bool:
    return size_of(style) > 0


@kernel
def random_style(seed: int, style: NDArray[np.float32]) -> None:
    """Fills `style` at random.

    Half of the styles resemble the usual player, and the others are often mild or have few faults.
    """
    usual, own = 0.0, min(0.1 + 1.5 * fraction(branch(seed, -1)), 1.0)
    has_few = fraction(seed) > 0.8
    if fraction(seed) < 0.5:
        usual, own = 0.3 + fraction(branch(seed, -2)), 0.7 * own
    for tendency in range(TENDENCIES):
        low, high = SPANS[tendency, 0], SPANS[tendency, 1]
        drawn = low + (high - low) * fraction(branch(seed, tendency))
        if has_few and fraction(branch(seed, 100 + tendency)) < 0.7:
            drawn = 0.0
        style[tendency] = min(max(usual * USUAL[tendency] + own * drawn, low), high)


def random_styles(random: np.random.Generator, *shape: int) -> NDArray[np.float32]:
    styles = np.empty((*shape, TENDENCIES), np.float32)
    _fill_styles(int(random.integers(2**62)), styles.reshape(-1, TENDENCIES))
    return styles


@kernel
def _fill_styles(seed: int, styles: NDArray[np.float32]) -> None:
    for at in range(len(styles)):
        random_style(branch(seed, at), styles[at])


@kernel
def would_bluff(cards: CardTables, table: Table) -> bool:
    """Returns whether a bet or raise after the first draw would be a bluff.

    Before the last round, betting a draw is not a bluff.
    """
    has_no_draw = table.street == table.last_round or table.drew[table.turn] <= PAT
    return not has_a_hand(cards, table) and (has_no_draw or table.bets > 0)


@kernel
def _pull_of(style: NDArray[np.float32], tendency: int) -> float:
    return float(style[tendency] * _LOG_ODDS_PER_UNIT[tendency])


@kernel
def _log_odds_shift(
    cards: CardTables, table: Table, style: NDArray[np.float32], option: int
) -> float:
    on_the_end = table.street == table.last_round
    if table.phase == DRAWING:
        more = _pull_of(style, _DRAWS_MORE) * min(max(option - 1, 0), 2)
        if option:
            return more
        return -_pull_of(style, _BREAKS) if is_made(cards, table) else _pull_of(style, _SNOWS)
    if option >= RAISE and table.street:
        bluff = would_bluff(cards, table) * _pull_of(style, _BLUFFS)
        return _pull_of(style, _RAISES if table.bets else _BETS) + bluff
    if option >= RAISE:
        return _pull_of(style, _OPENS)
    if option == FOLD:
        return -_pull_of(style, _PAYS_OFF if on_the_end else _CHASES if table.street else _ENTERS)
    return 0.0


@kernel
def _dearness(table: Table) -> float:
    """Returns how many times larger than usual the bet to call is, and at least 1."""
    if not table.pot_share or table.phase == DRAWING:
        return 1.0
    call, unit, pot = owed(table), 2 * table.unit, 0
    for seat in range(table.seats):
        pot += min(table.paid[seat], table.paid[table.turn] + call)
    return max((unit + pot + call) / (unit + max(pot - call, 0)) / _USUAL_GROWTH, 1.0)


@kernel
def bend(
    cards: CardTables,
    table: Table,
    style: NDArray[np.float32],
    legal: int,
    losses: NDArray[np.float32],
    shares: NDArray[np.float32],
) -> None:
    """Turns the baseline's `shares` into those of that style. `losses` are in the values' scale.

    A tendency also brings in plays that the baseline never makes. They vanish with the tendency, so
    a style near 0 plays nearly as the baseline does. The larger the bet to call, the less effect
    the tendencies have.
    """
    errs, total, least, dear = style[_ERRS], 0.0, np.inf, _dearness(table)
    for option in range(OPTIONS):
        if legal >> option & 1:
            least = min(least, _log_odds_shift(cards, table, style, option))
    for option in range(OPTIONS):
        if legal >> option & 1:
            near = np.exp(-_LOSS_SENSITIVITY * (1 - errs / 2) * losses[option] * dear)
            odds = np.exp((_log_odds_shift(cards, table, style, option) - least) / np.sqrt(dear))
            shares[option] = (shares[option] + 0.2 * errs * near) * odds + 0.02 * near * (odds - 1)
            total += shares[option]
    for option in range(OPTIONS):
        shares[option] /= total

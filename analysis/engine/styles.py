"""Weak players. One takes the baseline's shares, and leans away from them by a few tendencies."""

from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables
from analysis.kernels.compiler import kernel
from analysis.kernels.table import DRAWING, FOLD, OPTIONS, RAISE, Table

# By seat and tendency, within SPANS. A sound player has 0 for each.
Styles: TypeAlias = NDArray[np.float32]


class Tendency(IntEnum):
    # Before the first draw: staying in, and raising.
    ENTERS = 0
    OPENS = 1
    # Calling with a draw to come, and on the end.
    CHASES = 2
    PAYS_OFF = 3
    # Betting and raising after the first draw, and doing so with a busted hand on the end.
    RAISES = 4
    BLUFFS = 5
    # Standing pat on a busted hand, and taking more cards.
    SNOWS = 6
    BREAKS = 7
    # Making any play that loses a little.
    ERRS = 8


TENDENCIES = len(Tendency)
# The least and the most of each that the networks are trained on.
SPANS = np.array(
    [
        *[(-0.4, 1), (-1, 0.6), (-0.5, 1), (-0.6, 1), (-1, 0.6)],
        *[(-1, 0.7), (-1, 0.6), (-0.5, 0.5), (0.01, 1)],
    ]
)
# The log-odds that one unit of each adds to its plays.
_LEANS = np.array([6, 3, 4, 4, 3, 4, 4, 3, 0])
_ENTERS, _OPENS, _CHASES, _PAYS_OFF, _RAISES, _BLUFFS, _SNOWS, _BREAKS, _ERRS = range(TENDENCIES)
# How fast a slip grows rarer with its loss, in units of the values' scale.
_CARE = 12.0


@kernel
def is_weak(style: NDArray[np.float32]) -> bool:
    size = 0.0
    for tendency in range(TENDENCIES):
        size += abs(style[tendency])
    return size > 0


@kernel
def _lean(style: NDArray[np.float32], table: Table, is_busted: bool, option: int) -> float:
    on_the_end = table.street == table.last_round
    if table.phase == DRAWING:
        snow = style[_SNOWS] * _LEANS[_SNOWS] if is_busted and option == 0 else 0.0
        return float(style[_BREAKS] * _LEANS[_BREAKS] * min(option, 3) + snow)
    if option == RAISE:
        tendency = _RAISES if table.street else _OPENS
        bluff = style[_BLUFFS] * _LEANS[_BLUFFS] if is_busted and on_the_end else 0.0
        return float(style[tendency] * _LEANS[tendency] + bluff)
    if option == FOLD:
        tendency = _PAYS_OFF if on_the_end else _CHASES if table.street else _ENTERS
        return float(-style[tendency] * _LEANS[tendency])
    return 0.0


@kernel
def bend(
    cards: CardTables,
    table: Table,
    style: NDArray[np.float32],
    legal: int,
    losses: NDArray[np.float32],
    shares: NDArray[np.float32],
) -> None:
    """Turns the baseline's `shares` into those of that style. `losses` are in the values' scale."""
    is_busted, errs = not cards.is_made[table.shapes[table.turn]], style[_ERRS]
    total = 0.0
    for option in range(OPTIONS):
        if legal >> option & 1:
            floor = (0.02 + 0.2 * errs) * np.exp(-_CARE * (1 - errs / 2) * losses[option])
            lean = _lean(style, table, is_busted, option)
            shares[option] = (shares[option] + floor) * np.exp(lean)
            total += shares[option]
    for option in range(OPTIONS):
        shares[option] /= total

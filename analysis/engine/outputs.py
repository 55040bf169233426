"""The options at a decision, and how the networks' outputs become their values and shares."""

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables
from analysis.engine.inputs import Row
from analysis.kernels.compiler import kernel
from analysis.kernels.table import CALL, DRAWING, FOLD, OPTIONS, RAISE, Table, allowed, owed

# Both networks have an output for each bet and each size of draw. The value network's are
# advantages over its COMMON value. It also gives the share of the pot that would be won if nobody
# bet or folded again, at a bet and after each draw, and the chances of a showdown and of a win.
_FIRST_DRAW = 3
COMMON = _FIRST_DRAW + OPTIONS
EQUITY = COMMON + 1
SHOWDOWN = EQUITY + 1 + OPTIONS
WINS_SHOWDOWN = SHOWDOWN + 1
VALUE_OUTPUTS, POLICY_OUTPUTS = 32, 16
# What is played leans this far toward the better values. Without it, self-play goes in circles.
PULL = 12.0


@kernel
def output_of(drawing: bool, option: int) -> int:
    return option + _FIRST_DRAW * drawing


@kernel
def legal_options(cards: CardTables, table: Table) -> int:
    """As bits."""
    if table.phase == DRAWING:
        return int((2 << cards.hand_size) - 1)
    return 1 << CALL | (owed(table) > 0) << FOLD | (allowed(table, RAISE) == RAISE) << RAISE


@kernel
def baseline_options(table: Table, legal: int) -> int:
    """The baseline never limps first in, outside the blinds. That trap would make poor advice."""
    is_first_in = table.street == 0 and table.phase != DRAWING and not table.entered
    limps = is_first_in and table.turn > table.big_blind_seat and not table.in_round[table.turn]
    return legal & ~(1 << CALL) if limps and legal >> RAISE & 1 else legal


@kernel
def read_values(outputs: Row, drawing: bool, legal: int, values: NDArray[np.float32]) -> None:
    """In the values' scale. A fold is worth 0 by definition, and so is what is not legal."""
    for option in range(OPTIONS):
        has_a_value = legal >> option & 1 and (drawing or option != FOLD)
        values[option] = outputs[COMMON] + outputs[output_of(drawing, option)] if has_a_value else 0


@kernel
def soft_maximum(scores: NDArray[np.float32], options: int) -> None:
    """Turns scores into shares of those options, in place."""
    top, total = -np.inf, 0.0
    for option in range(OPTIONS):
        if options >> option & 1:
            top = max(top, scores[option])
    for option in range(OPTIONS):
        scores[option] = np.exp(max(scores[option] - top, -30.0)) if options >> option & 1 else 0
        total += scores[option]
    for option in range(OPTIONS):
        scores[option] /= total


@kernel
def read_shares(
    logits: Row,
    drawing: bool,
    options: int,
    values: NDArray[np.float32],
    pull: float,
    shares: NDArray[np.float32],
) -> None:
    for option in range(OPTIONS):
        shares[option] = logits[output_of(drawing, option)] + pull * values[option]
    soft_maximum(shares, options)


@kernel
def read_losses(values: NDArray[np.float32], legal: int, losses: NDArray[np.float32]) -> None:
    """What each option loses to the best."""
    top = -np.inf
    for option in range(OPTIONS):
        if legal >> option & 1:
            top = max(top, values[option])
    for option in range(OPTIONS):
        losses[option] = top - values[option]


@kernel
def pick_option(weights: NDArray[np.float32], roll: float) -> int:
    """`roll` is from 0 to 1. The weights need not add up to 1."""
    total = 0.0
    for option in range(OPTIONS):
        total += weights[option]
    left, last = roll * total, 0
    for option in range(OPTIONS):
        if weights[option] > 0:
            left, last = left - weights[option], option
            if left < 0:
                break
    return last

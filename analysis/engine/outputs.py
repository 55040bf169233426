"""The options at a decision, and how the networks' outputs become their values and shares."""

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import STEPS, CardTables
from analysis.engine.inputs import Row, pot_to_win, value_scale
from analysis.kernels.compiler import kernel, large_kernel
from analysis.kernels.prizes import stakes_of_a_call
from analysis.kernels.sizes import ODD_SIZE, standard_chips
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    OPTIONS,
    RAISE,
    Table,
    allowed,
    owed,
    size_in_pots,
)
from analysis.strategy.showdowns import second_place_of

# Both networks have an output for each bet and each size of draw. The value network's are
# advantages over its COMMON value. It also gives the share of the pot that would be won if nobody
# bet or folded again, at a bet and after each draw, and the chances of a showdown and of a win.
_FIRST_DRAW = 3
COMMON = _FIRST_DRAW + OPTIONS
EQUITY = COMMON + 1
SHOWDOWN = EQUITY + 1 + OPTIONS
WINS_SHOWDOWN = SHOWDOWN + 1
# The chance that everyone folds to a bet or raise.
TAKES_THE_POT = WINS_SHOWDOWN + 1
# After a draw, by half of the pot and edge of the steps: the log-odds that such a hand beats all
# that the opponents now hold. One deal teaches all of these, and a value only for the hand held.
WOULD_WIN, EDGES = TAKES_THE_POT + 1, STEPS + 1
# In big-bet games, three piecewise linear curves follow, with knots at these bet sizes in pots. The
# value network's two say what a size adds to the value of a raise, and to TAKES_THE_POT. The
# policy's gives the log-odds that a player who had only that size would use it.
_KNOTS = np.log([0.03, 0.15, 0.3, 0.5, 0.75, 1, 1.6, 3, 6, 15, 50, 400])
KNOTS = len(_KNOTS)
# The policy's outputs for the larger standard sizes come after its draws.
SOLE_SIZE = _FIRST_DRAW + OPTIONS + ODD_SIZE - RAISE - 1
# The policy's logits are shifted by this multiple of each option's value. Without that shift,
# self-play goes in circles.
PULL = 12.0


def value_outputs(cards: CardTables) -> int:
    """Counts the outputs, padded to a multiple of 16 for quicker matrix products."""
    return -(-(omaha_equity_at(cards) + (1 + OPTIONS) * int(cards.has_board)) // 16) * 16


def policy_outputs(cards: CardTables) -> int:
    return 32 if cards.has_sizes else 16


@kernel
def sizes_at(cards: CardTables) -> int:
    """Returns the index of the value network's first output for the curves of bet size."""
    return WOULD_WIN + EDGES * halves(cards)


@kernel
def omaha_equity_at(cards: CardTables) -> int:
    """Returns the index of the outputs that give the Omaha half's equity, laid out like EQUITY."""
    return sizes_at(cards) + 2 * KNOTS * cards.has_sizes


@kernel
def knot_of(size: float) -> tuple[int, float]:
    """The knot below a size, and how far the size is toward the next."""
    place, knot = min(max(np.log(size), _KNOTS[0]), _KNOTS[-1]), 0
    while place > _KNOTS[knot + 1]:
        knot += 1
    return knot, (place - _KNOTS[knot]) / (_KNOTS[knot + 1] - _KNOTS[knot])


@kernel
def on_curve(outputs: Row, first: int, size: float) -> float:
    knot, along = knot_of(size)
    return float((1 - along) * outputs[first + knot] + along * outputs[first + knot + 1])


@kernel
def risk_of(size: float) -> float:
    """Returns how many times as widely a bet's results spread as those of a bet of the pot or less.

    It is called about as seldom as it is large, so the spread grows only with the root.
    """
    return float(np.sqrt(max(size, 1.0)))


@kernel
def halves(cards: CardTables) -> int:
    return 2 if cards.qualifying[1] else 1


@kernel
def _standing(steps: NDArray[np.int32], place: int) -> float:
    for step in range(STEPS):
        if place < steps[step + 1]:
            return float(step + (place - steps[step]) / (steps[step + 1] - steps[step]))
    return STEPS - 1e-3


@large_kernel
def contest_at(cards: CardTables, table: Table) -> tuple[float, float, float]:
    """Returns the pot in the values' scale, and the hand's place in steps for each half of the pot.

    All three are 0 before the last betting round.
    """
    if table.street < table.last_round:
        return 0.0, 0.0, 0.0
    gain, loss = stakes_of_a_call(table) if cards.has_prizes else (pot_to_win(table), owed(table))
    pot = max(gain + (loss if table.pot_share else 0), 1e-3)
    shape, stake = table.shapes[table.turn], pot / table.unit / value_scale(table)
    second = second_place_of(cards, table, table.turn)
    second_standing = _standing(cards.steps[1], second) if cards.qualifying[1] else 0.0
    return stake, _standing(cards.steps[0], cards.place[shape]), second_standing


@kernel
def chance_of(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


@kernel
def share_of_half(outputs: Row, half: int, standing: float) -> float:
    at = WOULD_WIN + EDGES * half + int(standing)
    here, next_ = chance_of(outputs[at]), chance_of(outputs[at + 1])
    return here + (standing - int(standing)) * (next_ - here)


@kernel
def held_value(cards: CardTables, outputs: Row, stake: float, first: float, second: float) -> float:
    """Returns the hand's showdown share of the pot that `contest_at` describes.

    The networks' other outputs give only what the betting adds to it.
    """
    share = 0.0
    for half in range(halves(cards) if stake else 0):
        share += share_of_half(outputs, half, second if half else first)
    return stake * share / halves(cards)


@kernel
def value_output(drawing: bool, option: int) -> int:
    return option + _FIRST_DRAW if drawing else min(option, RAISE)


@kernel
def policy_output(drawing: bool, option: int) -> int:
    return option + _FIRST_DRAW if drawing else option + OPTIONS * (option > RAISE)


@kernel
def legal_moves(cards: CardTables, table: Table) -> int:
    """Returns the legal moves as a bit mask, in which all bet sizes count as one RAISE."""
    if table.phase == DRAWING:
        return int((2 << cards.hand_size) - 1)
    return 1 << CALL | (owed(table) > 0) << FOLD | (allowed(table, RAISE) == RAISE) << RAISE


@large_kernel
def legal_options(cards: CardTables, table: Table, odd: int, sizes: NDArray[np.float32]) -> int:
    """Returns the legal options as a bit mask, with a bit for each standard size.

    It fills `sizes` with those sizes and that of a raise of `odd` chips, in pots.
    """
    legal = legal_moves(cards, table)
    has_sizes = table.pot_share and table.phase != DRAWING and legal >> RAISE & 1
    for option in range(OPTIONS):
        sizes[option] = 0
        if has_sizes and option >= RAISE:
            chips = odd if option == ODD_SIZE else standard_chips(table, option)
            sizes[option] = size_in_pots(table, chips) if chips > 0 else 0
            legal |= (chips > 0 and option != ODD_SIZE) << option
    return legal


@kernel
def baseline_options(table: Table, legal: int) -> int:
    """Removes an open limp outside the blinds from `legal`, as that trap would make poor advice."""
    is_first_in = table.street == 0 and table.phase != DRAWING and not table.entered
    limps = is_first_in and table.turn > table.big_blind_seat and not table.in_round[table.turn]
    return legal & ~(1 << CALL) if limps and legal >> RAISE & 1 else legal


@kernel
def learned_value(
    cards: CardTables, outputs: Row, drawing: bool, option: int, size: float
) -> float:
    """What an option is worth beyond the `held_value`."""
    added = risk_of(size) * on_curve(outputs, sizes_at(cards), size) if size else 0.0
    return float(float(outputs[COMMON]) + outputs[value_output(drawing, option)] + added)


@kernel
def read_values(
    cards: CardTables, outputs: Row, held: float, drawing: bool, legal: int,
    sizes: NDArray[np.float32], values: NDArray[np.float32],
) -> None:  # fmt: skip
    """Fills `values` in the values' scale. An illegal option gets 0, as does a fold without prizes.

    With prizes, a player who folds still gains when another goes out.
    """
    for option in range(OPTIONS):
        values[option] = 0
        if sizes[option] or (legal >> option & 1 and (drawing or option != FOLD)):
            values[option] = held + learned_value(cards, outputs, drawing, option, sizes[option])
    if cards.has_prizes and not drawing and legal >> FOLD & 1:
        values[FOLD] = outputs[FOLD]


@kernel
def folds_to(cards: CardTables, outputs: Row, size: float) -> float:
    """The chance that everyone folds to a raise. In limit its size is 0."""
    added = on_curve(outputs, sizes_at(cards) + KNOTS, size) if size else 0.0
    return float(outputs[TAKES_THE_POT] + added)


@kernel
def sole_gain(options: int, size: float, values: NDArray[np.float32]) -> float:
    """Returns the gain of ODD_SIZE over the better of fold and call, divided by its `risk_of`."""
    passive = -np.inf
    for option in range(RAISE):
        passive = max(passive, values[option] if options >> option & 1 else -np.inf)
    return float((values[ODD_SIZE] - passive) / risk_of(size))


@kernel
def soft_maximum(scores: NDArray[np.float32], options: int) -> None:
    """Applies a softmax in place, over the options in the bit mask."""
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
        shares[option] = logits[policy_output(drawing, option)] + pull * values[option]
    soft_maximum(shares, options)


@kernel
def read_losses(values: NDArray[np.float32], legal: int, losses: NDArray[np.float32]) -> None:
    """Fills `losses` with how far each option's value is below the best legal one."""
    top = -np.inf
    for option in range(OPTIONS):
        if legal >> option & 1:
            top = max(top, values[option])
    for option in range(OPTIONS):
        losses[option] = top - values[option]


@kernel
def pick_option(weights: NDArray[np.float32], roll: float) -> int:
    """Samples an option with a `roll` from 0 to 1. The weights need not add up to 1."""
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

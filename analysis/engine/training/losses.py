"""The gradients of the loss at the networks' outputs. A kernel finds them faster than PyTorch."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables
from analysis.engine.inputs import Row
from analysis.engine.outputs import (
    COMMON,
    EDGES,
    EQUITY,
    KNOTS,
    SHOWDOWN,
    SOLE_SIZE,
    TAKES_THE_POT,
    WINS_SHOWDOWN,
    WOULD_WIN,
    chance_of,
    folds_to,
    halves,
    knot_of,
    learned_value,
    omaha_equity_at,
    on_curve,
    policy_output,
    read_shares,
    risk_of,
    sizes_at,
    soft_maximum,
    sole_gain,
    value_output,
)
from analysis.engine.training.targets import beats
from analysis.engine.training.turns import Turn, read_turn
from analysis.kernels.compiler import kernel
from analysis.kernels.records import Records
from analysis.kernels.sizes import ODD_SIZE
from analysis.kernels.table import CALL, FOLD, OPTIONS, RAISE


class Lesson(NamedTuple):
    """A `Recipe`'s settings at one point of a run."""

    step: float
    temperature: float
    extras_weight: float
    would_win_weight: float


@kernel
def _add_on_curve(slopes: Row, first: int, size: float, slope: float) -> None:
    knot, along = knot_of(size)
    slopes[first + knot] += (1 - along) * slope
    slopes[first + knot + 1] += along * slope


@kernel
def _add_value(
    cards: CardTables, turn: Turn, option: int, target: float, weight: float, outputs: Row,
    slopes: Row,
) -> None:  # fmt: skip
    drawing, size = turn.drawing > 0, turn.sizes[option]
    if option == FOLD and not drawing:
        slopes[FOLD] += weight * (outputs[FOLD] - target)
        return
    miss = learned_value(cards, outputs, drawing, option, size) - target
    slope = weight * miss / risk_of(size) ** 2
    slopes[COMMON] += slope
    slopes[value_output(drawing, option)] += slope
    if size:
        _add_on_curve(slopes, sizes_at(cards), size, slope * risk_of(size))


@kernel
def value_slopes(
    cards: CardTables, turns: Records[Turn], rows: NDArray[np.int64], lesson: Lesson, outputs: Row
) -> Row:
    """Returns the gradient of the squared errors and of the WOULD_WIN outputs' cross-entropy."""
    slopes = np.zeros_like(outputs)
    for at in range(len(rows)):
        turn, out, slope = turns[rows[at]], outputs[at], slopes[at]
        weight, knows_the_call = turn.weight / len(rows), not np.isnan(turn.last_call)
        if knows_the_call:
            _add_value(cards, turn, CALL, turn.last_call, weight, out, slope)
        if not (np.isnan(turn.target) or (knows_the_call and turn.taken == CALL)):
            _add_value(cards, turn, turn.taken, turn.target, weight, out, slope)
        for half in range(halves(cards) if turn.street else 0):
            for edge in range(EDGES):
                head = WOULD_WIN + EDGES * half + edge
                miss = chance_of(out[head]) - beats(cards, half, edge, turn.rival[half])
                slope[head] = weight * lesson.would_win_weight / halves(cards) * miss
        weight *= lesson.extras_weight
        if not np.isnan(turn.equity):
            head = EQUITY + (1 + turn.taken) * turn.drawing
            slope[head] = 3 * weight * (out[head] - turn.equity)
            if cards.has_board:
                head += omaha_equity_at(cards) - EQUITY
                slope[head] = 2 * weight * (out[head] - turn.omaha_equity)
        if not turn.drawing and turn.taken >= RAISE:
            size = turn.sizes[turn.taken]
            slope[TAKES_THE_POT] = weight * (folds_to(cards, out, size) - turn.takes_the_pot)
            if size:
                _add_on_curve(slope, sizes_at(cards) + KNOTS, size, slope[TAKES_THE_POT])
        weight *= turn.is_baseline / 2
        slope[SHOWDOWN] = weight * (out[SHOWDOWN] - turn.showdown)
        slope[WINS_SHOWDOWN] = weight * (out[WINS_SHOWDOWN] - turn.wins_showdown)
    return slopes


@kernel
def policy_slopes(
    cards: CardTables,
    turns: Records[Turn],
    rows: NDArray[np.int64],
    lesson: Lesson,
    values: Row,
    logits: Row,
) -> Row:
    """Returns the cross-entropy's gradient, against a mix of the policy and soft best reply."""
    slopes = np.zeros_like(logits)
    now, reply = np.zeros(OPTIONS, np.float32), np.zeros(OPTIONS, np.float32)
    for at in range(len(rows)):
        turn = turns[rows[at]]
        drawing = turn.drawing > 0
        if turn.is_for_values:
            continue
        read_turn(cards, turn, values[at], reply)
        read_shares(logits[at], drawing, turn.options, reply, 0.0, now)
        weight, size = turn.weight / len(rows), turn.sizes[ODD_SIZE]
        if size and turn.is_baseline:
            best = chance_of(sole_gain(turn.options, size, reply) / lesson.temperature)
            target = (1 - lesson.step) * turn.sole_policy + lesson.step * best
            miss = chance_of(on_curve(logits[at], SOLE_SIZE, size)) - target
            _add_on_curve(slopes[at], SOLE_SIZE, size, weight * miss)
        for option in range(OPTIONS):
            reply[option] /= lesson.temperature
        soft_maximum(reply, turn.options)
        for option in range(OPTIONS):
            if turn.options >> option & 1:
                target = (1 - lesson.step) * turn.policy[option] + lesson.step * reply[option]
                slopes[at, policy_output(drawing, option)] = weight * (now[option] - target)
    return slopes


@kernel
def regret_per_decision(turns: Records[Turn]) -> float:
    """What the baseline loses to its own best option, in the table's `unit`, by its values."""
    total = weights = 0.0
    for at in range(len(turns)):
        turn = turns[at]
        if not turn.is_for_values:
            best, mean = -np.inf, 0.0
            for option in range(OPTIONS):
                if turn.options >> option & 1:
                    best = max(best, turn.values[option])
                    mean += turn.shares[option] * turn.values[option]
            total += turn.weight * turn.scale * (best - mean)
            weights += turn.weight
    return total / weights

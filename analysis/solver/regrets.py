"""The steps of discounted counterfactual regret minimisation, on all classes of hand at once.

A line's storage starts at `base`, with a row of classes for each option. In the working `rows`,
the options are `stride` apart.
"""

import numpy as np

from analysis.kernels.compiler import kernel_in_place
from analysis.kernels.lanes import LANES, Lanes, filled, larger, load, multiply_add, smaller, store
from analysis.kernels.ranking_tables import Singles

# Every option keeps a share, so that every line has a range: `_TREMBLE` if it costs nothing, and
# less the more it costs, down to `_LEAST_SHARE` at `_UNTHINKABLE` big bets.
_TREMBLE, _LEAST_SHARE, _UNTHINKABLE = 2e-3, 1e-6, 3.0
_LEAST_SUM = 1e-30


@kernel_in_place
def times(rows: Singles, at: int, count: int, matrix: Singles, first: int, stride: int) -> Lanes:
    """Multiplies a vector of `count` floats from `rows` by 64 columns of a matrix."""
    product = filled(0.0)
    for row in range(count):
        product = multiply_add(
            load(matrix, first + row * stride), rows[np.uintp(at + row)], product
        )
    return product


@kernel_in_place
def _tremble(loss: Lanes) -> Lanes:
    """The share that an option keeps for its loss, which is given as a negative number."""
    fall = larger(multiply_add(loss, 1 / _UNTHINKABLE, 1.0), 0.0)
    fall = fall * fall
    fall = fall * fall
    return multiply_add(fall * fall, _TREMBLE, _LEAST_SHARE)


@kernel_in_place
def put_shares(
    stored: Singles, base: int, options: int, classes: int, current: bool, rows: Singles, to: int,
    stride: int,
) -> None:  # fmt: skip
    """Writes the current strategy from regrets, or the average one from sums, to `rows[to:]`."""
    for block in range(0, classes, LANES):
        weight = filled(_LEAST_SUM)
        for option in range(options):
            weight = weight + larger(load(stored, base + option * classes + block), 0.0)
        in_all = filled(0.0)
        for option in range(options):
            part = load(stored, base + option * classes + block)
            if current:
                part = multiply_add(_tremble(smaller(part, 0.0)), weight, larger(part, 0.0))
            else:
                part = part + _LEAST_SUM
            store(rows, to + option * stride + block, part)
            in_all = in_all + part
        scale = filled(1.0) / in_all
        for option in range(options):
            at = to + option * stride + block
            store(rows, at, load(rows, at) * scale)


@kernel_in_place
def learn(
    regrets: Singles, base: int, options: int, classes: int, rows: Singles, result: int,
    values: int, stride: int, scale: float, weight: float, discount: float,
) -> None:  # fmt: skip
    """Updates one node's regrets.

    A negative regret is halved, and stored per unit of weight, so that it estimates the loss.
    `weight` is a root of the chance that the opponents reach the node. With that chance itself, a
    line that was only common in the first passes would keep their regrets. `scale` turns a value
    into big bets times the weight.
    """
    for block in range(0, classes, LANES):
        mean = load(rows, result + block)
        for option in range(options):
            at = base + option * classes + block
            old, value = load(regrets, at), load(rows, values + option * stride + block)
            new = multiply_add(smaller(old, 0.0), weight, larger(old, 0.0)) + (value - mean) * scale
            gain = larger(new, 0.0) * discount
            store(regrets, at, multiply_add(smaller(new, 0.0), 0.5 / weight, gain))

"""Passes over a tree, with all of a seat's classes of hand at once.

A forward pass follows one seat's range down the tree. A backward pass values its hands against the
others' ranges, and can improve its strategy. Cards are taken to be independent.
"""

from typing import NamedTuple

import numpy as np

from analysis.kernels.compiler import kernel, kernel_in_place
from analysis.kernels.lanes import (
    LANES,
    Lanes,
    filled,
    larger,
    load,
    multiply_add,
    store,
    sums_onward,
    total,
)
from analysis.kernels.ranking_tables import Floats, Singles
from analysis.kernels.records import Records
from analysis.kernels.shapes import lowest_bit
from analysis.kernels.table import MAX_SEATS, OPTIONS
from analysis.solver.regrets import learn, put_shares, times
from analysis.solver.tree import CODE, DEEPEST, DRAWS, FOLDED, Node
from analysis.strategy.holds import Ints

CLASSES = LANES
# What a backward pass does: improve the seat's strategy; value its average one; or take the best
# option everywhere.
IMPROVE, EVALUATE, RESPOND = range(3)
# A big bet is about this share of a limit pot, which is what the regrets are scaled for.
A_BIG_BET = 0.2

_MATRIX = CLASSES * CLASSES
_LEAST_WEIGHT, _LEAST_MASS = 1e-10, 1e-14
# A class that seldom comes to a line still gets this weight in its average strategy there.
_LEAST_AVERAGE_WEIGHT = 1e-5

# The working rows: the options' values at each depth, the shares, and one spare.
_FRAME = OPTIONS * CLASSES
_SHARES = (DEEPEST + 1) * _FRAME
_SPARE = _SHARES + _FRAME


class Cards(NamedTuple):
    """The transitions between classes at a draw. Each matrix has a row for each class given."""

    # The chance of each class after a draw, indexed by draw, cards drawn and the class before.
    forward: Singles
    # The same matrices transposed, for the backward pass.
    backward: Singles


@kernel_in_place
def _forward(
    nodes: Records[Node], edges: Ints, seat: int, stored: Singles, sums: Singles,
    weight: float, forward: Singles, reach: Singles, chance: Floats, mass: Floats, rows: Singles,
) -> None:  # fmt: skip
    """Fills each of the seat's edges with its range, its chance, and its whole line's chance.

    With a `weight` of 0 or more, `stored` are regrets, and their strategy is added to `sums`.
    """
    current = weight >= 0
    for at in range(len(nodes)):
        node = nodes[at]
        if node.player != seat or node.kind >= FOLDED:
            continue
        put_shares(
            stored, node.base * CLASSES, node.options, CLASSES, current, rows, _SHARES, CLASSES
        )
        before, reached = load(reach, node.rows[seat] * CLASSES), mass[node.rows[seat]]
        for option in range(node.options):
            edge, share = node.base + option, load(rows, _SHARES + option * CLASSES)
            row = edge * CLASSES
            if weight > 0:
                counted = (before + _LEAST_AVERAGE_WEIGHT) * (weight * reached)
                store(sums, row, multiply_add(share, counted, load(sums, row)))
            taken = before * share
            chance[edge] = max(total(taken), _LEAST_MASS)
            mass[edge] = max(reached * chance[edge], _LEAST_MASS)
            store(reach, row, larger(taken * (1 / chance[edge]), _LEAST_WEIGHT))
            if node.kind == DRAWS:
                matrix = (node.street * OPTIONS + edges[edge, CODE]) * _MATRIX
                store(reach, row, times(reach, row, CLASSES, forward, matrix, CLASSES))


@kernel_in_place
def _winnings(node: Node, seat: int, reach: Singles) -> Lanes:
    """Returns what each class wins from the contested pots. A hand beats half of its own class."""
    won = filled(0.0)
    for pot in range(node.pots):
        if node.contenders[pot] >> seat & 1:
            share, left = filled(node.amounts[pot]), node.contenders[pot] & ~(1 << seat)
            while left:
                theirs = load(reach, node.rows[lowest_bit(left)] * CLASSES)
                share = share * multiply_add(theirs, -0.5, sums_onward(theirs))
                left &= left - 1
            won = won + share
    return won


@kernel_in_place
def _backward(
    nodes: Records[Node], edges: Ints, seat: int, mode: int, stored: Singles,
    discount: float, backward: Singles, reach: Singles, chance: Floats, mass: Floats,
    by_edge: Singles, rows: Singles,
) -> None:  # fmt: skip
    """Values the seat's classes from the leaves up, and updates its regrets if the mode is IMPROVE.

    In any other mode, `by_edge` gets the value of each of the seat's options.
    """
    others = nodes[0].live & ~(1 << seat)
    for at in range(len(nodes) - 1, -1, -1):
        node = nodes[at]
        if not node.was_live >> seat & 1:
            continue
        values, value = (node.depth + 1) * _FRAME, filled(0.0)
        if node.kind >= FOLDED or not node.live >> seat & 1:
            value = filled(node.settled[seat])
            if node.pots and node.live >> seat & 1:
                value = value + _winnings(node, seat, reach)
        elif node.player != seat:
            for option in range(node.options):
                child = load(rows, values + option * CLASSES)
                value = multiply_add(child, chance[node.base + option], value)
        else:
            base = node.base * CLASSES
            put_shares(stored, base, node.options, CLASSES, mode == IMPROVE, rows, _SHARES, CLASSES)
            for option in range(node.options):
                row = values + option * CLASSES
                if node.kind == DRAWS:
                    matrix = (node.street * OPTIONS + edges[node.base + option, CODE]) * _MATRIX
                    store(rows, row, times(rows, row, CLASSES, backward, matrix, CLASSES))
                child = load(rows, row)
                if mode != RESPOND:
                    value = multiply_add(child, load(rows, _SHARES + option * CLASSES), value)
                else:
                    value = larger(value, child) if option else child
                if mode != IMPROVE:
                    store(by_edge, base + option * CLASSES, child)
            if mode == IMPROVE:
                theirs, left = 1.0, others
                while left:
                    theirs, left = theirs * mass[node.rows[lowest_bit(left)]], left & (left - 1)
                store(rows, _SPARE, value)
                weight = np.sqrt(theirs * np.sqrt(theirs)) + _LEAST_MASS
                learn(
                    stored, base, node.options, CLASSES, rows, _SPARE, values, CLASSES,
                    weight / (A_BIG_BET * node.pot), weight, discount,
                )  # fmt: skip
        store(rows, node.depth * _FRAME + node.place * CLASSES, value)


@kernel
def _aligned(size: int) -> Singles:
    spare = np.empty(size + LANES, np.float32)
    rows: Singles = spare[-(np.intp(spare.ctypes.data) // 4) % 16 :]
    return rows


@kernel
def run_passes(
    nodes: Records[Node], edges: Ints, seats: int, mode: int, steps: Singles,
    ranges: Singles, stored: Singles, out: Singles, forward: Singles, backward: Singles,
) -> Singles:  # fmt: skip
    """Runs a backward pass for each row of `steps` and each seat in the mask `seats`.

    With IMPROVE, `stored` has the regrets and `out` the sums of the average strategy. A row of
    `steps` has the discount on positive regrets, and that pass's weight in the average. In other
    modes `stored` is the strategy, and `out` gets the options' values.

    Returns the last seat's values at the root.
    """
    rows, reach = _aligned(_SPARE + CLASSES), _aligned(len(edges) * CLASSES)
    chance, mass, top = np.empty(len(edges)), np.ones(len(edges)), nodes[0]
    # Step -1 only sets up the ranges.
    for step in range(-1, len(steps)):
        for seat in range(MAX_SEATS):
            if not top.live >> seat & 1:
                continue
            if step < 0:
                store(reach, top.rows[seat] * CLASSES, load(ranges, seat * CLASSES))
            elif seats >> seat & 1:
                _backward(
                    nodes, edges, seat, mode, stored, steps[step, 0], backward, reach,
                    chance, mass, out, rows,
                )  # fmt: skip
            if step < 0 or mode == IMPROVE:
                weight = -1.0 if mode != IMPROVE else steps[step, 1] if step >= 0 else 0.0
                _forward(
                    nodes, edges, seat, stored, out, weight, forward, reach, chance, mass,
                    rows,
                )  # fmt: skip
    return rows[:CLASSES].copy()

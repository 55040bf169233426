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
from analysis.kernels.shapes import count_bits, lowest_bit
from analysis.kernels.table import MAX_SEATS, OPTIONS
from analysis.strategy.holds import Ints
from analysis.strategy.lookahead.regrets import learn, put_shares, times
from analysis.strategy.lookahead.sizes import MOST_OPTIONS
from analysis.strategy.lookahead.tree import (
    CODE,
    DEEPEST,
    DEPTHS,
    DRAWS,
    FOLDED,
    LEAF,
    SHOWDOWN,
    Node,
)

CLASSES = LANES
# The ways that a round can have gone for two players: neither bet, the first or the second did,
# and the first or the second raised.
KINDS = 5
# What a backward pass does: improve the seat's strategy; value its average one; or take the best
# option everywhere.
IMPROVE, EVALUATE, RESPOND = range(3)
# A big bet is about this share of a limit pot, which is what the regrets are scaled for.
A_BIG_BET = 0.2

_MATRIX = CLASSES * CLASSES
_LEAST_WEIGHT, _LEAST_MASS = 1e-10, 1e-14
# A class that seldom comes to a line still gets this weight in its average strategy there.
_STRAY_WEIGHT = 1e-5
# In a larger pot, the share that counts of what later betting is worth against each one opponent.
_IN_A_CROWD = 0.5

# The working rows: the options' values at each depth, then a row for each seat, and some spare.
_FRAME = MOST_OPTIONS * CLASSES
_BEATS = (DEEPEST + 1) * _FRAME
_SHARES = _BEATS + MAX_SEATS * CLASSES
_SPARE = _SHARES + _FRAME


class Cards(NamedTuple):
    """What the cards do. Each matrix is by the class given and the class wanted."""

    # By draw and cards drawn: the chance of each class after, given the class before.
    forward: Singles
    # The same for the seat of a backward pass, given the class after.
    backward: Singles
    # By round: from each class to the last round's by natural draws, and back.
    ends: Singles
    starts: Singles
    # By draw, depth, kind and one's place of two: the pots won in all, given the other's class.
    leaves: Singles
    # The share of its own class that the seat's hand beats at a showdown.
    tie: float = 0.5
    # Added to a leaf's value, in pots for each opponent. It shows how far a value rests on leaves.
    lift: float = 0.0


@kernel_in_place
def _forward(
    nodes: Records[Node], edges: Ints, root: int, seat: int, stored: Singles, sums: Singles,
    weight: float, forward: Singles, reach: Singles, chance: Floats, mass: Floats, rows: Singles,
) -> None:  # fmt: skip
    """By edge: the range after it, which sums to 1; its chance; and that of the seat's whole line.

    With a `weight` of 0 or more, `stored` are regrets, and their strategy is added to `sums`.
    """
    current = weight >= 0
    for at in range(root, nodes[root].end):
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
                counted = (before + _STRAY_WEIGHT) * (weight * reached)
                store(sums, row, multiply_add(share, counted, load(sums, row)))
            taken = before * share
            chance[edge] = max(total(taken), _LEAST_MASS)
            mass[edge] = max(reached * chance[edge], _LEAST_MASS)
            store(reach, row, larger(taken * (1 / chance[edge]), _LEAST_WEIGHT))
            if node.kind == DRAWS:
                matrix = (node.street * OPTIONS + edges[edge, CODE]) * _MATRIX
                store(reach, row, times(reach, row, CLASSES, forward, matrix, CLASSES))


@kernel_in_place
def _beats(theirs: Lanes, tie: float) -> Lanes:
    return multiply_add(theirs, tie - 1, sums_onward(theirs))


@kernel_in_place
def leaf_kind(node: Node, first: int, second: int) -> int:
    if node.aggressor != first and node.aggressor != second:
        return 0
    return 1 + (node.aggressor == second) + 2 * node.reraised


@kernel_in_place
def _against_one(node: Node, seat: int, other: int, leaves: Singles, reach: Singles) -> Lanes:
    kind = leaf_kind(node, min(seat, other), max(seat, other))
    matrix = ((node.street * DEPTHS + node.behind) * KINDS + kind) * 2 + (seat > other)
    return times(reach, node.rows[other] * CLASSES, CLASSES, leaves, matrix * _MATRIX, CLASSES)


@kernel_in_place
def _winnings(
    node: Node, seat: int, ends: Singles, starts: Singles, leaves: Singles, tie: float,
    reach: Singles, rows: Singles,
) -> Lanes:  # fmt: skip
    """From the contested pots."""
    rivals, main = node.live & ~(1 << seat), float(node.amounts[0])
    if count_bits(rivals) == 1 and node.kind == SHOWDOWN:
        return _beats(load(reach, node.rows[lowest_bit(rivals)] * CLASSES), tie) * main
    if count_bits(rivals) == 1 and node.behind >= 0:
        return _against_one(node, seat, lowest_bit(rivals), leaves, reach) * main

    draws_left = node.kind == LEAF and (node.street + 1) * _MATRIX < ends.size
    won, later, left = filled(0.0), filled(0.0), rivals
    while left:
        other, left = lowest_bit(left), left & (left - 1)
        row = node.rows[other] * CLASSES
        if draws_left:
            beats = _beats(times(reach, row, CLASSES, ends, node.street * _MATRIX, CLASSES), 0.5)
        else:
            beats = _beats(load(reach, row), tie)
        store(rows, _BEATS + other * CLASSES, beats)
        if node.behind >= 0 and node.with_chips >> seat & node.with_chips >> other & 1:
            weight = _IN_A_CROWD * node.pot * 2 / count_bits(rivals)
            later = multiply_add(_against_one(node, seat, other, leaves, reach), weight, later)
            won = multiply_add(beats, -weight, won)
    for pot in range(node.pots):
        if node.contenders[pot] >> seat & 1:
            share, left = filled(node.amounts[pot]), node.contenders[pot] & rivals
            while left:
                share = share * load(rows, _BEATS + lowest_bit(left) * CLASSES)
                left &= left - 1
            won = won + share
    if draws_left:
        store(rows, _SPARE, won)
        won = times(rows, _SPARE, CLASSES, starts, node.street * _MATRIX, CLASSES)
    return won + later


@kernel_in_place
def _backward(
    nodes: Records[Node], edges: Ints, root: int, seat: int, mode: int, stored: Singles,
    discount: float, backward: Singles, ends: Singles, starts: Singles, leaves: Singles, tie: float,
    lift: float, reach: Singles, chance: Floats, mass: Floats, by_edge: Singles, rows: Singles,
) -> None:  # fmt: skip
    """Unless it improves, `by_edge` gets the value of each of the seat's options."""
    others = nodes[root].live & ~(1 << seat)
    for at in range(nodes[root].end - 1, root - 1, -1):
        node = nodes[at]
        if not node.was_live >> seat & 1:
            continue
        values, value = (node.depth + 1) * _FRAME, filled(0.0)
        if node.kind >= FOLDED or not node.live >> seat & 1:
            value = filled(node.settled[seat])
            if node.pots and node.live >> seat & 1:
                value = value + _winnings(node, seat, ends, starts, leaves, tie, reach, rows)
                if lift and node.kind == LEAF:
                    value = value + lift * node.pot * (count_bits(node.live) - 1)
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
    nodes: Records[Node], edges: Ints, root: int, seats: int, mode: int, steps: Singles,
    ranges: Singles, stored: Singles, out: Singles, forward: Singles, backward: Singles,
    ends: Singles, starts: Singles, leaves: Singles, tie: float, lift: float,
) -> tuple[Singles, Singles, Floats]:  # fmt: skip
    """For each row of `steps`, a backward pass for each of the `seats`, which is a mask.

    To improve, `stored` are regrets and `out` the sums of the average strategy. A row has what is
    left of a positive regret, and that pass's weight in the average. Otherwise `stored` is the
    strategy, and `out` gets the options' values.

    Returns the last seat's values at the root, and by edge the ranges and their masses.
    """
    rows, reach = _aligned(_SPARE + CLASSES), _aligned(len(edges) * CLASSES)
    chance, mass, top = np.empty(len(edges)), np.ones(len(edges)), nodes[root]
    # The first round of turns only lays out the ranges.
    for step in range(-1, len(steps)):
        for seat in range(MAX_SEATS):
            if not top.live >> seat & 1:
                continue
            if step < 0:
                store(reach, top.rows[seat] * CLASSES, load(ranges, seat * CLASSES))
            elif seats >> seat & 1:
                _backward(
                    nodes, edges, root, seat, mode, stored, steps[step, 0], backward, ends, starts,
                    leaves, tie, lift, reach, chance, mass, out, rows,
                )  # fmt: skip
            if step < 0 or mode == IMPROVE:
                weight = -1.0 if mode != IMPROVE else steps[step, 1] if step >= 0 else 0.0
                _forward(
                    nodes, edges, root, seat, stored, out, weight, forward, reach, chance, mass,
                    rows,
                )  # fmt: skip
    result = top.depth * _FRAME + top.place * CLASSES
    return rows[result : result + CLASSES].copy(), reach[: len(edges) * CLASSES], mass

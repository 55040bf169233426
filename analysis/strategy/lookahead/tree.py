"""The public lines from one point of a hand, as far ahead as a solve can afford to look.

Nodes are in depth-first order. Each option is an edge, and a node's edges are side by side, so
that storage by edge has a row of classes for each option. The first edges stand for the seats'
ranges at the root. Money is in the table's `big_bet`.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.records import Record, Records, array_field
from analysis.kernels.shapes import count_bits
from analysis.kernels.table import (
    BETTING,
    DRAWING,
    FOLD,
    MAX_SEATS,
    OVER,
    STAGES,
    TABLE,
    Table,
    act,
    bet,
    owed,
    stage_of,
)
from analysis.strategy.holds import Ints
from analysis.strategy.lookahead.sizes import ALL, FEW_CALLERS, LEAN, MOST_OPTIONS, fill_menu
from analysis.strategy.showdowns import after_rake

if TYPE_CHECKING:
    Small = int
else:
    Small = np.int32

# A LEAF is where the solve stops looking, and estimates the rest. After the root's player folds,
# the rest is CUT: it is another solve's.
BETS, DRAWS, FOLDED, SHOWDOWN, LEAF, CUT = range(6)
MOST_POTS, DEEPEST = 4, 64
# The stacks behind are measured against the pot in this many steps.
DEPTHS = 16
CODE, CHIPS, CHILD = range(3)

# By whether the pot has two players: the most nodes that are worth the wait.
_MOST_NODES = {True: 7_000, False: 3_000}
# In limit, a bet of the whole pot counts as this many pots behind.
_A_FIXED_BET = 8


class Node(Record):
    kind: Small
    player: Small
    street: Small
    stage: Small
    options: Small
    # Its first edge, its place among its parent's options, and the node after all that follow it.
    base: Small
    place: Small
    depth: Small
    end: Small
    # Seats: here, at the parent, and those with chips behind.
    live: Small
    was_live: Small
    with_chips: Small
    # It has fewer options than a solve that started here would give.
    is_abridged: Small
    # At a LEAF before a draw: the step of the stacks' depth, or else -1; and how the round went.
    behind: Small
    aggressor: Small
    reraised: Small
    pots: Small
    # With a call, and without the bet that is to be called.
    pot: float
    pot_before: float
    # By seat: the edge of its latest action, and its result but for the contested pots.
    rows = array_field(np.int32, MAX_SEATS)
    settled = array_field(np.float32, MAX_SEATS)
    # By contested pot: its size after rake, and the seats that can win it.
    amounts = array_field(np.float32, MOST_POTS)
    contenders = array_field(np.int32, MOST_POTS)


NODE = Node.DTYPE


class Choice(NamedTuple):
    # FOLD, CALL or RAISE, or the cards drawn.
    code: int
    chips: int = 0


class Tree(NamedTuple):
    nodes: NDArray[np.void]
    # By edge: CODE, CHIPS and CHILD.
    edges: Ints
    # No line stops short, or is abridged.
    is_whole: bool

    def edges_of(self, node: int) -> slice:
        base = int(self.nodes["base"][node])
        return slice(base, base + int(self.nodes["options"][node]))

    def choices(self, node: int) -> list[Choice]:
        return [Choice(code, chips) for code, chips, _ in self.edges[self.edges_of(node)].tolist()]

    def child(self, node: int, option: int) -> int:
        return int(self.edges[self.edges_of(node).start + option, CHILD])


@kernel
def depth_step(table: Table) -> int:
    most = second = 0
    for seat in range(table.seats):
        stack = table.stack[seat] * (table.live >> seat & 1)
        most, second = max(most, stack), max(second, min(most, stack))
    behind = second if table.pot_share else _A_FIXED_BET * min(second, table.big_bet)
    return min(int(3 * np.log2(1 + 2 * behind / table.pot) + 0.5), DEPTHS - 1)


def pots_behind(step: int, *, in_limit: bool) -> float:
    """The inverse of `depth_step`. In limit, the bet as a share of the pot."""
    return float(2 ** (step / 3) - 1) / 2 / (_A_FIXED_BET if in_limit else 1)


@kernel
def _settle(node: Node, table: Table) -> bool:
    """Share out the pots. False if there are too many."""
    most = second = 0
    for seat in range(table.seats):
        most, second = max(most, table.paid[seat]), max(second, min(most, table.paid[seat]))
    table.street += table.phase == DRAWING
    kept, floor, node.pots = after_rake(table, table.pot - most + second), -1, 0
    while True:
        ceiling, contenders, last = most, 0, 0
        for seat in range(table.seats):
            if table.live >> seat & 1 and table.paid[seat] > floor:
                ceiling = min(ceiling, table.paid[seat])
                contenders, last = contenders | 1 << seat, seat
        if not contenders:
            return True
        amount = table.dead_money if floor < 0 else 0
        for seat in range(table.seats):
            amount += max(min(table.paid[seat], ceiling) - max(floor, 0), 0)
        if contenders == 1 << last:
            uncalled = (most - second) * (ceiling == most)
            node.settled[last] += ((amount - uncalled) * kept + uncalled) / table.big_bet
        elif node.pots == MOST_POTS:
            return False
        else:
            node.amounts[node.pots] = amount * kept / table.big_bet
            node.contenders[node.pots] = contenders
            node.pots += 1
        floor = ceiling


@kernel
def _describe(node: Node, table: Table, until: int) -> None:
    node.player, node.street, node.stage = table.turn, table.street, stage_of(table)
    node.live, node.with_chips = table.live, table.live & ~table.all_in
    node.options = node.is_abridged = node.pots = 0
    call = owed(table) * (table.phase == BETTING)
    node.pot = (table.pot + call) / table.big_bet
    node.pot_before = (table.pot - call) / table.big_bet
    for seat in range(table.seats):
        node.settled[seat] = -table.paid[seat] / table.big_bet
    node.kind, node.behind = DRAWS if table.phase == DRAWING else BETS, -1
    node.aggressor, node.reraised = table.earlier_aggressor, table.bets > 1 + (table.street == 0)
    if table.phase == OVER:
        node.kind = SHOWDOWN if count_bits(table.live) > 1 else FOLDED
    elif node.stage >= until:
        node.kind, node.behind = LEAF, depth_step(table) if table.phase == DRAWING else -1


@kernel
def _build(
    root: Table, first: Ints, until: int, fewest_now: int, fewest_later: int, most_drawn: int,
    nodes: Records[Node], edges: Ints,
) -> tuple[int, int]:  # fmt: skip
    """`first` has the root's options. Returns the nodes and edges used, or 0 if they ran out."""
    tables, path = np.empty(DEEPEST, TABLE), np.empty((DEEPEST, 2), np.int64)
    menu, whole = np.empty((MOST_OPTIONS, 2), np.int64), np.empty((MOST_OPTIONS, 2), np.int64)
    tables[0], depth, count, used = root, 0, 0, MAX_SEATS
    nodes[0].place, nodes[0].was_live = 0, root.live
    for seat in range(MAX_SEATS):
        nodes[0].rows[seat] = seat
    while True:
        node, table, options, fewest = nodes[count], tables[depth], len(first), ALL
        is_cut = depth == 1 and root.phase == BETTING and first[node.place, CODE] == FOLD
        is_cut = is_cut and count_bits(root.live) > 2
        _describe(node, table, until)
        while depth and node.kind < FOLDED and not is_cut:
            fewest = fewest_now if table.street == root.street else fewest_later
            options = fill_menu(table, fewest, root.entered, most_drawn, menu)
            if options > 1 or menu[0, CODE] != FOLD:
                break
            bet(table, FOLD, 0)
            _describe(node, table, until)
        node.depth, node.base = depth, used
        path[depth, 0], path[depth, 1] = count, 0
        count += 1
        if is_cut:
            node.kind = CUT
        elif node.kind < FOLDED:
            node.options, used = options, used + options
            if used > len(edges) or depth + 1 == DEEPEST:
                return 0, 0
            for at in range(options):
                for part in (CODE, CHIPS):
                    edges[node.base + at, part] = menu[at, part] if depth else first[at, part]
            if fewest != ALL:
                node.is_abridged = fill_menu(table, ALL, 0, most_drawn, whole) > options
        elif not _settle(node, table):
            return 0, 0

        while path[depth, 1] == nodes[path[depth, 0]].options:
            nodes[path[depth, 0]].end = count
            if depth == 0:
                return count, used
            depth -= 1
        parent, option, child = nodes[path[depth, 0]], path[depth, 1], nodes[count]
        edge = parent.base + option
        edges[edge, CHILD], child.place, child.was_live = count, option, parent.live
        for seat in range(MAX_SEATS):
            child.rows[seat] = edge if seat == parent.player else parent.rows[seat]
        path[depth, 1] += 1
        tables[depth + 1] = tables[depth]
        depth += 1
        act(tables[depth], edges[edge, CODE], edges[edge, CHIPS])


def _plans(table: Table, furthest: int) -> list[tuple[int, int, int]]:
    """The stage to stop at, and the fewest options in this round and in later ones; best first."""
    stage, two = stage_of(table), int(table.live).bit_count() == 2
    stops = range(min(furthest, 2 * table.last_round + 1), stage, -2)
    if not two and table.phase == BETTING:
        stops = range(stage + 1, stage, -1)
    plans = [(until, FEW_CALLERS, FEW_CALLERS) for until in stops]
    if table.phase == DRAWING:
        return [*plans, (stage + 2, LEAN, LEAN), (stage + 1, LEAN, LEAN)]
    return [*plans, (stage + 1, LEAN, LEAN)]


def build_tree(
    table: Table, first: list[Choice], most_drawn: int, furthest: int = STAGES
) -> Tree | None:
    """None if the pot is too large. No line goes on into the stage `furthest`, which is a draw."""
    size = _MOST_NODES[int(table.live).bit_count() == 2]
    nodes, edges = np.empty(size, NODE), np.empty((size, 3), np.int64)
    for plan in _plans(table, furthest):
        count, used = _build(table, np.array(first), *plan, most_drawn, nodes, edges)
        if count:
            nodes = nodes[:count].copy()
            return Tree(nodes, edges[:used].copy(), LEAF not in nodes["kind"] and plan[2] != LEAN)
    return None

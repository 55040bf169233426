"""The public lines from one point of a hand, to every showdown.

Nodes are in depth-first order. Each option is an edge, and a node's edges are side by side, so
that storage by edge has a row of classes for each option. The first edges stand for the seats'
ranges at the root. Money is in the table's `unit`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.records import Record, Records, array_field
from analysis.kernels.shapes import count_bits
from analysis.kernels.sizes import ODD_SIZE, standard_chips, standard_like
from analysis.kernels.table import (
    BETTING,
    CALL,
    DRAWING,
    DREW_ONE,
    DREW_TWO,
    FOLD,
    MAX_SEATS,
    OPTIONS,
    OVER,
    RAISE,
    TABLE,
    Choice,
    Table,
    act,
    allowed,
    owed,
)
from analysis.strategy.holds import Ints
from analysis.strategy.showdowns import after_rake

if TYPE_CHECKING:
    Small = int
else:
    Small = np.int32

BETS, DRAWS, FOLDED, SHOWDOWN = range(4)
MOST_POTS, DEEPEST = 4, 64
CODE, CHIPS, CHILD = range(3)

# A larger tree is not worth the wait.
_MOST_NODES = 30_000
# In big-bet games, the first round and each later one have at most this many bets, counting the big
# blind.
_MOST_BETS = (5, 3)


class Node(Record):
    kind: Small
    player: Small
    street: Small
    options: Small
    # The node's first edge, and its index among its parent's options.
    base: Small
    place: Small
    depth: Small
    # The masks of the live seats at this node, and at its parent.
    live: Small
    was_live: Small
    pots: Small
    # The pot includes the call that the player to act owes.
    pot: float
    # For each seat: the edge of its latest action, and its result apart from the contested pots.
    rows = array_field(np.int32, MAX_SEATS)
    settled = array_field(np.float32, MAX_SEATS)
    # Each contested pot's size after rake, and the seats that can win it.
    amounts = array_field(np.float32, MOST_POTS)
    contenders = array_field(np.int32, MOST_POTS)


NODE = Node.DTYPE


class Tree(NamedTuple):
    nodes: NDArray[np.void]
    # Each edge is a row of CODE, CHIPS and CHILD.
    edges: Ints
    # The nodes along the line that was asked for: where each choice is made, and then the last.
    line: list[int]

    def edges_of(self, node: int) -> slice:
        base = int(self.nodes["base"][node])
        return slice(base, base + int(self.nodes["options"][node]))

    def choices(self, node: int) -> list[Choice]:
        return [Choice(code, chips) for code, chips, _ in self.edges[self.edges_of(node)].tolist()]

    def child(self, node: int, option: int) -> int:
        return int(self.edges[self.edges_of(node).start + option, CHILD])


@kernel
def _settle(node: Node, table: Table) -> bool:
    """Fills in the node's pots. Returns False if there are more than MOST_POTS."""
    most = second = 0
    for seat in range(table.seats):
        most, second = max(most, table.paid[seat]), max(second, min(most, table.paid[seat]))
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
            node.settled[last] += ((amount - uncalled) * kept + uncalled) / table.unit
        elif node.pots == MOST_POTS:
            return False
        else:
            node.amounts[node.pots] = amount * kept / table.unit
            node.contenders[node.pots] = contenders
            node.pots += 1
        floor = ceiling


@kernel
def _describe(node: Node, table: Table) -> None:
    node.player, node.street, node.live = table.turn, table.street, table.live
    node.options = node.pots = 0
    node.pot = (table.pot + owed(table) * (table.phase == BETTING)) / table.unit
    for seat in range(table.seats):
        node.settled[seat] = -table.paid[seat] / table.unit
    node.kind = DRAWS if table.phase == DRAWING else BETS
    if table.phase == OVER:
        node.kind = SHOWDOWN if count_bits(table.live) > 1 else FOLDED


@kernel
def _fill_menu(table: Table, code: int, chips: int, menu: Ints) -> int:
    """Fills `menu` with the standard options, and returns their number.

    The given choice is included unless its code is -1. Its size takes the place of a standard one
    that is like it.
    """
    if table.phase == DRAWING:
        # A player never draws more than at the draw before, though a pat hand may break for one.
        drew = table.drew[table.turn]
        most = max(1 if drew <= DREW_ONE else 2 if drew == DREW_TWO else 3, code)
        for count in range(most + 1):
            menu[count, CODE], menu[count, CHIPS] = count, 0
        return most + 1
    own, count = standard_like(table, chips) if table.pot_share else RAISE, 0
    may_raise = not table.pot_share or table.bets < _MOST_BETS[min(table.street, 1)]
    for option in range(FOLD if owed(table) else CALL, ODD_SIZE + 1):
        is_own = code == RAISE and option == own
        put_in = chips if is_own else standard_chips(table, option) * (may_raise or option < RAISE)
        if option < RAISE or is_own or (put_in and allowed(table, RAISE) == RAISE):
            menu[count, CODE], menu[count, CHIPS] = min(option, RAISE), put_in
            count += 1
    return count


@kernel
def _build(root: Table, line: Ints, along: Ints, nodes: Records[Node], edges: Ints) -> int:
    """Fills `along` with the nodes of the line. Returns the nodes used, or 0 if they ran out."""
    tables, path = np.empty(DEEPEST, TABLE), np.empty((DEEPEST, 2), np.int64)
    tables[0], depth, count, used, along[0] = root, 0, 0, MAX_SEATS, 0
    nodes[0].place, nodes[0].was_live = 0, root.live
    for seat in range(MAX_SEATS):
        nodes[0].rows[seat] = seat
    while True:
        node, table = nodes[count], tables[depth]
        _describe(node, table)
        node.depth, node.base = depth, used
        path[depth, 0], path[depth, 1] = count, 0
        if node.kind < FOLDED:
            if used + OPTIONS > len(edges) or depth + 1 == DEEPEST:
                return 0
            code, chips = -1, 0
            if depth < len(line) and along[depth] == count:
                code, chips = line[depth]
            node.options = _fill_menu(table, code, chips, edges[used:])
            used += node.options
        elif not _settle(node, table):
            return 0
        count += 1

        while path[depth, 1] == nodes[path[depth, 0]].options:
            if depth == 0:
                return count
            depth -= 1
        parent, option, child = nodes[path[depth, 0]], path[depth, 1], nodes[count]
        edge = parent.base + option
        edges[edge, CHILD], child.place, child.was_live = count, option, parent.live
        for seat in range(MAX_SEATS):
            child.rows[seat] = edge if seat == parent.player else parent.rows[seat]
        is_on_the_line = depth < len(line) and along[depth] == path[depth, 0]
        if is_on_the_line and (edges[edge, :CHILD] == line[depth]).all():
            along[depth + 1] = count
        path[depth, 1] += 1
        tables[depth + 1] = tables[depth]
        depth += 1
        act(tables[depth], edges[edge, CODE], edges[edge, CHIPS])


def build_tree(table: Table, line: Sequence[Choice] = ()) -> Tree | None:
    """Returns the tree of standard options and the line's choices, or None if too large."""
    nodes, edges = np.empty(_MOST_NODES, NODE), np.empty((_MOST_NODES, 3), np.int64)
    along = np.full(len(line) + 1, -1)
    count = _build(table, np.array(line, np.int64).reshape(-1, 2), along, nodes, edges)
    if not count or along[-1] < 0:
        return None
    return Tree(nodes[:count].copy(), edges[: MAX_SEATS + count - 1].copy(), along.tolist())

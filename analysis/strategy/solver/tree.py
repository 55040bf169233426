"""The public lines of a pot of two or three players, from any point in a hand to its end.

Lines that reach the same money and the same allowed draws share a node, so even the whole game has
only some thousands. Each line still has a strategy of its own: a node says where each option's
storage starts, counted from its own.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Generic, NamedTuple, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.lanes import LANES
from analysis.kernels.records import Record, array_field, new_record
from analysis.kernels.table import (
    BETTING,
    CALL,
    DRAWING,
    DREW_ONE,
    DREW_TWO,
    FOLD,
    MAX_ROUNDS,
    MAX_SEATS,
    OVER,
    RAISE,
    Table,
    allowed,
    announce_draw,
    bet,
    chips_for,
)
from analysis.strategy.showdowns import after_rake

# The classes of hand in a round that a draw follows, and in the last round.
CLASSES, LAST_CLASSES = 2 * LANES, LANES
MOST_OPTIONS, MOST_PLAYERS = 4, 3

BETS, DRAWS, FOLDED, SHOWDOWN = range(4)


class Node(Record):
    """Players are numbered in the order that they draw. Money is in big bets."""

    kind: int
    # How many the tree starts with, and a bit for each who has not folded.
    players: int
    live: int
    player: int
    street: int
    options: int
    # The floats of storage that this node and all that follow it take.
    size: int
    # Where a round begins after a draw: the place of the values that it remembers. Otherwise -1.
    memory: int
    # What the best hand wins at a showdown, after rake.
    contested: float
    # The same between two of three players, and the one who is all-in for less.
    side_pot: float
    short: int
    # By player: the result of the whole hand, but for what is contested.
    settled = array_field(np.float64, MOST_PLAYERS)
    # By player: the number of classes of their hand here, or the fewest once they have folded.
    classes = array_field(np.int64, MOST_PLAYERS)
    # By option: FOLD, CALL or RAISE or the cards drawn; the next node; and its storage.
    code = array_field(np.int64, MOST_OPTIONS)
    child = array_field(np.int64, MOST_OPTIONS)
    offset = array_field(np.int64, MOST_OPTIONS)


Nodes: TypeAlias = NDArray[np.void]
_Thing = TypeVar("_Thing")


class Place(NamedTuple):
    """One public line: its node, and where its storage starts."""

    node: int
    base: int


ROOT = Place(0, 0)


class Tree(NamedTuple):
    # The first is the root.
    nodes: Nodes
    # The same, to read outside kernels.
    records: list[Node]

    def options(self, place: Place) -> list[int]:
        node = self.records[place.node]
        codes: list[int] = node.code[: node.options].tolist()
        return codes

    def after(self, place: Place, option: int) -> Place:
        """`option` counts among the node's own."""
        node = self.records[place.node]
        return Place(int(node.child[option]), place.base + int(node.offset[option]))

    def rows(self, place: Place, storage: NDArray[np.float32]) -> NDArray[np.float32]:
        """A view of the line's own storage, by option and class."""
        node = self.records[place.node]
        end = place.base + node.options * node.classes[node.player]
        return storage[place.base : end].reshape(node.options, -1)


def tree_of(records: list[Node]) -> Tree:
    return Tree(np.array([cast(np.void, record).item() for record in records], Node.DTYPE), records)


def link(node: Node, children: list[tuple[int, int, int]], *, remembers: bool = False) -> None:
    """Give a node its options, each as a code, a child and that child's size."""
    size = len(children) * int(node.classes[node.player])
    node.options, node.memory = len(children), size if remembers else -1
    # A row of values for each player, and one for the counts that go with them.
    size += remembers * int(node.players * node.classes[node.player] + LANES)
    for at, (code, child, childs_size) in enumerate(children):
        node.code[at], node.child[at], node.offset[at] = code, child, size
        size += childs_size
    node.size = size


def live_seats(table: Table) -> tuple[int, ...]:
    return _seats_in(int(table.live))


@cache
def _seats_in(mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(MAX_SEATS) if mask >> seat & 1)


@kernel
def largest_draw(table: Table, seat: int) -> int:
    """Never more than at the draw before, though a pat hand may break for one."""
    if table.drew[seat] <= DREW_ONE:
        return 1
    return 2 if table.drew[seat] == DREW_TWO else MOST_OPTIONS - 1


@kernel
def act(table: Table, option: int) -> None:
    """The public side of an option."""
    if table.phase == DRAWING:
        announce_draw(table, option)
    else:
        bet(table, option, chips_for(table, option))


def options_at(table: Table) -> list[int]:
    if table.phase == DRAWING:
        return [*range(largest_draw(table, table.turn) + 1)]
    return [option for option in (FOLD, CALL, RAISE) if allowed(table, option) == option]


@kernel
def _state(table: Table) -> tuple[int, ...]:
    """With what each seat has paid, all that tells two points of one hand apart from here on."""
    draws = 0
    for seat in range(table.seats * (table.street < table.last_round)):
        draws = draws * MOST_OPTIONS + largest_draw(table, seat) * (table.live >> seat & 1)
    bets = table.bets * (table.phase == BETTING)
    return (
        table.phase, table.street, table.turn, table.live, table.waiting, table.acted, bets,
        table.full_bet, draws,
    )  # fmt: skip


def tree_key(table: Table) -> Hashable:
    """The same for two tables whose trees are the same, whatever their seats and deep stacks."""
    seats, paid, in_round = live_seats(table), table.paid.tolist(), table.in_round.tolist()
    most = MAX_ROUNDS * table.bet_cap * table.big_bet + table.pot
    players = [
        (
            *(paid[seat], in_round[seat], min(table.stack[seat] + paid[seat], most)),
            *(mask >> seat & 1 for mask in (1 << table.turn, table.waiting, table.acted)),
            largest_draw(table, seat) * (table.street < table.last_round),
        )
        for seat in seats
    ]
    # Only a folded stake that is over a player's goes anywhere but the main pot.
    least = min(paid[seat] for seat in seats)
    larger = [(stake, in_round[seat]) for seat, stake in enumerate(paid) if stake > least]
    return (
        *players,
        *sorted(larger),
        *(table.phase, table.street, table.bets * (table.phase == BETTING), table.full_bet),
        *(table.high_bet, table.pot, table.small_bet, table.big_bet, table.bet_cap),
        *(table.last_round, table.big_bets_from, table.rake_rate, table.rake_cap),
    )


@dataclass(frozen=True)
class Keyed(Generic[_Thing]):
    """An argument that a cache tells apart by its key alone."""

    key: Hashable
    thing: _Thing = field(compare=False)


def _settle(node: Node, table: Table, seats: Sequence[int]) -> None:
    paid: list[int] = table.paid.tolist()
    stakes = sorted(paid[seat] for seat in live_seats(table))
    node.kind = SHOWDOWN if len(stakes) > 1 else FOLDED
    uncalled = max(paid) - sorted(paid)[-2]
    kept = after_rake(table, table.pot - uncalled)

    def pot_up_to(stake: int) -> int:
        return int(table.dead_money) + sum(min(each, stake) for each in paid)

    shared = 0
    if node.kind == SHOWDOWN:
        main, shared = pot_up_to(stakes[0]), pot_up_to(stakes[-2])
        node.contested = main * kept / table.big_bet
        node.side_pot = (shared - main) * kept / table.big_bet
        node.short = [paid[seat] for seat in seats].index(stakes[0])
    for player, seat in enumerate(seats):
        if node.live >> player & 1:
            back = uncalled if paid[seat] == max(paid) else 0
            won = max(pot_up_to(paid[seat]) - shared - back, 0) * kept + back
            node.settled[player] += won / table.big_bet


def build_tree(root: Table, until: int = MAX_ROUNDS, later_cap: int | None = None) -> Tree:
    """The tree stops where round `until` would begin.

    `later_cap` is the most bets in each round after the root's.
    """
    seats, records, numbers = live_seats(root), list[Node](), dict[Hashable, int]()

    def add(table: Table, just_drew: bool) -> int:
        if (key := (just_drew, _state(table), table.paid.tobytes())) in numbers:
            return numbers[key]
        numbers[key] = len(records)
        records.append(node := new_record(Node))
        live, drawing = live_seats(table), bool(table.phase == DRAWING)
        node.street, node.players, node.player = table.street, len(seats), seats.index(table.turn)
        node.live = sum(1 << seats.index(seat) for seat in live)
        for player, seat in enumerate(seats):
            round_ = table.street + (drawing and seat < table.turn)
            draws_again = seat in live and round_ < table.last_round
            node.classes[player] = CLASSES if draws_again else LAST_CLASSES
            node.settled[player] = -table.paid[seat] / table.big_bet
        if table.phase == OVER:
            _settle(node, table, seats)
        elif table.street < until:
            node.kind, children = DRAWS if drawing else BETS, []
            for option in options_at(table):
                act(after := new_record(Table, table), option)
                if later_cap and after.street > root.street:
                    after.bet_cap = later_cap
                child = add(after, bool(after.street > table.street))
                children.append((option, child, int(records[child].size)))
            link(node, children, remembers=just_drew and until == MAX_ROUNDS)
        return numbers[key]

    add(root, False)
    return tree_of(records)

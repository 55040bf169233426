"""What the player to act can see, as a row of numbers. Nothing here reads another seat's cards.

Amounts are in big bets, or in what stands for one. A network's file gives its own number of inputs,
and ignores any beyond those, so new inputs go at the end.
"""

from itertools import accumulate
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.engine.board_inputs import BOARD_INPUTS, put_board, put_fit, put_ranks
from analysis.engine.card_tables import (
    FIRST_HALF,
    PARTS,
    PLAIN,
    SECOND_HALF,
    STEPS,
    STRONG,
    TARGETS,
    CardTables,
    next_draw,
)
from analysis.engine.prize_inputs import AT_A_SEAT, OF_THE_TABLE, put_prizes, put_risks
from analysis.engine.prospects import Prospects
from analysis.engine.styles import TENDENCIES, Styles, is_weak, size_of
from analysis.kernels.compiler import kernel, large_kernel
from analysis.kernels.shapes import count_bits, lowest_bit, shape_of
from analysis.kernels.table import (
    ACTION_BITS,
    DRAWING,
    MAX_BETS,
    MAX_DRAWS,
    MAX_ROUNDS,
    RAISE,
    Table,
    allowed,
    cards_drawn,
    draws_to_come,
    effective_chips,
    owed,
)
from analysis.strategy.showdowns import second_place_of

Row: TypeAlias = NDArray[np.float32]

_RANKS, _DRAW_SIZES = 13, 5
# The worth of a draw of one, two and three cards is encoded in this many inputs.
_WORTH_STEPS = (10, 8, 4)
# These are offsets within a seat's block. Bets and draws are listed latest first, so that similar
# lines have similar inputs.
_ITS_DRAWS, _ITS_POSITION, _ITS_TURN, _ITS_MONEY, _SEAT = accumulate(
    (ACTION_BITS * MAX_ROUNDS, _DRAW_SIZES * MAX_DRAWS, 8, 2, 4)
)
# The player has a block, the two most threatening opponents have one each, and the rest share one.
_OPPONENTS, _STYLE = 3, TENDENCIES + 1
(
    _HELD,
    _THROWN,
    _KEPT,
    _WORTH,
    _WORTH_IN_STEPS,
    _OUTS,
    _BLOCKED,
    _STAGE,
    _BETS,
    _PLAYERS,
    _MONEY,
    _SEATS,
    STYLES,
    STYLES_END,
) = accumulate(
    (
        *(STEPS, _RANKS, _RANKS, 2 * _RANKS, 2 * _DRAW_SIZES, sum(_WORTH_STEPS), TARGETS, 2),
        *(7, 7, 11, 16, _SEAT * (1 + _OPPONENTS), _STYLE * _OPPONENTS),
    )
)
_SECOND_STEPS = STYLES_END
_SECOND_OUTS, _HALVES_WORTH, _SPLIT_END = accumulate((_SECOND_STEPS + STEPS, TARGETS, 6))

# In big-bet games, an amount is encoded as one ramp from 0 to 1 between each pair of edges. The pot
# is in big blinds. The chips behind, a seat's stack and its bet sizes are in pots, and the price is
# the pot odds of a call.
_POT_EDGES = np.log([1.5, 2.5, 5, 9, 18, 45, 150, 2000])
_BEHIND_EDGES = np.log([0.05, 0.25, 0.5, 1, 2, 4, 8, 16, 40, 120, 700])
_STACK_EDGES = np.log([0.3, 2, 10, 100])
_SIZE_EDGES = np.log([0.05, 0.5, 1, 3, 12, 400])
_PRICE_EDGES = np.array([0.0, 0.1, 0.2, 0.25, 0.3, 0.35, 0.42, 0.5])
# A seat's sizes are given for this many rounds, latest first.
_SIZED_ROUNDS, _SIZE_STEPS = 3, len(_SIZE_EDGES) - 1
_ITS_STACK, _ITS_PART, _SIZED_SEAT = accumulate(
    (_SIZED_ROUNDS * _SIZE_STEPS, len(_STACK_EDGES) - 1, 1)
)
_BEHIND, _PRICE, _RULES, _SIZED_SEATS, _SIZED_END = accumulate(
    (
        *(len(edges) - 1 for edges in (_POT_EDGES, _BEHIND_EDGES, _PRICE_EDGES)),
        *(5, _SIZED_SEAT * (1 + _OPPONENTS)),
    )
)


def input_count(cards: CardTables) -> int:
    return int(_chips_end(cards) + cards.has_prizes * (OF_THE_TABLE + AT_A_SEAT * _OPPONENTS))


@kernel
def _chips_end(cards: CardTables) -> int:
    """Returns where the inputs about prizes begin.

    It is a multiple of 16, at which matrix products are quickest.
    """
    return -(-(_sizes_end(cards) + BOARD_INPUTS * cards.has_board) // 16) * 16


@kernel
def _sizes_end(cards: CardTables) -> int:
    return _cards_end(cards) + _SIZED_END * cards.has_sizes


@kernel
def _cards_end(cards: CardTables) -> int:
    if cards.has_board:
        return _SECOND_OUTS
    return _SPLIT_END if cards.qualifying[1] else STYLES_END


@kernel
def _hand_plays_both_halves(cards: CardTables) -> bool:
    return bool(cards.qualifying[1] and not cards.has_board)


@kernel
def to_call(table: Table) -> int:
    return 0 if table.phase == DRAWING else owed(table)


@kernel
def _pots_behind(table: Table) -> float:
    call = to_call(table)
    return max(effective_chips(table) - call, 0) / (pot_to_win(table) + call)


@kernel
def value_scale(table: Table) -> float:
    """Returns how many of the table's `unit` a network's output of 1 stands for."""
    if not table.pot_share:
        return 1 + table.pot / table.unit / 2
    # With deep stacks and rounds to come, much more than the pot is at stake.
    to_come = (1 + min(_pots_behind(table), 20.0)) ** (0.1 * (table.last_round - table.street))
    return float((1 + (pot_to_win(table) + to_call(table)) / table.unit / 2) * to_come)


@kernel
def _unit(table: Table) -> float:
    """Returns the chips that stand in for a big bet.

    This lets big-bet networks start their training from limit networks.
    """
    if table.pot_share:
        return max(2.0 * table.unit, pot_to_win(table) / 4)
    return float(table.unit)


@kernel
def pot_to_win(table: Table) -> int:
    """Returns the pot, less any bets that the player to act has too few chips to match."""
    pot, most = table.dead_money, table.paid[table.turn] + table.stack[table.turn]
    for seat in range(table.seats):
        pot += min(table.paid[seat], most)
    return int(pot)


@kernel
def _ramp(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@kernel
def _put_place(steps: NDArray[np.int32], place: int, row: Row, at: int) -> None:
    for step in range(STEPS):
        row[at + step] = _ramp((steps[step + 1] - place) / (steps[step + 1] - steps[step]))


@kernel
def _put_outs(cards: CardTables, hold: int, dead: int, row: Row) -> None:
    """Writes the exact chance of reaching each target with one card, given the dead cards."""
    shape, each = shape_of(hold), 3 / (52 - count_bits(hold | dead))
    is_split = _hand_plays_both_halves(cards)
    for target in range(TARGETS):
        row[_OUTS + target] = each * cards.outs[shape, 0, target]
        if is_split:
            row[_SECOND_OUTS + target] = each * cards.outs[shape, 1, target]
    while dead:
        made = shape_of(hold | dead & -dead)
        dead &= dead - 1
        for target in range(TARGETS):
            row[_OUTS + target] -= each * (cards.place[made] <= cards.targets[0, target])
            if is_split:
                reaches = cards.second_place[made] <= cards.targets[1, target]
                row[_SECOND_OUTS + target] -= each * reaches


@kernel
def _blocked(cards: CardTables, hold: int, dead: int, round_: int) -> float:
    """Returns how much the dead cards would have helped a draw of two or more."""
    worth, total = float(cards.worth[shape_of(hold), round_, PLAIN]), 0.0
    while dead:
        total += max(cards.worth[shape_of(hold | dead & -dead), round_, PLAIN] - worth, 0.0)
        dead &= dead - 1
    return 5 * total / PARTS


@large_kernel
def _put_holds(cards: CardTables, table: Table, holds: NDArray[np.int64], row: Row) -> None:
    """Writes the inputs that describe each hold.

    After the last draw only the one-card draw is written, since it shows which cards of a badugi
    play.
    """
    seat, round_, on_the_end = table.turn, next_draw(table), not draws_to_come(table)
    seen = holds[0] | (0 if table.reshuffles and table.discards_return else table.thrown[seat])
    seen, in_steps = seen | table.board, _WORTH_IN_STEPS
    for count in range(1, 0 if on_the_end and table.board else cards.hand_size + 1):
        hold = holds[count]
        worth = cards.worth[shape_of(hold), round_]
        row[_WORTH + 2 * count - 2] = 4 * worth[PLAIN] / PARTS - 1
        row[_WORTH + 2 * count - 1] = 4 * worth[STRONG] / PARTS - 0.5
        if count <= 2:
            put_ranks(hold, row, _KEPT + _RANKS * (count - 1))
        if count <= 3:
            steps, span = _WORTH_STEPS[count - 1], cards.worth_span[round_, count]
            along = (worth[PLAIN] - span[0]) / (span[1] - span[0]) * steps
            for step in range(steps):
                row[in_steps + step] = _ramp(along - step)
            in_steps += steps
            if _hand_plays_both_halves(cards):
                row[_HALVES_WORTH + 2 * count - 2] = 4 * worth[FIRST_HALF] / PARTS - 1
                row[_HALVES_WORTH + 2 * count - 1] = 4 * worth[SECOND_HALF] / PARTS - 1
        if on_the_end:
            break
        if count == 1:
            _put_outs(cards, hold, seen & ~hold, row)
        elif count <= 3:
            row[_BLOCKED + count - 2] = _blocked(cards, hold, seen & ~hold, round_)


@kernel
def _put_money(table: Table, row: Row, at: int) -> None:
    seat, big_bet, call = table.turn, _unit(table), to_call(table)
    pot, rival_chips = pot_to_win(table), 0
    for other in range(table.seats):
        if other != seat and table.live >> other & 1:
            rival_chips = max(rival_chips, table.stack[other] + table.in_round[other])
    behind = max(min(table.stack[seat] - call, rival_chips - table.high_bet), 0) / big_bet
    row[at], row[at + 1] = pot / big_bet / 6, np.log(pot / big_bet + 0.01)
    row[at + 2], row[at + 3] = call / big_bet, 6 * call / (pot + call)
    row[at + 4], row[at + 5] = call > 0, (table.pot - pot) / table.pot * 3
    for step, depth in enumerate((0.25, 1.0, 2.0, 4.0, 9.0)):
        row[at + 6 + step] = _ramp(1 - behind / depth)
    raked = min(table.rake_rate * table.pot, table.rake_cap)
    row[at + 11] = 15 * raked / table.pot
    row[at + 12] = 15 * table.rake_rate * _ramp((table.rake_cap - raked) / big_bet * 8)
    waiting = count_bits(table.waiting) - 1 if table.phase != DRAWING else 0
    row[at + 13], row[at + 14] = table.phase != DRAWING and waiting == 0, waiting / 2


@large_kernel
def _put_table(cards: CardTables, table: Table, row: Row) -> None:
    drawing = table.phase == DRAWING
    row[_STAGE + 2 * table.street + drawing] = 1
    if not drawing:
        row[_BETS + min(table.bets, MAX_BETS)] = 1
        row[_BETS + 5] = allowed(table, RAISE) != RAISE
    row[_BETS + 6] = table.bet_cap > MAX_BETS
    live = count_bits(table.live)
    for more in range(3):
        row[_PLAYERS + more] = live > 2 + more
    row[_PLAYERS + 3] = max(live - 5, 0)
    for more in range(6):
        row[_PLAYERS + 4 + more] = table.seats > 2 + more
    dealt = table.seats * cards.hand_size + count_bits(table.board)
    for seat in range(table.seats):
        for round_ in range(min(table.street + 1, MAX_DRAWS)):
            dealt += max(cards_drawn(table, seat, round_), 0)
    row[_PLAYERS + 10] = min(dealt, 60) / 26 - 1
    row[_MONEY + 15] = dealt > 52
    _put_money(table, row, _MONEY)


@kernel
def _put_seat(table: Table, seat: int, unit: float, row: Row, at: int) -> None:
    for round_ in range(table.street + 1):
        bits = table.actions[seat] >> ACTION_BITS * round_ & (1 << ACTION_BITS) - 1
        while bits:
            row[at + ACTION_BITS * (table.street - round_) + lowest_bit(bits)] += 1
            bits &= bits - 1
    latest = table.street - (table.phase != DRAWING)
    for round_ in range(latest + 1):
        count = min(cards_drawn(table, seat, round_), _DRAW_SIZES - 1)
        if count >= 0:
            row[at + _ITS_DRAWS + _DRAW_SIZES * (latest - round_) + count] += 1
    row[at + _ITS_POSITION + (table.history[seat] & 7)] += 1
    row[at + _ITS_TURN] += seat > table.turn
    row[at + _ITS_TURN + 1] += table.phase != DRAWING and table.waiting >> seat & 1
    stack = table.stack[seat] / unit
    row[at + _ITS_MONEY] += stack == 0
    row[at + _ITS_MONEY + 1] += _ramp(1 - stack / 2)
    row[at + _ITS_MONEY + 2] += _ramp(1 - stack / 7)
    row[at + _ITS_MONEY + 3] += min(table.in_round[seat] / unit, 6) / 2


@kernel
def _put_steps(value: float, edges: NDArray[np.float64], row: Row, at: int) -> None:
    for step in range(len(edges) - 1):
        row[at + step] += _ramp((value - edges[step]) / (edges[step + 1] - edges[step]))


@large_kernel
def _put_sized_table(table: Table, row: Row, at: int) -> None:
    call, pot = to_call(table), pot_to_win(table)
    _put_steps(np.log(pot / table.unit), _POT_EDGES, row, at)
    _put_steps(np.log(_pots_behind(table) + 1e-3), _BEHIND_EDGES, row, at + _BEHIND)
    _put_steps(call / (pot + call), _PRICE_EDGES, row, at + _PRICE)
    row[at + _RULES], row[at + _RULES + 1] = table.pot_share <= 1, table.pot_share < 1
    scale = value_scale(table) * table.unit
    row[at + _RULES + 2], row[at + _RULES + 3] = 2 * call / scale, pot / scale
    if table.street == 0 and table.phase != DRAWING:
        antes = table.pot
        for seat in range(table.seats):
            antes -= table.in_round[seat]
        row[at + _RULES + 4] = min(antes / table.unit, 4.0) / 1.5


@kernel
def _put_sized_seat(table: Table, seat: int, row: Row, at: int) -> None:
    for back in range(min(table.street + 1, _SIZED_ROUNDS)):
        size = table.sizes[seat, table.street - back]
        if size:
            _put_steps(np.log(size), _SIZE_EDGES, row, at + _SIZE_STEPS * back)
    _put_steps(np.log(table.stack[seat] / table.pot + 1e-3), _STACK_EDGES, row, at + _ITS_STACK)
    row[at + _ITS_PART] += 2 * table.paid[seat] / table.pot


@kernel
def _most_threatening(table: Table, seats: int) -> int:
    """Returns the seat that drew the fewest cards last. Ties go to whoever has bet the most."""
    first, most = 0, -1
    for seat in range(table.seats):
        if seats >> seat & 1:
            drew = 7
            for round_ in range(min(table.street + 1, MAX_DRAWS)):
                count = cards_drawn(table, seat, round_)
                drew = count if count >= 0 else drew
            threat = ((7 - drew) << 32 | table.actions[seat]) << 1 | (table.paid[seat] > 0)
            if threat >= most:
                first, most = seat, threat
    return first


@large_kernel
def observe_public(cards: CardTables, table: Table, row: Row) -> None:
    """Fills the row with the inputs that every player can see, and zeroes the rest."""
    for at in range(len(row)):
        row[at] = 0
    _put_table(cards, table, row)
    unit, sized = _unit(table), _cards_end(cards)
    if table.pot_share:
        _put_sized_table(table, row, sized)
    if table.board:
        put_board(table, row, _sizes_end(cards))
    left, prizes = table.live, _chips_end(cards)
    if cards.has_prizes:
        put_prizes(table, value_scale(table) * table.unit, row, prizes)
    for rank in range(count_bits(left)):
        seat, block = _most_threatening(table, left) if rank else table.turn, min(rank, _OPPONENTS)
        _put_seat(table, seat, unit, row, _SEATS + _SEAT * block)
        if table.pot_share:
            _put_sized_seat(table, seat, row, sized + _SIZED_SEATS + _SIZED_SEAT * block)
        if cards.has_prizes and rank:
            put_risks(table, seat, row, prizes + OF_THE_TABLE + AT_A_SEAT * (block - 1))
        left &= ~(1 << seat)


@large_kernel
def observe(
    cards: CardTables, table: Table, holds: NDArray[np.int64], prospects: Prospects, row: Row
) -> None:
    """Fills the row for the player to act, taking every opponent to play the baseline.

    `holds[n]` is the hold to describe for a draw of n cards.
    """
    observe_public(cards, table, row)
    seat, shape = table.turn, table.shapes[table.turn]
    _put_place(cards.steps[0], cards.place[shape], row, 0)
    if table.board or _hand_plays_both_halves(cards):
        _put_place(cards.steps[1], second_place_of(cards, table, seat), row, _SECOND_STEPS)
    if cards.has_board:
        put_fit(cards, table, holds, prospects, row, _sizes_end(cards))
    put_ranks(table.cards[seat], row, _HELD)
    put_ranks(table.thrown[seat], row, _THROWN)
    _put_holds(cards, table, holds, row)


@kernel
def add_styles(table: Table, styles: Styles, row: Row) -> bool:
    """Adds the live opponents' styles to an observed row. Returns whether any of them is weak."""
    left, any_is_weak = table.live & ~(1 << table.turn), False
    for rank in range(count_bits(left)):
        other, at = _most_threatening(table, left), STYLES + _STYLE * min(rank, _OPPONENTS - 1)
        left &= ~(1 << other)
        if is_weak(styles[other]):
            any_is_weak = True
            row[at + TENDENCIES] += _ramp(size_of(styles[other]) / 2)
            for tendency in range(TENDENCIES):
                row[at + tendency] += styles[other, tendency]
    return any_is_weak

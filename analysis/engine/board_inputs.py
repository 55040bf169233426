"""The inputs of a game with a board: what is on it, and how the hand fits it."""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables, next_draw, own_halfs_worth
from analysis.engine.prospects import ANY, NUTS, USUAL, Prospects, positions_of
from analysis.kernels.compiler import kernel, large_kernel
from analysis.kernels.omaha import CLUBS, FLOP, RANKS, rank_bits
from analysis.kernels.shapes import count_bits, lowest_bit
from analysis.kernels.table import OPTIONS, Table, draws_to_come

_TEXTURE, _A_HOLD, _STEPS = 6, 5, 8
(_LATEST, _NOW, _BEFORE, _PAIRS, _SUITS, _FIT, _HOLDS, _IN_STEPS, BOARD_INPUTS) = accumulate(
    (RANKS, RANKS, _TEXTURE, _TEXTURE, 6, 6, 6, _A_HOLD * OPTIONS, 3 * _STEPS)
)


@kernel
def put_ranks(cards: int, row: NDArray[np.float32], at: int) -> None:
    while cards:
        row[at + (lowest_bit(cards) >> 2)] += 1
        cards &= cards - 1


@kernel
def _straights_with(cards: int, count: int) -> int:
    """Counts the straights, of ten, that have at least `count` of their ranks among the cards."""
    ranks, found = rank_bits(cards), 0
    ranks = ranks << 1 | ranks >> RANKS - 1
    for lowest in range(10):
        found += count_bits(ranks >> lowest & 31) >= count
    return found


@kernel
def _put_texture(board: int, row: NDArray[np.float32], at: int) -> None:
    for suit in range(4):
        count = count_bits(board & CLUBS << suit)
        row[at] += count == 2
        row[at + 1] += (count >= FLOP) + (count > FLOP) / 2
    repeats = count_bits(board) - count_bits(rank_bits(board))
    row[at + 2], row[at + 3] = repeats > 0, repeats > 1
    row[at + 4], row[at + 5] = np.sqrt(_straights_with(board, FLOP)), _straights_with(board, 2) / 4


@large_kernel
def put_board(table: Table, row: NDArray[np.float32], at: int) -> None:
    before = table.boards[max(table.street - 1, 0)]
    put_ranks(table.board, row, at)
    _put_texture(table.board, row, at + _NOW)
    if before:
        put_ranks(table.board & ~before, row, at + _LATEST)
        _put_texture(before, row, at + _BEFORE)


@kernel
def _put_start(hand: int, row: NDArray[np.float32], at: int) -> None:
    """Writes the inputs for a hand before the flop: its pairs, its suits and its connectedness."""
    for rank in range(RANKS):
        count = count_bits(hand >> 4 * rank & 15)
        if count > 1:
            row[at + _PAIRS] += 1
            row[at + _PAIRS + 1] += rank / 8
            row[at + _PAIRS + 2] += max(rank - 9, 0) / 2
            row[at + _PAIRS + 3] += count > 2
    row[at + _PAIRS + 4] = _straights_with(hand, 3) / 3
    row[at + _PAIRS + 5] = _straights_with(hand, 4) / 2
    for suit in range(4):
        suited = hand & CLUBS << suit
        if count_bits(suited) > 1:
            top = int(np.log2(suited)) >> 2
            row[at + _SUITS] += 1
            row[at + _SUITS + 1] += top / 8
            row[at + _SUITS + 2 + max(top - 9, 0)] += 1


@kernel
def _put_blockers(hand: int, thrown: int, board: int, row: NDArray[np.float32], at: int) -> None:
    row[at] = count_bits(rank_bits(hand) & rank_bits(board)) / 2
    row[at + 1] = count_bits(rank_bits(thrown) & rank_bits(board)) / 2
    for suit in range(4):
        count, cards = count_bits(board & CLUBS << suit), CLUBS << suit
        if count >= 2:
            highest = 1 << int(np.log2(cards & ~board))
            row[at + 2 + 2 * (count > 2)] += count_bits((hand | thrown) & cards) / 2
            row[at + 3 + 2 * (count > 2)] += (hand | thrown) & highest > 0


@kernel
def _put_in_steps(share: float, row: NDArray[np.float32], at: int) -> None:
    for step in range(_STEPS):
        row[at + step] = min(max(share * _STEPS - step, 0.0), 1.0)


@large_kernel
def put_fit(
    cards: CardTables, table: Table, holds: NDArray[np.int64], prospects: Prospects,
    row: NDArray[np.float32], at: int,
) -> None:  # fmt: skip
    """Writes how each hold fits the board, and the worth of the best hold in finer steps."""
    hand, round_ = table.cards[table.turn], next_draw(table)
    if not table.board:
        _put_start(hand, row, at)
        return
    _put_blockers(hand, table.thrown[table.turn], table.board, row, at + _FIT)
    count, best_own, best_omaha = OPTIONS if draws_to_come(table) else 1, 0.0, 0.0
    for drawn in range(count):
        found, place = prospects[positions_of(hand, holds[drawn])], at + _HOLDS + _A_HOLD * drawn
        own = own_halfs_worth(cards, hand, holds[drawn], round_)
        row[place], row[place + 1], row[place + 2] = 4 * found[USUAL] - 1, 4 * found[NUTS], own
        row[place + 3] = 4 * found[ANY] - 2
        if own + found[USUAL] > best_own + best_omaha:
            best_own, best_omaha = own, found[USUAL]
    for drawn in range(count):
        omaha = prospects[positions_of(hand, holds[drawn]), USUAL]
        short = best_own + best_omaha - omaha - own_halfs_worth(cards, hand, holds[drawn], round_)
        row[at + _HOLDS + _A_HOLD * drawn + 4] = 8 * min(short, 0.4)
    _put_in_steps(best_own, row, at + _IN_STEPS)
    _put_in_steps(best_omaha, row, at + _IN_STEPS + _STEPS)
    _put_in_steps((best_own + best_omaha) / 2, row, at + _IN_STEPS + 2 * _STEPS)

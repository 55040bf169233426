"""The options at the compiled table, by the names and letters of a line."""

from typing import NamedTuple

from analysis.kernels.table import (
    CALL,
    FOLD,
    RAISE,
    Table,
    allowed,
    owed,
)
from analysis.poker.hand import Move
from analysis.poker.lines import LETTERS, name_size

_OPTIONS = {"f": FOLD, "x": CALL, "c": CALL, "b": RAISE, "r": RAISE}


def betting_moves(table: Table) -> dict[int, Move]:
    """What each betting option is called here, whether or not it is allowed."""
    return {
        FOLD: Move.FOLD,
        CALL: Move.CALL if owed(table) else Move.CHECK,
        RAISE: Move.RAISE if table.high_bet else Move.BET,
    }


def name_bet(table: Table, option: int, chips: int) -> str:
    """A size that the player chooses is in big blinds."""
    move, seat = betting_moves(table)[option], table.turn
    if option != RAISE or not table.pot_share:
        return str(move)
    total = (table.in_round[seat] + chips) / table.small_bet
    return name_size(move, total, all_in=chips == table.stack[seat])


def legal_bets(table: Table) -> dict[str, Move]:
    """Those that the player to act may make, by letter."""
    moves = betting_moves(table)
    return {LETTERS[move]: move for o, move in moves.items() if allowed(table, o) == o}


def option_of(letter: str) -> int:
    return int(letter) if letter.isdigit() else _OPTIONS[letter]


class Replies(NamedTuple):
    """What one opponent does, as shares of their whole range."""

    # To a bet or raise.
    folds: float
    # The same on the last round, by whether their hand is worse or better. A raise is a call too.
    worse_calls: float | None = None
    better_calls: float | None = None
    better_folds: float | None = None
    # To a check, if the round goes on.
    bets: float | None = None

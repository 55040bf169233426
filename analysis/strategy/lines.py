"""The options at the compiled table, and their names."""

from analysis.kernels.sizes import ALL_IN, LARGE_BET, standard_chips
from analysis.kernels.table import (
    CALL,
    FOLD,
    RAISE,
    Choice,
    Table,
    allowed,
    owed,
)
from analysis.poker.hand import Move
from analysis.poker.lines import name_size


def betting_moves(table: Table) -> dict[int, Move]:
    """What each betting option is called here, whether or not it is allowed."""
    return {
        FOLD: Move.FOLD,
        CALL: Move.CALL if owed(table) else Move.CHECK,
        RAISE: Move.RAISE if table.high_bet else Move.BET,
    }


def name_bet(table: Table, option: int, chips: int) -> str:
    """Names a betting option, with its total in big blinds if the player chooses the size."""
    move, seat = betting_moves(table)[option], table.turn
    if option != RAISE or not table.pot_share:
        return str(move)
    total = (table.in_round[seat] + chips) / table.small_bet
    return name_size(move, total, all_in=chips == table.stack[seat])


def standard_bets(table: Table) -> dict[int, Choice]:
    """Returns the legal bets by option, with each standard size of bet or raise."""
    options = [option for option in (FOLD, CALL, RAISE) if allowed(table, option) == option]
    if table.pot_share:
        options += [larger for larger in (LARGE_BET, ALL_IN) if standard_chips(table, larger)]
    return {o: Choice(min(o, RAISE), int(standard_chips(table, o))) for o in options}

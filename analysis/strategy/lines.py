"""Read a line: a hand's public actions in order of play, such as `r c / 2 1 / x b`."""

import re
import unicodedata
from collections.abc import Iterator

from analysis.errors import StandpatError
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    OVER,
    RAISE,
    Table,
    allowed,
    announce_draw,
    bet,
    chips_for,
    owed,
)
from analysis.poker.hand import Move

LONGEST_LINE = 500

_LETTERS = {"f": Move.FOLD, "x": Move.CHECK, "c": Move.CALL, "b": Move.BET, "r": Move.RAISE}
_LETTER_OF = {move: letter for letter, move in _LETTERS.items()}
# A bet with a size, a slash, or any one character but a separator.
_ACTION = re.compile(r"[br]\d[\d.]*|[^\s,]")


def betting_moves(table: Table) -> dict[int, Move]:
    """What each betting option is called here, whether or not it is allowed."""
    return {
        FOLD: Move.FOLD,
        CALL: Move.CALL if owed(table) else Move.CHECK,
        RAISE: Move.RAISE if table.high_bet else Move.BET,
    }


def _option(table: Table, hand_size: int, action: str) -> int:
    """Raises ValueError with the reason."""
    if table.phase == OVER:
        raise ValueError("The hand is over by then. End the line before it")
    if table.phase == DRAWING:
        if action not in map(str, range(hand_size + 1)):
            raise ValueError(f"It is a draw. Give the number of cards drawn, from 0 to {hand_size}")
        return int(action)
    legal = {move: o for o, move in betting_moves(table).items() if allowed(table, o) == o}
    if _LETTERS.get(action) in legal:
        return legal[_LETTERS[action]]
    if action[1:]:
        raise ValueError(f"A bet in a limit game has no size. Write {action[0]} alone")
    choices = " or ".join(f"{_LETTER_OF[move]} to {move}" for move in legal)
    raise ValueError(f"The player to act can only use {choices}")


def play_line(line: str, table: Table, hand_size: int) -> Iterator[int]:
    """Each option, while the table still waits for it. Slashes may be left out."""
    if len(line) > LONGEST_LINE:
        raise StandpatError(f"A line has at most {LONGEST_LINE} characters. Give one hand only.")
    text = " ".join(unicodedata.normalize("NFKC", line).lower().split())
    number, at_a_break = 0, False
    for found in _ACTION.finditer(text):
        action, stage = found.group(), (table.street, table.phase)
        if action == "/" and at_a_break:
            continue
        try:
            if action == "/":
                what = "draw" if table.phase == DRAWING else "round"
                raise ValueError(f"The {what} is not over: a player has still to act")
            option = _option(table, hand_size, action)
        except ValueError as fault:
            which = "The slash" if action == "/" else f"Action {number + 1}, {action},"
            pointer = f"  {text}\n  {' ' * found.start()}{'^' * len(action)}"
            raise StandpatError(f"{which} is not possible. {fault}.\n{pointer}") from None
        yield option
        if table.phase == DRAWING:
            announce_draw(table, option)
        else:
            bet(table, option, chips_for(table, option))
        number, at_a_break = number + 1, stage != (table.street, table.phase)

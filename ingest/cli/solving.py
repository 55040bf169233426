"""The command that shows the strategy at any point of a hand."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.poker.games import GAMES, Betting, find_game
from analysis.report import tables
from ingest.cli.command import Run, command
from ingest.cli.options import argument, as_wrong_usage, option
from ingest.cli.terminal import explain, print_table, progress_bar, say

if TYPE_CHECKING:
    from analysis.report.line_strategy import LineStrategy

app = typer.Typer()

_MOST_BIG_BLINDS = 100_000
_LINE = (
    "The actions so far, in quotes: f fold, x check, c call, b bet, r raise, a number for the "
    "cards drawn, and / between rounds and draws."
)


@command(app, 'solve 27td "r c / 2 1 / x b" --players 2 --cards 2347K', without=["db"])
def solve(
    run: Run,
    game: Annotated[str, argument("GAME", "A priced game from: standpat games")],
    line: Annotated[str, argument("LINE", _LINE)] = "",
    players: Annotated[int, option("N", "Dealt in.")] = 6,
    cards: Annotated[str, option("HAND", "Also value this hand of the player to act.")] = "",
    dead: Annotated[str, option("CARDS", "Other cards seen, such as that player's discards.")] = "",
    betting: Annotated[str, option("KIND", "Only limit is solved.")] = "limit",
    stack: Annotated[float, option("N", "Everyone's, in big blinds.")] = 100,
) -> None:
    """Show how to play a spot, by kind of hand or with one hand."""
    if not 1 <= stack <= _MOST_BIG_BLINDS:
        raise typer.BadParameter(f"--stack is in big blinds, from 1 to {_MOST_BIG_BLINDS:,}.")
    if (kind := betting.lower().replace("-", " ")) not in [*Betting]:
        raise typer.BadParameter("--betting is limit, pot-limit or no-limit.")
    from analysis.report.line_strategy import strategy_at

    with as_wrong_usage(), ExitStack() as bars:
        found = strategy_at(
            find_game(game), line, players=players, cards=cards, dead=dead, betting=Betting(kind),
            stack=stack, progress=_bar_if_long(bars),
        )  # fmt: skip
    run.answer(found, lambda: _print_strategy(found))


def _bar_if_long(bars: ExitStack) -> Callable[[int, int], None]:
    """A quick solve reports only once, when it is done."""
    shown: list[Callable[[int, int], None]] = []

    def progress(done: int, total: int) -> None:
        if not shown and done < total:
            shown.append(bars.enter_context(progress_bar("Solving")))
        for update in shown:
            update(done, total)

    return progress


def _print_strategy(found: "LineStrategy") -> None:
    name = GAMES[found.game].name
    say(f"{name}: {found.seat} to act, {found.pot:g} big bets in the pot", style="bold")
    if found.hand:
        say(f"With {found.hand.cards}")
        print_table(tables.hand_strategy(found.hand))
    else:
        print_table(tables.range_strategy(found), bold=[len(found.groups)])
    say()
    notes = [*found.notes]
    if found.hand:
        notes.append(
            "A value counts from here on, so a fold is worth 0. Its error is of the gap to the "
            "most usual option. Shares are of hands like this one; values use the very cards."
        )
    if found.exploitability is not None:
        notes.append(
            f"Solved without rake. Against classes of hand, a perfect reply gains "
            f"{found.exploitability:.2f} big bets in 100 such pots."
        )
    for note in notes:
        explain(note, style="dim")

"""The commands that show the strategy: at any point of a hand, and as tables to hand out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.poker.games import find_game
from analysis.poker.lines import betting_of_a_line
from analysis.poker.typed_table import LARGEST_STACK, players_listed
from analysis.report.tables import Cell, Sheet
from analysis.study.handouts import HANDOUTS, find_handout, handouts_of
from analysis.study.spots import LineSpot, check_priced
from ingest.cli.command import Run, command
from ingest.cli.options import argument, as_wrong_usage, flag, option
from ingest.cli.terminal import explain, print_table, progress_bar, say
from ingest.files.finding import path_of
from ingest.files.writing import write_own_page

if TYPE_CHECKING:
    from analysis.study.line_strategy import LineStrategy

app = typer.Typer()

_LINE = (
    "The actions so far, in quotes: f fold, x check, c call, b bet, r raise, a number for the "
    "cards drawn, and / between rounds and draws. In pot-limit and no-limit, the total in "
    "big blinds follows a bet or raise, as in r3, and a is all-in."
)


def _stack(stack: float | None) -> float | None:
    if stack is not None and not 1 <= stack <= LARGEST_STACK:
        raise typer.BadParameter(f"--stack is in big blinds, from 1 to {LARGEST_STACK:,}.")
    return stack


Kind = Annotated[
    str | None, option("KIND", "limit, half-pot, pot-limit or no-limit. Default: the game's usual.")
]
Stack = Annotated[
    float | None,
    typer.Option(metavar="N", callback=_stack, help="Everyone's, in big blinds. Default: 100."),
]
Ante = Annotated[str, option("N", "Everyone's, in big blinds.")]
Board = Annotated[str, option("CARDS", "In Drawmaha, in the order that they came.")]
Straddle = Annotated[str, option("TEXT", 'In big blinds, such as 2, "2, 4" or "button 2".')]


Stacks = Annotated[
    str, option("TEXT", 'In big blinds: 12, or by seat, "button 7, big blind 12". Default: 100.')
]
Players = Annotated[
    int | None,
    option("N", "Dealt in. Default: 6 or, with --prizes, those whose stacks are listed."),
]
PrizesLeft = Annotated[
    str, option("LIST", "If these are a tournament's last players: its prizes, such as 65,35.")
]


def _table(
    game: str, line: str, players: int | None, stack: str, betting: str | None, **more: str
) -> LineSpot:
    chosen = find_game(game)
    kind = betting_of_a_line(chosen, betting or "", line, chosen.usual_betting)
    players = players_listed(stack, more["prizes"]) if players is None else players
    check_priced(spot := LineSpot(chosen, line, players, stack, kind, **more))
    return spot


@command(app, 'solve 27td "r c / 2 1 / x b" --players 2 --cards 2347K', without=["db"])
def solve(
    run: Run,
    game: Annotated[str, argument("GAME", "A priced game from: standpat games")],
    line: Annotated[str, argument("LINE", _LINE)] = "",
    players: Players = None,
    cards: Annotated[str, option("HAND", "Also value this hand of the player to act.")] = "",
    dead: Annotated[str, option("CARDS", "Other cards seen, such as that player's discards.")] = "",
    board: Board = "",
    betting: Kind = None,
    stack: Stacks = "",
    ante: Ante = "",
    prizes: PrizesLeft = "",
    straddle: Straddle = "",
    play: Annotated[
        str,
        option("TEXT", "With --cards: also value this size, such as r4.5, or these cards kept."),
    ] = "",
    networks: Annotated[
        bool, flag("--networks", "Ask the networks, even where the solver is quick.")
    ] = False,
) -> None:
    """Show how to play a spot, by kind of hand or with one hand."""
    from analysis.study.line_strategy import strategy_at

    with as_wrong_usage():
        spot = _table(
            game,
            line,
            players,
            stack,
            betting,
            ante=ante,
            straddle=straddle,
            prizes=prizes,
            board=board,
        )
        found = strategy_at(spot, cards, dead, played=play, solved=not networks)
    run.answer(found, lambda: _print_strategy(spot.name, found))


def _print_strategy(name: str, found: "LineStrategy") -> None:
    from analysis.study import strategy_tables

    say(f"{name}: {found.seat} to act, {found.pot:g} {found.unit} in the pot", style="bold")
    if found.hand:
        say(f"With {found.hand.cards}")
        if found.hand.halves:
            say(f"With no more betting: {found.hand.halves.in_words(find_game(found.game))}")
        print_table(strategy_tables.hand_strategy(found.hand, found.unit))
    else:
        print_table(strategy_tables.range_strategy(found), bold=[len(found.groups)])
    say()
    for note in (*found.exactness, *[strategy_tables.UNDER_A_HAND] * bool(found.hand)):
        explain(note, style="dim")


@command(app, "tables 27td blind-defence", without=["db"])
def tables(
    run: Run,
    game: Annotated[str, argument("GAME", "A priced game from: standpat games")],
    names: Annotated[
        list[str] | None, argument("TABLE", f"Any of {', '.join(HANDOUTS)}. Default: all.")
    ] = None,
    out: Annotated[Path | None, option("FILE", "Write them as a page to print, in HTML.")] = None,
    players: Players = None,
    betting: Kind = None,
    stack: Stacks = "",
    ante: Ante = "",
    prizes: PrizesLeft = "",
) -> None:
    """Show strategy tables to hand out, such as opens."""
    from analysis.study.sheets import fill_in

    with as_wrong_usage():
        table = _table(game, "", players, stack, betting, ante=ante, prizes=prizes)
        handouts = [find_handout(name, table.game) for name in names or handouts_of(table.game)]
    sheets = []
    for handout in handouts:
        with progress_bar(handout.title) as progress:
            sheets.append(fill_in(handout, table, progress))
    if out:
        from analysis.report.document import render_sheets

        out = path_of(out)
        write_own_page(out, render_sheets(sheets), "a page of tables")

    def show() -> None:
        for sheet in sheets:
            say(sheet.title, style="bold")
            explain(sheet.about)
            print_table(sheet.table)
            explain(sheet.legend, style="dim")
            say()

    run.answer([*map(_as_json, sheets)], f"Wrote {out}" if out else show)


def _as_json(sheet: Sheet) -> dict[str, object]:
    def in_words(cell: str | Cell) -> str:
        return cell if isinstance(cell, str) else "; ".join(filter(None, cell[:2]))

    return sheet._asdict() | {
        "table": {
            "columns": [f"{column.name} {column.unit}".strip() for column in sheet.table.columns],
            "rows": [[*map(in_words, row)] for row in sheet.table.rows],
        }
    }

"""The commands that need no histories: showdowns, odds, equity and opening charts."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from analysis.plurals import counted
from analysis.poker.games import GAMES, Betting, Game, find_betting, find_game
from analysis.poker.typed_table import read_ante
from analysis.report import tables, wording
from analysis.report.wording import percent
from ingest.cli.command import Run, command
from ingest.cli.options import argument, as_wrong_usage, option
from ingest.cli.solving import Ante, Board, Kind, Stack
from ingest.cli.terminal import explain, print_rows, print_table, say

if TYPE_CHECKING:
    from analysis.odds.openings import Row
    from analysis.report.calculations import Chart, DrawOdds, HandEquity
    from analysis.report.showdowns import Showdown

app = typer.Typer()

GameId = Annotated[str, argument("GAME", "An id from: standpat games")]
Dead = Annotated[str, option("CARDS", "Cards that cannot come.")]
Draws = Annotated[int | None, option("N", "Default: all that are left.")]
House = Annotated[list[str] | None, option("OPTION", "A house option. See: standpat games")]
_SHORT = dict(zip(Betting, ("FL", "HP", "PL", "NL"), strict=True))
_LEGEND = (
    "standpat rank settles a showdown in every game, and standpat equity deals it out. Priced "
    "means verdicts and leaks. FL is limit, and HP, PL and NL are half-pot, pot-limit and no-limit."
)


def _without_versus(hands: list[str]) -> list[str]:
    return [hand for hand in hands if hand.lower() not in ("v", "vs", "vs.", "versus")]


@command(app, "games", without=["db"])
def games(run: Run) -> None:
    """List the games, and what standpat can do in each."""
    listed = list_games()
    run.answer(listed, lambda: print_games(listed))


@command(app, "rank badeucey 2c3d4h7s9c 2d3h5h6d8s", without=["db"])
def rank(
    run: Run,
    game: GameId,
    hands: Annotated[list[str], argument("HAND", "From the left of the button.")],
    board: Board = "",
    pot: Annotated[int | None, typer.Option(min=1, help="Also pay out this many chips.")] = None,
    house: House = None,
) -> None:
    """Settle a showdown, and say why."""
    from analysis.report.showdowns import rank_hands

    with as_wrong_usage():
        settled = rank_hands(find_game(game, house or ()), _without_versus(hands), board, pot)
    run.answer(settled, lambda: print_showdown(settled))


@command(app, "odds 27td 2347 --target 8 --draws 2 --dead K", without=["db"])
def odds(
    run: Run,
    game: GameId,
    hold: Annotated[str, argument("HOLD", "The cards kept, or a whole hand to rank its holds.")],
    target: Annotated[str, option("RANK", "Such as 8 or 86: that or better.")],
    draws: Draws = None,
    dead: Dead = "",
) -> None:
    """Give the exact chance of making a hand, and list the outs."""
    from analysis.report.calculations import draw_odds

    with as_wrong_usage():
        found = draw_odds(find_game(game), hold, target, draws, dead)
    run.answer(found, lambda: print_odds(found))


@command(app, 'equity 27td 2347 "pat 9 or better" --draws 2', without=["db"])
def equity(
    run: Run,
    game: GameId,
    hands: Annotated[
        list[str],
        argument(
            "HAND",
            "Two to six. A whole hand stands pat, a shorter draws. In stud, the cards known.",
        ),
    ],
    draws: Draws = None,
    board: Board = "",
    dead: Dead = "",
    house: House = None,
    seed: Annotated[int, typer.Option(min=0, help="For the deals, if they are sampled.")] = 0,
) -> None:
    """Give the equity of hands or ranges, with cards to come."""
    from analysis.report.calculations import hand_equity

    with as_wrong_usage():
        chosen = find_game(game, house or ())
        found = hand_equity(chosen, _without_versus(hands), draws, dead, seed, board)
    run.answer(found, lambda: print_equity(found))


@command(app, "chart badugi --players 6", without=["db"])
def chart(
    run: Run,
    game: GameId,
    players: Annotated[int, typer.Option(min=2, metavar="N", help="Dealt in.")] = 6,
    betting: Kind = None,
    stack: Stack = None,
    ante: Ante = "",
) -> None:
    """Print the baseline's opening hands by seat."""
    from analysis.report.calculations import chart_of

    with as_wrong_usage():
        kind = find_betting(betting) if betting else None
        found = chart_of(find_game(game), players, kind, stack, read_ante(ante))
    run.answer(found, lambda: print_chart(found))


@dataclass(frozen=True, kw_only=True)
class ListedGame:
    id: str
    name: str
    cards: int
    draws: int
    pot: str
    house_options: list[str]
    imports: bool
    priced: bool
    priced_in: list[Betting]
    odds: bool
    equity: bool
    note: str


def _pot(game: Game) -> str:
    names = [side.name for side in game.sides]
    sides = names[0] if len(names) == 1 else "; ".join(f"half {name}" for name in names)
    rest = game.without_a_qualifier
    return f"{sides}; else {rest.name}" if rest else sides


def list_games() -> list[ListedGame]:
    from ingest.rooms.notation import GAMES_BY_NAME

    return [
        ListedGame(
            id=game.id,
            name=game.name,
            cards=game.cards,
            draws=game.draws,
            pot=_pot(game),
            house_options=list(game.house_options),
            imports=game in GAMES_BY_NAME.values(),
            priced=bool(game.priced_in),
            priced_in=[kind for kind in Betting if kind in game.priced_in],
            odds=bool(game.drawing_low),
            equity=True,
            note=game.note,
        )
        for game in GAMES.values()
    ]


def print_games(games: list[ListedGame]) -> None:
    print_rows(
        ["Id", "Game", "Import", "Priced", "Odds", "Equity", "The pot goes to"],
        [
            [
                g.id,
                g.name,
                "yes" * g.imports,
                " ".join(_SHORT[kind] for kind in g.priced_in),
                *("yes" * can for can in (g.odds, g.equity)),
                g.pot,
            ]
            for g in games
        ],
    )
    say()
    houses = (g for g in games if g.house_options)
    options = [f"{g.name}: --house {', --house '.join(g.house_options)}" for g in houses]
    _notes([_LEGEND, *options, *dict.fromkeys(game.note for game in games if game.note)])


def _notes(notes: list[str]) -> None:
    for note in notes:
        explain(note, style="dim")


def print_showdown(showdown: "Showdown") -> None:
    columns = {
        "": range(1, len(showdown.hands) + 1),
        "Hand": showdown.hands,
        "Share": [percent(share) for share in showdown.shares],
        **({"Chips": showdown.chips} if showdown.chips else {}),
        "Plays": showdown.descriptions,
    }
    winners = [at for at, share in enumerate(showdown.shares) if share]
    rows = list(zip(*columns.values(), strict=True))
    print_rows(list(columns), rows, right=range(2, len(columns) - 1), bold=winners)
    say()
    for reason in showdown.reasons:
        explain(reason)


def print_odds(odds: "DrawOdds") -> None:
    say(f"To make {odds.target} or better, from {odds.unseen} unseen cards", style="bold")
    holds = [hold for hold in odds.holds if hold.probability] or [odds]
    print_table(tables.holds(holds))
    say()
    if len(holds) < len(odds.holds):
        say(f"The other {counted(len(odds.holds) - len(holds), 'hold')} cannot get there.")
    if odds.outs:
        kind = "Outs" if odds.cards_drawn == 1 else "Cards that help"
        explain(f"{kind}{f' to {odds.hold}' if odds.holds and odds.hold else ''}: {odds.out_cards}")
    _notes([wording.EXACT_ODDS, *odds.notes])


def print_equity(found: "HandEquity") -> None:
    game = GAMES[found.game]
    board, draws = f", on {found.board}", f", with {counted(found.draws, 'draw')} to come"
    say(game.name + board * bool(found.board) + draws * bool(game.draws), style="bold")
    print_table(tables.equity(found))
    say()
    if found.exact:
        say(f"Exact, over {counted(found.deals, 'deal')}.")
    else:
        error = f"± {100 * found.error:.2f} points (95%)"
        say(f"Sampled: {error}, from {found.deals:,} deals with --seed {found.seed}.")
    _notes(found.notes)


def print_chart(chart: "Chart") -> None:
    def play(row: "Row") -> str:
        if row.first_seat is None or len(chart.seats) == 1:
            return str(row.play)
        if row.first_seat == chart.seats[0]:
            return f"{row.play} from any seat"
        return f"{row.play} from {row.first_seat}"

    *groups, everything = chart.groups
    table = f"{len(chart.seats) + 1} players"
    if chart.stack:
        table = f"{chart.betting}, {table}, {chart.stack:g} big blinds"
        table += f", ante {chart.ante:g}" * bool(chart.ante)
    say(f"{GAMES[chart.game].name}, {table}: when first in", style="bold")
    print_rows(
        ["Hands", "Which", "Dealt", "Play"],
        [
            ["" if at else group.name, row.hands, percent(row.dealt), play(row)]
            for group in groups
            for at, row in enumerate(group.rows)
        ],
        right=[2],
    )
    say()
    by_seat = zip(chart.seats, everything.raises, everything.limps, strict=True)
    totals = (
        f"{seat} {raises:.0%}{f', and calls {limps:.0%}' if limps else ''}"
        for seat, raises, limps in by_seat
    )
    say(f"Raises: {'; '.join(totals)}", style="bold")
    shoves = zip(chart.seats, chart.all_ins, strict=True)
    if told := [f"{seat} {share:.0%}" for seat, share in shoves if share >= 0.005]:
        say(f"Of those raises, all-in: {'; '.join(told)}")
    reading = (
        "The solve mixes some hands, and each is listed under its usual play."
        if len(chart.seats) == 1
        else "A hand that raises from a seat raises from every later one, and folds before it."
    )
    if chart.stack:
        reading = (
            "A hand that enters from a seat enters from every later one, and the small blind may "
            f"call with it. For each hand's size and mix: standpat tables {chart.game} opens."
        )
    note = (
        f"{reading} Hands are named by the top cards that you keep. This is standpat's baseline "
        f"in {chart.betting}, without rake{' or antes' * (not chart.ante)}: a sound strategy, and "
        "not a perfect one."
    )
    _notes([note])

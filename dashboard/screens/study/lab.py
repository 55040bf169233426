"""Pick cards, and see holds, outs, odds and equity."""

from contextlib import suppress
from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.poker.cards import parse_cards
from analysis.poker.games import GAMES, Game
from analysis.report import lab, tables, wording
from analysis.report.calculations import DrawOdds, HandEquity, HoldOdds, draw_odds, hand_equity
from analysis.report.lab import NOTHING
from analysis.report.markup import cards, with_cards
from analysis.study import spots
from analysis.study.line_strategy import equity_on_a_line
from dashboard.state import addresses
from dashboard.state.filters import table_size, typed
from dashboard.state.visit import workspace
from dashboard.widgets.game_choice import choose_betting, reset_betting
from dashboard.widgets.panels import page_link, panel, table
from dashboard.widgets.progress import progress_bar
from dashboard.widgets.text import literal, show_error

_HOLDS_SHOWN = 6
_A_PLAIN_RANGE = (
    "Nobody bets or folds, and a plain range weighs its hands alike. A line's ranges follow "
    "how the opponents played, and can be far from this."
)


@st.cache_data(max_entries=200, show_spinner="Counting")
def _odds(game: str, held: str, target: str, draws: int, dead: str) -> DrawOdds:
    with workspace().in_turn():
        return draw_odds(GAMES[game], held, target, draws, dead)


@st.cache_data(max_entries=200, show_spinner="Dealing")
def _equity(game: str, hands: list[str], draws: int, dead: str, board: str) -> HandEquity:
    with workspace().in_turn():
        return hand_equity(GAMES[game], hands, draws, dead, 0, board)


class LabHand(NamedTuple):
    game: Game
    held: str
    dead: str
    opponents: list[str]
    draws: int
    board: str

    def equity(self, keep: str) -> HandEquity:
        thrown = [card for card in self.held.split() if card not in keep.split()]
        dead = " ".join([self.dead, *thrown])
        return _equity(self.game.id, [keep, *self.opponents], self.draws, dead, self.board)


def _chosen_hold(spot: LabHand, holds: list[HoldOdds]) -> HoldOdds:
    """Returns the hold named in the URL, or else the one likeliest to reach the target.

    A made hand stands pat instead if that has at least as much equity.
    """
    asked = set(st.query_params.get("keep", "-").split()) - {NOTHING}
    if chosen := next((hold for hold in holds if set(hold.hold.split()) == asked), None):
        return chosen
    pat = next((hold for hold in holds[1:] if not hold.cards_drawn), None)
    if not pat or not spot.game.is_pat(parse_cards(spot.held)):
        return holds[0]
    try:
        return max(pat, holds[0], key=lambda hold: spot.equity(hold.hold).equity[0])
    except StandpatError:
        # The Equity section reports the error in the opponents' hands.
        return pat


def show_holds(spot: LabHand, target: str | None) -> str:
    """Shows the hand and the odds of its holds, and returns the cards to keep."""
    game, held, dead, _, draws, board = spot
    whole = len(held.split()) == game.cards
    made = (
        game.describe(parse_cards(held), parse_cards(board) if len(board.split()) > 2 else ())
        if whole
        else ""
    )
    panel(
        "line",
        "held",
        text=Markup('<span class="large">{}</span>&emsp;{}').format(cards(held), made),
    )
    if not target or not draws:
        return held
    try:
        odds = _odds(game.id, held, target, draws, f"{dead} {board}")
    except StandpatError as error:
        st.error(literal(str(error)))
        return held
    holds = odds.holds or [odds]
    chosen = _chosen_hold(spot, holds)
    shown = [
        h for at, h in enumerate(holds) if at < _HOLDS_SHOWN or h is chosen or not h.cards_drawn
    ]
    st.subheader(f"The chance of a {odds.target} or better".replace("a 8", "an 8"), anchor=False)
    button = Markup('<button data-pick="{}">{}</button>')
    columns, rows = tables.holds(shown)
    table(
        "holds",
        columns,
        [[button.format(hold, with_cards(str(hold))), *rest] for hold, *rest in rows],
        chosen=shown.index(chosen),
        opens=True,
        on_pick=lambda hold: st.query_params.update(keep=hold),
    )
    if chosen.cards_drawn:
        kind = "out" if chosen.cards_drawn == 1 else "helpful card"
        outs = f"{counted(chosen.outs, kind)} of {chosen.unseen} unseen {chosen.out_cards}"
        panel("line", "outs", text=with_cards(outs))
    hint = ["Click a hold for its outs and equity."] if whole else []
    st.caption(" ".join([wording.EXACT_ODDS, *hint, *odds.notes]))
    return chosen.hold


def ask_for_a_line(game: Game, board: str) -> spots.LineSpot | None:
    with st.container(horizontal=True):
        text = typed(
            "And against the ranges of a line",
            "ranges",
            "f f f r f c / 2 1 / x b",
            help="You are the player to act after it. The explorer and the replayer fill it in.",
            disabled=not game.priced_in,
        )
        size = table_size(game, "ranges_of", width=90)
        betting = choose_betting(game, "ranges_in")
        stacks = typed("Stacks", "ranges_stacks", "button 7", width=110)
        ante = typed("Ante", "ranges_ante", "0", width=70)
        straddle = typed("Straddle", "ranges_straddle", "none", width=80, help=spots.STRADDLES)
        prizes = typed("Prizes", "ranges_prizes", "none", width=90, help=spots.PRIZES)
    spot = spots.LineSpot(game, text, size, stacks, betting, ante, straddle, prizes, board)
    return spot if text and game.priced_in else None


def show_the_lines_equity(spot: LabHand, line: spots.LineSpot, keep: str) -> None:
    try:
        walked = line.walk()
        with progress_bar("Working out the ranges"):
            hold = keep if spot.draws else None
            equity = equity_on_a_line(line, spot.held, spot.dead, hold)
    except StandpatError as error:
        show_error(error)
        return
    rivals = ", ".join(player.lower() for player in walked.dealer.live if player != walked.to_act)
    left = counted(spot.game.deal.draws_left(walked.dealer.street), "draw")
    st.metric(f"Against the line's ranges: {rivals}", f"{equity:.0%}")
    st.caption(
        f"Their hands are weighed by how the baseline plays this line, which has {left} to come. "
        "Nobody bets or folds again. It is good to a few points."
    )
    opened = spots.Opened(line, spot.held, spot.dead)
    page_link("Explore this line →", addresses.of("explorer", **opened.address()))


def show_equity(spot: LabHand, line: spots.LineSpot | None, keep: str) -> None:
    st.subheader("Equity", anchor=False)
    if line:
        show_the_lines_equity(spot, line, keep)
    if not all(spot.opponents):
        st.caption("Type an opponent's hand to see your share of the pot.")
        return
    try:
        found = spot.equity(keep)
    except StandpatError as error:
        st.error(literal(str(error)))
        return
    columns, ((yours, *figures), *others) = tables.equity(found)
    rows = [[f"You: {yours}", *figures], *others]
    table("equity", columns, [[with_cards(str(hand)), *rest] for hand, *rest in rows])
    how = (
        "Exact."
        if found.exact
        else f"From {found.deals:,} deals, to within {100 * found.error:.1f} points."
    )
    st.caption(" ".join([how, _A_PLAIN_RANGE, *found.notes]))


BY_NAME = {game.name: game for game in GAMES.values()}
PLACES = {"Your hand": "cards", "The board": "board", "Dead cards": "dead"}


def forget_the_hold() -> None:
    st.query_params.pop("keep", None)


def change_game() -> None:
    reset_betting(BY_NAME[st.session_state["variant"]], "ranges_in")
    _, usual = lab.targets(BY_NAME[st.session_state["variant"]])
    st.session_state["aim"] = usual and lab.or_better(usual)
    forget_the_hold()


def pick(card: str) -> None:
    state = st.session_state
    here = PLACES[state["picking"]]
    # Cards that cannot be parsed are ignored here, since the page already shows that error.
    with suppress(StandpatError):
        others = [place for place in PLACES.values() if place != here and place in state]
        typed_so_far = [state[place] for place in (here, *others)]
        state.update(zip((here, *others), lab.clicked(card, *typed_so_far), strict=True))
    if here == "cards":
        forget_the_hold()


st.header("Odds lab", anchor=False)
grid = st.grid(2, min_column_width=430, gap="large")
with grid.cell():
    with st.container(horizontal=True):
        game = BY_NAME[
            st.selectbox(
                "Game",
                [*BY_NAME],
                key="variant",
                on_change=change_game,
                bind="query-params",
                width=180,
            )
        ]
        counts = [str(draws) for draws in range(game.draws, -1, -1)]
        draws = int(
            st.selectbox(
                "Draws to come",
                counts,
                key="draws",
                bind="query-params",
                width=110,
                disabled=not game.draws,
            )
        )
        targets, usual = lab.targets(game)
        aims = {lab.or_better(top): top for top in targets}
        aim = st.selectbox(
            "Aiming for",
            [*aims],
            targets.index(usual) if usual else None,
            key="aim",
            bind="query-params",
            disabled=not targets,
            width=140,
        )
    with st.container(horizontal=True):
        in_hand = typed(
            "Your hand",
            "cards",
            "As 2h 3d Kd, or A23",
            help="A whole hand, the cards kept, or in stud those so far. Suits may be left out.",
            on_change=forget_the_hold,
        )
        common = (
            typed("The board", "board", "Kd 7c 2c", help=spots.BOARD) if game.deal.board else ""
        )
        dead = typed(
            "Dead cards", "dead", "Folded open cards" if game.deal.stud else "Such as your discards"
        )
    places = [name for name, place in PLACES.items() if place != "board" or game.deal.board]
    st.segmented_control(
        "Click cards for", places, default="Your hand", required=True, key="picking"
    )
    deck = st.container()
    against = typed(
        "Against",
        "against",
        lab.stock_range(game, 0) or "Ks Kh 4d",
        help='A hand, a hold, or a range such as "pat 9 or better", "one card to a seven" or, in '
        'badugi, "any three-card 6". In stud, their open cards. '
        "Separate several opponents with a semicolon.",
    )
    held = gone = board = ""
    try:
        held, gone, board = lab.spelled_out(game, in_hand, dead, common)
    except StandpatError as error:
        st.error(literal(str(error)))
    line = None if game.deal.stud else ask_for_a_line(game, board)
    with deck:
        panel("deck", on_pick=pick, taken=f"{held} {gone} {board}".split())

with grid.cell():
    if held:
        opponents = [text.strip() for text in against.split(";") if text.strip()]
        # The draw is over once the turn has come.
        draws = min(draws, lab.draws_left(game, board))
        spot = LabHand(game, held, gone, opponents or [lab.stock_range(game, 0)], draws, board)
        show_equity(spot, line, show_holds(spot, aims.get(aim or "")))
    elif not in_hand:
        st.info(
            "Click your cards, or type them. You will see every hold with its outs and odds, "
            "and your equity."
        )

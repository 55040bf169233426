"""What the odds lab finds."""

from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.poker.cards import parse_cards
from analysis.poker.games import GAMES, Game
from analysis.report.calculations import DrawOdds, HandEquity, HoldOdds, draw_odds, hand_equity
from analysis.report.lab import NOTHING
from analysis.report.markup import cards, with_cards
from dashboard.panels import number, panel, table
from dashboard.text import literal

_HOLDS_SHOWN = 6
_A_PLAIN_RANGE = (
    "Nobody bets or folds, and a range weighs its hands alike. The replayer's equity also "
    "reads how the opponents played, and can be far from this."
)


@st.cache_data(max_entries=200, show_spinner="Counting")
def _odds(game: str, held: str, target: str, draws: int, dead: str) -> DrawOdds:
    return draw_odds(GAMES[game], held, target, draws, dead)


@st.cache_data(max_entries=200, show_spinner="Dealing")
def _equity(game: str, hands: list[str], draws: int, dead: str) -> HandEquity:
    return hand_equity(GAMES[game], hands, draws, dead, seed=0)


class Spot(NamedTuple):
    game: Game
    held: str
    dead: str
    opponents: list[str]
    draws: int

    def equity(self, keep: str) -> HandEquity:
        thrown = [card for card in self.held.split() if card not in keep.split()]
        dead = " ".join([self.dead, *thrown])
        return _equity(self.game.id, [keep, *self.opponents], self.draws, dead)


def _chosen_hold(spot: Spot, holds: list[HoldOdds]) -> HoldOdds:
    """The address's. Else the likeliest to reach the target, unless a made hand wins more pat."""
    asked = set(st.query_params.get("keep", "-").split()) - {NOTHING}
    if chosen := next((hold for hold in holds if set(hold.hold.split()) == asked), None):
        return chosen
    pat = next((hold for hold in holds[1:] if not hold.cards_drawn), None)
    if not pat or not spot.game.is_pat(parse_cards(spot.held)):
        return holds[0]
    try:
        return max(pat, holds[0], key=lambda hold: spot.equity(hold.hold).equity[0])
    except StandpatError:
        # The equity's own section says what is wrong with the opponents.
        return pat


def show_holds(spot: Spot, target: str | None) -> str:
    """Returns the cards to keep."""
    game, held, dead, _, draws = spot
    whole = len(held.split()) == game.cards
    made = game.describe(parse_cards(held)) if whole else ""
    panel(
        "line",
        "held",
        text=Markup('<span class="large">{}</span>&emsp;{}').format(cards(held), made),
    )
    if not target or not draws:
        return held
    try:
        odds = _odds(game.id, held, target, draws, dead)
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
    table(
        "holds",
        ["Keep", number("Draw"), *(number(f"In {counted(n + 1, 'draw')}") for n in range(draws))],
        [
            [
                button.format(hold.hold or NOTHING, cards(hold.hold) if hold.hold else NOTHING),
                hold.cards_drawn or "pat",
                *(f"{chance:.1%}" for chance in hold.by_draws),
            ]
            for hold in shown
        ],
        chosen=shown.index(chosen),
        opens=True,
        on_pick=lambda hold: st.query_params.update(keep=hold),
    )
    if chosen.cards_drawn:
        kind = "out" if chosen.cards_drawn == 1 else "helpful card"
        outs = f"{counted(chosen.outs, kind)} of {chosen.unseen} unseen {chosen.out_cards}"
        panel("line", "outs", text=with_cards(outs))
    st.caption(
        " ".join(
            [
                "Exact. Misses stay dead, and helpful cards are kept.",
                *["Click a hold for its outs and equity."] * whole,
                *odds.notes,
            ]
        )
    )
    return chosen.hold


def show_equity(spot: Spot, keep: str) -> None:
    st.subheader("Equity", anchor=False)
    if not all(spot.opponents):
        st.caption("Type an opponent's hand to see your share of the pot.")
        return
    try:
        found = spot.equity(keep)
    except StandpatError as error:
        st.error(literal(str(error)))
        return
    table(
        "equity",
        ["Hand", number("Draw"), number("Share of the pot")],
        [
            [with_cards(("You: " if at == 0 else "") + hand), drawn or "pat", f"{share:.1%}"]
            for at, (hand, drawn, share) in enumerate(
                zip(found.hands, found.cards_drawn, found.equity, strict=True)
            )
        ],
    )
    how = (
        "Exact."
        if found.exact
        else f"From {found.deals:,} deals, to within {100 * found.error:.1f} points."
    )
    st.caption(" ".join([how, _A_PLAIN_RANGE, *found.notes]))

"""Pick cards, and see holds, outs, odds and equity."""

from contextlib import suppress
from typing import Any

import streamlit as st

from analysis.errors import StandpatError
from analysis.poker.games import GAMES
from analysis.report import lab
from dashboard.lab_results import Spot, show_equity, show_holds
from dashboard.panels import panel
from dashboard.text import literal

BY_NAME = {game.name: game for game in GAMES.values() if game.only_draws}
PLACES = {"Your hand": ("cards", "dead"), "Dead cards": ("dead", "cards")}


def forget_the_hold() -> None:
    st.query_params.pop("keep", None)


def change_game() -> None:
    _, usual = lab.targets(BY_NAME[st.session_state["variant"]])
    st.session_state["aim"] = usual and lab.or_better(usual)
    forget_the_hold()


def pick(card: str) -> None:
    state = st.session_state
    here, there = PLACES[state["picking"]]
    # The page already shows what is wrong with text that does not read.
    with suppress(StandpatError):
        state[here], state[there] = lab.clicked(card, state[here], state[there])
    if here == "cards":
        forget_the_hold()


def typed(label: str, key: str, example: str, **options: Any) -> str:
    return str(st.text_input(label, key=key, placeholder=example, bind="query-params", **options))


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
            st.selectbox("Draws to come", counts, key="draws", bind="query-params", width=110)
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
        cards = typed(
            "Your hand",
            "cards",
            "As 2h 3d Kd, or A23",
            help="A whole hand, or the cards kept. Suits may be left out.",
            on_change=forget_the_hold,
        )
        dead = typed("Dead cards", "dead", "Such as your discards")
    st.segmented_control(
        "Click cards for", [*PLACES], default="Your hand", required=True, key="picking"
    )
    deck = st.container()
    against = typed(
        "Against",
        "against",
        lab.stock_range(game, 0) or "Ks Kh 4d",
        help='A hand, a hold, or a range such as "pat 9 or better", "one card to a seven" or, in '
        'badugi, "any three-card 6". Separate several opponents with a semicolon.',
    )
    held = gone = ""
    try:
        held, gone = lab.spelled_out(game, cards, dead)
    except StandpatError as error:
        st.error(literal(str(error)))
    with deck:
        panel("deck", on_pick=pick, taken=f"{held} {gone}".split())

with grid.cell():
    if held:
        opponents = [text.strip() for text in against.split(";") if text.strip()]
        spot = Spot(game, held, gone, opponents or [lab.stock_range(game, 0)], draws)
        show_equity(spot, show_holds(spot, aims.get(aim or "")))
    elif not cards:
        st.info(
            "Click your cards, or type them. You will see every hold with its outs and odds, "
            "and your equity."
        )

"""The boxes with which the study pages choose a game, its betting and its stacks."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from analysis.poker.games import Betting, Game
from analysis.study.spots import PRICED, PRIZES
from dashboard.state import filters

_STACKS = ("100", "200", "60", "40", "25", "15", "10")


def choose_game(
    key: str,
    betting_key: str,
    width: int,
    on_other_betting: Callable[[], None] = lambda: None,
    *,
    only_draws: bool = False,
) -> Game:
    """Among the priced games. Each opens in the betting that it is usually played in."""

    def open_as_usual() -> None:
        if reset_betting(PRICED[st.session_state[key]], betting_key):
            on_other_betting()

    names = [name for name, game in PRICED.items() if game.only_draws or not only_draws]
    name = st.selectbox(
        "Game", names, key=key, bind="query-params", width=width, on_change=open_as_usual
    )
    return PRICED[name]


def reset_betting(game: Game, key: str) -> bool:
    """For when a game is chosen. Returns whether the betting has changed."""
    # A game without the box is played in limit.
    before = st.session_state.get(key, Betting.LIMIT.capitalize())
    st.session_state[key] = game.usual_betting.capitalize()
    return bool(before != st.session_state[key])


def choose_betting(game: Game, key: str, **options: Any) -> Betting:
    """Among those that it is priced in. With no choice, there is no box."""
    kinds = {kind.capitalize(): kind for kind in game.priced_in}
    if len(kinds) < 2:
        return game.usual_betting
    return kinds[st.selectbox("Betting", kinds, key=key, bind="query-params", width=110, **options)]


def choose_stack(
    game: Game, betting: Betting, key: str, *, in_limit_too: bool = False
) -> int | None:
    """Everyone's, in big blinds. By default None in limit triple draw, where it seldom matters."""
    if game.is_limit_as_usual(betting):
        chosen = filters.choose("Big blinds", _STACKS, key, "Deep", 105) if in_limit_too else None
        return int(chosen) if chosen else None
    return int(st.selectbox("Big blinds", _STACKS, key=key, bind="query-params", width=80))


def choose_a_last_table(stack: int | None, stacks_key: str, prizes_key: str) -> tuple[str, str]:
    """The stacks and the prizes, as a `Spot` has them. `stack` is that of the seats not named."""
    with st.popover("Tournament"):
        by_seat = filters.typed("Stacks, in big blinds", stacks_key, "button 10, big blind 4")
        prizes = filters.typed("Prizes", prizes_key, "50, 30, 20", help=PRIZES)
    names_all = any(part.strip()[:1].isdigit() for part in by_seat.split(","))
    return ", ".join(filter(None, ["" if names_all else str(stack or ""), by_seat])), prizes

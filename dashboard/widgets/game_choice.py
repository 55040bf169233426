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
    """Asks for one of the priced games. Choosing a game resets the betting to its usual kind."""

    def open_as_usual() -> None:
        if reset_betting(PRICED[st.session_state[key]], betting_key):
            on_other_betting()

    names = [name for name, game in PRICED.items() if game.only_draws or not only_draws]
    name = st.selectbox(
        "Game", names, key=key, bind="query-params", width=width, on_change=open_as_usual
    )
    return PRICED[name]


def reset_betting(game: Game, key: str) -> bool:
    """Sets the betting box to the game's usual betting, and returns whether that changed it."""
    # If no betting box was drawn, the previous game was played in limit.
    before = st.session_state.get(key, Betting.LIMIT.capitalize())
    st.session_state[key] = game.usual_betting.capitalize()
    return bool(before != st.session_state[key])


def choose_betting(game: Game, key: str, **options: Any) -> Betting:
    """Asks for a kind of betting that the game is priced in. With only one, no box is drawn."""
    kinds = {kind.capitalize(): kind for kind in game.priced_in}
    if len(kinds) < 2:
        return game.usual_betting
    return kinds[st.selectbox("Betting", kinds, key=key, bind="query-params", width=110, **options)]


def choose_stack(
    game: Game, betting: Betting, key: str, *, in_limit_too: bool = False
) -> int | None:
    """Asks for every player's stack, in big blinds.

    The default in limit triple draw is None, for deep stacks, since they seldom matter there.
    """
    if game.is_limit_as_usual(betting):
        chosen = filters.choose("Big blinds", _STACKS, key, "Deep", 105) if in_limit_too else None
        return int(chosen) if chosen else None
    # Limit's box has the same key, and leaves None there for deep stacks.
    if st.session_state.get(key, "") is None:
        st.session_state[key] = _STACKS[0]
    return int(st.selectbox("Big blinds", _STACKS, key=key, bind="query-params", width=80))


def choose_a_last_table(stack: int | None, stacks_key: str, prizes_key: str) -> tuple[str, str]:
    """Asks for a final table's stacks and prizes, and returns them as `LineSpot` takes them.

    `stack` is used for the seats that the user does not name.
    """
    with st.popover("Tournament"):
        by_seat = filters.typed("Stacks, in big blinds", stacks_key, "button 10, big blind 4")
        prizes = filters.typed("Prizes", prizes_key, "50, 30, 20", help=PRIZES)
    names_all = any(part.strip()[:1].isdigit() for part in by_seat.split(","))
    return ", ".join(filter(None, ["" if names_all else str(stack or ""), by_seat])), prizes

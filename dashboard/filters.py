"""The filters that the pages share. Each is kept in the address."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import cast

import streamlit as st

from analysis.poker.games import GAMES
from analysis.poker.positions import SEATS
from dashboard import addresses, loaders
from dashboard.text import literal
from ingest.store.selection import Selection

_FORMATS = {"Cash": False, "Tournament": True}
_ANY = None, None
_TABLES = {"Heads-up": (2, 2), "3 to 4": (3, 4), "5 to 6": (5, 6), "7 or more": (7, None)}


def selection() -> Selection:
    return cast(Selection, st.session_state["selection"])


def choose(
    label: str, options: Sequence[str], key: str, everything: str, width: int = 190
) -> str | None:
    """One of the options, or None for everything."""
    return st.selectbox(
        label, options, None, key=key, placeholder=everything, bind="query-params", width=width
    )


def _day(label: str, key: str) -> date | None:
    earliest, latest = date(1970, 1, 1), date(2100, 1, 1)
    return st.date_input(label, None, earliest, latest, key=key, bind="query-params", width=130)


def _clear() -> None:
    for name in addresses.SHARED[2:]:
        st.session_state[name] = None


def _not_offered(offered: Mapping[str, Collection[str]]) -> list[str]:
    """What the address asks for in vain. The widgets drop it without a word."""
    return [
        f"{key} “{asked}”"
        for key, options in offered.items()
        if (asked := st.query_params.get(key)) and asked not in options
    ]


def show(*, visible: bool, of_one_player: bool) -> None:
    """Where they do not apply they are only hidden: the address loses what is not on the page."""
    choices, players = loaders.choices(), loaders.players()
    if not players:
        return
    games = {GAMES[game].name: game for game in choices.games}
    offered: dict[str, Collection[str]] = {
        "player": players,
        "game": games,
        "stakes": choices.stakes,
        "format": _FORMATS,
        "table": _TABLES,
        "seat": SEATS,
    }
    if not of_one_player:
        del offered["player"]
    dropped = _not_offered(offered)
    if not visible or not of_one_player:
        hidden = ".st-key-player" if visible else "div:has(> .st-key-filters)"
        st.html(f"<style>{hidden} {{ display: none; }}</style>")
    with st.container(key="filters", horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        player = st.selectbox("Player", [*players], key="player", bind="query-params", width=140)
        game = choose("Game", [*games], "game", "All", 160)
        stakes = choose("Stakes", choices.stakes, "stakes", "All", 130)
        played_as = choose("Format", [*_FORMATS], "format", "All", 135)
        fewest, most = _TABLES.get(choose("Table", [*_TABLES], "table", "All", 120) or "", _ANY)
        seat = choose("Seat", SEATS, "seat", "All", 120)
        days = _day("From (UTC)", "from"), _day("To", "to")
        chosen = players.get(player, next(iter(players.values())))._replace(
            game=games.get(game or ""),
            stakes=stakes,
            in_tournament=_FORMATS.get(played_as or ""),
            fewest_players=fewest,
            most_players=most,
            seat=seat,
        )
        st.session_state["selection"] = chosen.between(*days)
        if selection().described():
            st.button("Clear", type="tertiary", on_click=_clear)
    if dropped and visible:
        missing = literal(" or ".join(dropped))
        st.warning(f"There is no {missing} here, so this page shows what is chosen above instead.")


def no_hands(what: str = "hands") -> None:
    if selection().described():
        st.info(f"No {what} match these filters. Widen them above, or clear them.")
    else:
        st.info(f"This player has no {what} yet. More hands come in on the Import page.")

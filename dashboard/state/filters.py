"""The filters that the pages share. Each is kept in the address."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import Any, NoReturn, cast

import streamlit as st
from streamlit.errors import StreamlitAPIException

from analysis.errors import StandpatError
from analysis.poker.games import GAMES, Game
from analysis.poker.hand import SEATS
from analysis.results.selection import BIG_BLINDS, EVERYONE, Selection
from analysis.results.tournaments import Stage
from analysis.zones import city_of
from dashboard.state import addresses, clock, visit
from dashboard.state.visit import workspace
from dashboard.widgets.text import literal

_WITH_ENTERED = "With entered"
_FORMATS = {"Cash": False, "Tournament": True, _WITH_ENTERED: None, addresses.PLAY_MONEY: None}
_NO_BUTTON_TO_CLEAR_THE_PLAYER = (
    "<style>.st-key-player [aria-label^=Clear] { display: none; }</style>"
)
_ANY = None, None
_TABLES = {"Heads-up": (2, 2), "3 to 4": (3, 4), "5 to 6": (5, 6), "7 or more": (7, None)}
_DEPTHS = {"Under 5": (None, 5), "5 to 10": (5, 10), "10 to 25": (10, 25), "25 or more": (25, None)}
_STAGES = {stage.capitalize(): str(stage) for stage in Stage}


def selection() -> Selection:
    return cast(Selection, st.session_state["selection"])


def player_name() -> str | None:
    """Returns the name that the Player filter shows."""
    return cast(str | None, st.session_state.get("player"))


def read_from_address(key: str, options: Collection[str], usual: str) -> str:
    """Sets a widget that is not bound to the URL to the URL's choice, or else to `usual`.

    Call it just before the widget is drawn.

    This and `write_to_address` are for a choice whose default depends on the hands. Streamlit
    drops a bound widget's default from the address, so a reload could show another choice.
    """
    asked = st.query_params.get(key, "")
    st.session_state[key] = chosen = asked if asked in options else usual
    return chosen


def write_to_address(*keys: str) -> None:
    """Copies these widgets' values to the URL. Use it as their `on_change`."""
    st.query_params.update({key: st.session_state[key] for key in keys})


def show_tabs(parts: Mapping[str, Callable[[Selection], None]], key: str) -> None:
    """Draws the tab that the URL names, or else the first.

    Bound tabs would reopen on the one last shown, even after a link to the first.
    """
    read_from_address(key, parts, next(iter(parts)))
    tabs = st.tabs([*parts], key=key, on_change=write_to_address, args=[key])
    for tab, show_part in zip(tabs, parts.values(), strict=True):
        if tab.open:
            with tab:
                show_part(selection())


def choose(
    label: str, options: Sequence[str], key: str, everything: str, width: int = 190
) -> str | None:
    """Draws a select box bound to the URL. Returns the choice, or None for all options."""
    return st.selectbox(
        label, options, None, key=key, placeholder=everything, bind="query-params", width=width
    )


def table_size(game: Game, key: str, **options: Any) -> int:
    """Asks for the number of players. The default is six, or the game's maximum if lower."""
    sizes = [str(size) for size in range(2, game.max_seats + 1)]
    usual = min(6, game.max_seats) - 2
    return int(st.selectbox("Players", sizes, usual, key=key, bind="query-params", **options))


def typed(label: str, key: str, example: str, **options: Any) -> str:
    return str(st.text_input(label, key=key, placeholder=example, bind="query-params", **options))


def _day(label: str, key: str) -> date | None:
    earliest, latest = date(1970, 1, 1), date(2100, 1, 1)
    return st.date_input(label, None, earliest, latest, key=key, bind="query-params", width=148)


def reset(names: Collection[str] = addresses.SHARED[1:]) -> None:
    """Resets these filters the next time that they are drawn. It may be called at any point."""
    st.session_state["filters to reset"] = names


def note_the_first_address() -> None:
    """Remembers the filters and the demo flag in the URL with which this tab was opened.

    Call it before the menu is drawn, since a click on the menu can interrupt the first run.
    """
    visit.in_demo()
    st.session_state.setdefault("filters shown", (None, addresses.parameters()))


def _put_back_what_the_menu_dropped(page: str) -> None:
    """Restores the filters that a change of page through the menu dropped from the URL.

    The menu keeps a filter only if the browser has already drawn its widget. After a link or Back,
    Streamlit lets the URL override what is set here.
    """
    last_page, shown = st.session_state["filters shown"]
    for name in addresses.SHARED[1:]:
        if page != last_page and name in shown and name not in st.query_params:
            # Once a widget is bound, the address follows it and cannot be set directly.
            with suppress(ValueError, StreamlitAPIException):
                is_a_day = name in ("from", "to")
                st.session_state[name] = (
                    date.fromisoformat(shown[name]) if is_a_day else shown[name]
                )
                st.query_params[name] = shown[name]


def _on_offer(name: str, theirs: Collection[str], everyones: Collection[str]) -> list[str]:
    """Returns a filter's options: those that the player has, and the current choice.

    The current choice is included so that it survives a change of player.
    """
    chosen = st.query_params.get(name), st.session_state.get(name)
    return [option for option in everyones if option in theirs or option in chosen]


def _not_offered(offered: Mapping[str, Collection[str]]) -> list[str]:
    """Describes the URL's filter values that are not options, which the widgets drop silently."""
    return [
        f"{key} “{asked}”"
        for key, options in offered.items()
        if (asked := st.query_params.get(key)) and asked not in options
    ]


def _run_again(dropped: list[str]) -> NoReturn:
    """Reruns the page, passing on the invalid filter values that are no longer in the URL."""
    st.session_state["filters dropped"] = dropped
    st.rerun()


def _put_the_player_in_the_address(players: Collection[str], dropped: list[str]) -> None:
    """Names the player in the URL, so that a bookmark always opens the same player.

    The default is the player with the most hands, and that can change.
    """
    if (asked := st.query_params.get("player")) in players:
        return
    shown = player_name() or ""
    st.session_state["player"] = name = shown if shown in players else next(iter(players))
    # Once the widget is bound, the address follows it and cannot be set directly.
    with suppress(StreamlitAPIException):
        st.query_params["player"] = name
        if asked is not None:
            # In this run the widget would still read the unknown name, and drop the parameter.
            _run_again(dropped)


def _fold_the_rest(*, in_use: bool) -> None:
    """Draws the button that shows or hides the extra filters. While one is in use, they show."""
    is_open = st.session_state.setdefault("filters unfolded", False)
    if not in_use:
        label, flipped = (
            "Fewer filters" if is_open else "More filters",
            {"filters unfolded": not is_open},
        )
        st.button(label, type="tertiary", on_click=st.session_state.update, args=[flipped])
    style = "flex-basis: 100%" if in_use or is_open else "display: none"
    st.html(f"<style>div:has(> .st-key-more_filters) {{ {style}; }}</style>")


def show(page: str, *, visible: bool, of_one_player: bool, player_alone: bool) -> None:
    """Draws the shared filters, and stores their selection for `selection()` to return.

    Filters that do not apply to the page are drawn but hidden, because Streamlit drops the URL
    parameter of a widget that is not drawn.
    """
    _put_back_what_the_menu_dropped(page)
    choices, players = workspace().filters.choices(EVERYONE), workspace().roster.players()
    if not players:
        return
    resetting = st.session_state.pop("filters to reset", ())
    for name in resetting:
        st.session_state[name] = next(iter(players)) if name == "player" else None
    games = {GAMES[game].name: game for game in choices.games}
    kinds = [*choices.bettings, BIG_BLINDS] if len(choices.bettings) > 1 else []
    bettings = {addresses.STRUCTURES[kind]: str(kind) for kind in kinds}
    has_format = {_WITH_ENTERED: choices.entered > 0, addresses.PLAY_MONEY: choices.has_play_money}
    offered: dict[str, Collection[str]] = {
        "player": players,
        "game": games,
        "structure": bettings,
        "stakes": choices.stakes,
        "format": [name for name in _FORMATS if has_format.get(name, True)],
        "table": _TABLES,
        "seat": SEATS,
        "depth": _DEPTHS if choices.has_tournaments else (),
        "stage": _STAGES if choices.has_tournaments else (),
    }
    if not of_one_player:
        del offered["player"]
    dropped = st.session_state.pop("filters dropped", [] if resetting else _not_offered(offered))
    # The player goes into the URL on every page, since adding it later would add an entry to the
    # browser's history. A signed-in student has only one player, so needs none.
    names_a_player = not visit.student()
    if names_a_player:
        _put_the_player_in_the_address(players, dropped)
    for name in ("structure", "depth", "stage"):
        if not offered[name]:
            # This filter's widget is not drawn, so its URL parameter must be removed here.
            with suppress(StreamlitAPIException):
                st.query_params.pop(name, None)
    st.html(_NO_BUTTON_TO_CLEAR_THE_PLAYER)
    if not visible or not of_one_player:
        hidden = ".st-key-player" if visible else "div:has(> .st-key-filters)"
        hidden = ".st-key-filters > :not(.st-key-player)" if player_alone else hidden
        st.html(f"<style>{hidden} {{ display: none; }}</style>")
    with st.container(key="filters", horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        # Streamlit drops a widget's default from the URL, so the box has no default when the URL
        # must name the player.
        default = None if names_a_player else 0
        player = st.selectbox(
            "Player", [*players], default, key="player", bind="query-params", width=130
        )
        whose = players.get(player or "", next(iter(players.values())))
        theirs = workspace().filters.choices(whose if of_one_player else EVERYONE)
        their_games = [GAMES[game].name for game in theirs.games]
        game = choose("Game", _on_offer("game", their_games, games), "game", "All", 140)
        # On a row that is too long, the two days go to the next line together.
        with st.container(horizontal=True, gap="xsmall", width="content"):
            first, last = _day(f"From ({city_of(clock.zone())})", "from"), _day("To", "to")
        buttons = st.container(horizontal=True, gap="small", width="content")
        with st.container(
            key="more_filters", horizontal=True, vertical_alignment="bottom", gap="xsmall"
        ):
            betting = choose("Betting", [*bettings], "structure", "All", 140) if bettings else None
            stakes = choose(
                "Stakes", _on_offer("stakes", theirs.stakes, choices.stakes), "stakes", "All", 125
            )
            played_as = choose("Format", [*offered["format"]], "format", "All", 135)
            size = choose("Table", [*_TABLES], "table", "All", 110)
            seat = choose("Seat", SEATS, "seat", "All", 115)
            depth = stage = None
            if choices.has_tournaments:
                depth = choose("Stack, in bets", [*_DEPTHS], "depth", "All", 120)
                stage = choose("Stage", [*_STAGES], "stage", "All", 130)
            if not visit.student():
                clock.show_setting()
        (fewest, most), (least, under) = (
            _TABLES.get(size or "", _ANY),
            _DEPTHS.get(depth or "", _ANY),
        )
        chosen = whose._replace(
            game=games.get(game or ""),
            betting=bettings.get(betting or ""),
            stakes=stakes,
            in_tournament=_FORMATS.get(played_as or ""),
            with_entered=played_as == _WITH_ENTERED,
            play_money=played_as == addresses.PLAY_MONEY or None,
            fewest_players=fewest,
            most_players=most,
            seat=seat,
            least_depth=least,
            under_depth=under,
            stage=_STAGES.get(stage or ""),
            zone=clock.zone(),
            zone_of_days=clock.zone(),
        )
        st.session_state["selection"] = chosen.between(first, last)
        with buttons:
            _fold_the_rest(in_use=any([betting, stakes, played_as, size, seat, depth, stage]))
            if selection().described():
                st.button("Clear", type="tertiary", on_click=reset, args=[addresses.SHARED[2:]])
    st.session_state["filters shown"] = page, addresses.parameters()
    if names_a_player and player not in players:
        # After a link or Back to an address with no player, Streamlit has emptied the widget.
        reset(["player"])
        _run_again(dropped)
    if visible and first and last and first > last:
        raise StandpatError(
            f"From ({first:%d %b %Y}) is after To ({last:%d %b %Y}). Change one of them."
        )
    if dropped and visible:
        missing = literal(" or ".join(dropped))
        st.warning(f"There is no {missing} here, so this page shows what is chosen above instead.")


def no_hands(what: str = "hands") -> None:
    if workspace().filters.choices(selection()).entered and not selection().with_entered:
        st.info(
            f"No {what} to count here. Hands that were entered from memory count only if Format "
            f"is set to “{_WITH_ENTERED}”, and the Hands page always lists them."
        )
    elif selection().described():
        st.info(f"No {what} match these filters. Widen them above, or clear them.")
    else:
        st.info(f"This player has no {what} yet. More hands come in on the Import page.")

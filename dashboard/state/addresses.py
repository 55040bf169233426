"""Links between pages. Each keeps the shared filters, so any view can be bookmarked."""

from urllib.parse import urlencode

import streamlit as st

from analysis.poker.games import GAMES, Betting
from analysis.results.hands import PlayedHand
from analysis.results.selection import BIG_BLINDS, OffChart
from analysis.results.sessions import Session
from analysis.review.leaks import LEAKS

SHARED = (
    *("demo", "player", "game", "structure", "stakes", "format", "table", "seat"),
    *("depth", "stage", "from", "to"),
)
# An address shows a leak by its name.
LEAK_IDS = {leak.name: leak.id for leak in LEAKS.values()}
# The values of `structure`, the Betting filter.
STRUCTURES = {str(kind): kind.capitalize() for kind in Betting} | {BIG_BLINDS: "All but limit"}
# The value of the Format filter that selects play-money hands.
PLAY_MONEY = "Play money"
# The values of `opens` on the Hands page.
OPENS = {
    OffChart(loose=True): "too loose",
    OffChart(loose=False): "too tight",
    OffChart(loose=True, baseline=True): "too loose for the baseline",
    OffChart(loose=False, baseline=True): "too tight for the baseline",
}


def parameters(**own: object) -> dict[str, str]:
    shared = {name: st.query_params[name] for name in SHARED if name in st.query_params}
    return shared | {name: str(value) for name, value in own.items() if value is not None}


def of(page: str, /, **own: object) -> str:
    """Returns a page's URL, with the shared filters and `own`. The Overview page is ""."""
    return f"./{page}?{urlencode(parameters(**own))}"


def here(**changes: str) -> str:
    return f"?{urlencode(st.query_params.to_dict() | changes)}"


def of_play_money() -> str:
    """Returns this page's URL, filtered to play-money hands."""
    return here(format=PLAY_MONEY)


def of_unit(in_limit: bool) -> str:
    """Returns this page's URL, filtered to limit hands or else to all other hands."""
    return here(structure=STRUCTURES[Betting.LIMIT if in_limit else BIG_BLINDS])


def of_hands_in(game: str, seat: str | None = None, **own: object) -> str:
    """Returns the URL of the Hands page, narrowed to a game and perhaps a seat.

    It uses that page's own parameters, because shared filters would carry over to other pages.
    """
    return of("hands", in_game=GAMES[game].name, in_seat=seat, **own)


def of_hand(hand: PlayedHand, **more: object) -> str:
    own = {"step": getattr(hand, "step", None)} | more
    return of("replayer", hand=hand.hand_no, room=hand.room, hero=hand.player, **own)


def session_name(session: Session) -> str:
    name = f"{session.began} {session.currency}"
    return f"{name} {session.tournament}" if session.tournament else name


def of_session(session: Session) -> str:
    """Returns the URL of the Hands page, narrowed to this session."""
    return of("hands", in_session=session_name(session))

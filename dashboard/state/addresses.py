"""Links between pages. Each keeps the shared filters, so any view can be bookmarked."""

from urllib.parse import urlencode

import streamlit as st

from analysis.results.hands import PlayedHand
from analysis.results.selection import OffChart
from analysis.review.leaks import LEAKS

SHARED = ("demo", "player", "game", "stakes", "format", "table", "seat", "from", "to")
# An address shows a leak by its name.
LEAK_IDS = {leak.name: leak.id for leak in LEAKS.values()}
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
    """The first page is ""."""
    return f"./{page}?{urlencode(parameters(**own))}"


def of_hand(hand: PlayedHand, **more: object) -> str:
    own = {"step": getattr(hand, "step", None)} | more
    return of("replayer", hand=hand.hand_no, room=hand.room, hero=hand.player, **own)

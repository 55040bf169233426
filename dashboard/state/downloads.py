"""Files to download. On a server, each has a link that works for one person alone.

Streamlit's own button would serve a file to anyone who had its address.
"""

import secrets
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any, NamedTuple

import streamlit as st

from dashboard.state import visit
from ingest.server import ServedWorkspace

ROUTE = "/download/"
_KEPT_FOR_EACH = 60


class Offer(NamedTuple):
    token: str
    name: str
    make: Callable[[], str | bytes]


_offers: defaultdict[object, deque[Offer]] = defaultdict(lambda: deque(maxlen=_KEPT_FOR_EACH))


def download(label: str, make: Callable[[], str | bytes], name: str, **options: Any) -> None:
    """Draws a download button. `make` is called only when the file is requested."""
    if served := visit.served():
        _offers[served.identity].append(offer := Offer(secrets.token_urlsafe(), name, make))
        st.link_button(label, f".{ROUTE}{offer.token}", **options)
    else:
        st.download_button(label, make, name, on_click="ignore", **options)


def offered(workspace: ServedWorkspace, token: str) -> Offer | None:
    return next((offer for offer in [*_offers[workspace.identity]] if offer.token == token), None)

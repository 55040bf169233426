"""Who is signed in to this browser tab, when the dashboard runs as a coach's server."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from ingest.server import NotInvited, ServedWorkspace, Server, SignedOut, SignIn

# `serve.py` sets it before any visitor comes. The local dashboard has none.
server: Server | None = None

# The URL parameter that says why a sign-in failed, and the message for each of its values.
FAILURE = "sign_in"
FAILURES = {
    "denied": "You were not signed in, because you or your account's provider declined. Sign in "
    "again, and allow standpat to see your email address.",
    "expired": "That sign-in has expired, or was begun in another browser. Allow cookies for this "
    "site, and sign in again.",
    "no-address": "Your account's provider gave no email address. Add one to your account there, "
    "or sign in with another account.",
    "failed": "The sign-in failed between this server and your account's provider. Try again. If "
    "it fails again, tell whoever runs the server: its log has the cause.",
}


def to_cookie(sign_in: SignIn) -> dict[str, object]:
    return {"is_logged_in": True, "standpat": [*sign_in]}


def from_cookie(cookie: Mapping[str, Any]) -> SignIn | None:
    return SignIn(*cookie["standpat"]) if "standpat" in cookie else None


def workspace_for(cookie: Mapping[str, object]) -> ServedWorkspace:
    if not (server and (sign_in := from_cookie(cookie))):
        raise SignedOut("Sign in first.")
    return server.workspace_for(sign_in)


def of_this_tab() -> SignIn | None:
    return from_cookie(st.user.to_dict())


def signed_in() -> ServedWorkspace:
    """Returns the signed-in visitor's workspace, or raises NotInvited.

    The tab's session state is cleared if it belonged to another person.
    """
    workspace = workspace_for(st.user.to_dict())
    if st.session_state.setdefault("signed in", workspace.identity) != workspace.identity:
        st.session_state.clear()
        st.session_state["signed in"] = workspace.identity
    return workspace


@contextmanager
def or_the_door() -> Iterator[None]:
    """Reruns the whole app if the visitor has lost access, so that the sign-in page is shown.

    Use it around fragments that run on a timer, since those skip the check in `app.py`.
    """
    try:
        yield
    except NotInvited:
        st.rerun()


def sign_out() -> None:
    """Ends the sign-in on the server, even if the browser never clears its cookie."""
    if server and (sign_in := of_this_tab()):
        server.admission.sign_out(sign_in)
    st.logout()

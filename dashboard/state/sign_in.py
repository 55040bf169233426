"""Who is at this tab, when the dashboard is a coach's server."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from ingest.server import NotInvited, ServedWorkspace, Server, SignedOut, SignIn

# `serve.py` sets it before any visitor comes. The local dashboard has none.
server: Server | None = None

# The name in the address that says why a sign-in did not succeed, and the words for each value.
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
    """Raises NotInvited. A tab keeps nothing from an earlier person."""
    workspace = workspace_for(st.user.to_dict())
    if st.session_state.setdefault("signed in", workspace.identity) != workspace.identity:
        st.session_state.clear()
        st.session_state["signed in"] = workspace.identity
    return workspace


@contextmanager
def or_the_door() -> Iterator[None]:
    """Around a fragment that runs by itself, since its visitor may be shut out meanwhile."""
    try:
        yield
    except NotInvited:
        st.rerun()


def sign_out() -> None:
    """It ends here, whether or not the browser follows the redirect that clears its cookie."""
    if server and (sign_in := of_this_tab()):
        server.admission.sign_out(sign_in)
    st.logout()

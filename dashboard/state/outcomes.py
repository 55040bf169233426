"""Changes that a user makes, and the line beside each control that says how the change went."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st

from analysis.errors import StandpatError
from dashboard.widgets.text import literal

# The place for messages above every page. Pages name other places by calling `show_outcome`.
TOP = "top"


@dataclass
class _Outcome:
    place: str
    text: str
    failed: bool
    # The address at which it was first shown.
    address: object = None


def confirm(place: str, text: str) -> None:
    st.session_state["outcome"] = _Outcome(place, text, failed=False)


def fail(place: str, text: str) -> None:
    st.session_state["outcome"] = _Outcome(place, text, failed=True)


@contextmanager
def reporting(place: str) -> Iterator[None]:
    """Wraps a change, and shows any StandpatError at `place`. The previous message is cleared."""
    st.session_state.pop("outcome", None)
    try:
        yield
    except StandpatError as error:
        fail(place, str(error))


def show_outcome(place: str) -> None:
    """Shows the message about the latest change, if it belongs at `place`.

    The message stays until the next change, or until the user changes page, tab or filter.
    """
    # Stepping through the replayer changes the URL, but must not clear the message.
    address = st.context.url, {k: v for k, v in st.query_params.items() if k != "step"}
    # The slot is reserved even when there is no message, so that the inputs below keep their
    # places.
    slot = st.empty()
    if not (outcome := st.session_state.get("outcome")):
        return
    if outcome.address not in (None, address):
        del st.session_state["outcome"]
    elif outcome.place == place:
        outcome.address = address
        if outcome.failed:
            slot.error(literal(outcome.text), icon=":material/error:")
        else:
            slot.success(literal(outcome.text), icon=":material/check:")

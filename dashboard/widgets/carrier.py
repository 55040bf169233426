"""Brings typed text to the server after its box has left the page.

Streamlit forgets a box's text when the box goes: at a step in the replayer, a link or a reload. So
the browser keeps the text of each `Box` until the server acknowledges it, and hands over what is
left through a component that is on every page.
"""

import json
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from analysis.results.hands import Subject
from dashboard.state import visit

_mount = st.components.v2.component(
    "carrier",
    # The CSS spans several lines, since Streamlit takes one line with an asterisk for a file glob.
    css="div:has(> [class*=st-key-carrier-]) {\n  display: none;\n}",
    js=Path(__file__).with_suffix(".js").read_text("utf-8"),
    isolate_styles=False,
)


class Box(NamedTuple):
    # What it holds, such as "note" or "reply".
    kind: str
    subject: Subject
    # Distinguishes boxes of the same kind on the same subject.
    which: str = ""

    @property
    def key(self) -> str:
        """The widget's key. It is safe in a CSS class name, and stays the same after a reload."""
        return f"carried-{json.dumps(self).encode().hex()}"


def _box_with(key: str) -> Box:
    kind, subject, which = json.loads(bytes.fromhex(key.removeprefix("carried-")))
    return Box(kind, Subject(*subject), which)


def typist() -> str:
    """Returns an id for this person and database, so that nobody gets another's saved text."""
    served = visit.served()
    whose = served.identity if served else visit.workspace().path
    return sha256(repr(whose).encode()).hexdigest()


def deliver(keep: Callable[[Box, str], bool]) -> None:
    """Passes each text that the browser has sent to `keep`. Call it in a fragment of `app.py`.

    `keep` returns whether the page must be drawn again.
    """
    batch = st.session_state.get("carrier", {}).get("batch")
    if batch and batch != st.session_state.get("delivered"):
        outdated = [keep(_box_with(key), text) for key, text in batch["texts"].items()]
        # The batch is marked as delivered last, since a click can interrupt a run at any point.
        st.session_state["delivered"] = batch
        if any(outdated):
            st.rerun()
    with st.container(key="carrier-of-all"):
        data = {"store": f"standpat typed {typist()}", "batch": batch}
        _mount(key="carrier", data=data, on_batch_change=lambda: None)


def acknowledge(name: str, received: Mapping[str, str]) -> None:
    """Tells the browser that the server has these texts. `received` maps box keys to texts."""
    with st.container(key=f"carrier-of-{name}"):
        _mount(key=f"receipt for {name}", data={"received": received})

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
    # Streamlit takes one line with an asterisk for the pattern of a file's name.
    css="div:has(> [class*=st-key-carrier-]) {\n  display: none;\n}",
    js=Path(__file__).with_suffix(".js").read_text("utf-8"),
    isolate_styles=False,
)


class Box(NamedTuple):
    # What it holds, such as "note" or "reply".
    kind: str
    subject: Subject
    # It tells apart the boxes of one kind on one subject.
    which: str = ""

    @property
    def key(self) -> str:
        """The browser finds it in a CSS class, and it names the box even after a reload."""
        return f"carried-{json.dumps(self).encode().hex()}"


def _box_with(key: str) -> Box:
    kind, subject, which = json.loads(bytes.fromhex(key.removeprefix("carried-")))
    return Box(kind, Subject(*subject), which)


def typist() -> str:
    """A name for this person at this database, so that nobody is handed another's text."""
    served = visit.served()
    whose = served.identity if served else visit.workspace().path
    return sha256(repr(whose).encode()).hexdigest()


def deliver(keep: Callable[[Box, str], bool]) -> None:
    """For a fragment of the entry script. `keep` returns whether the page must be drawn again."""
    batch = st.session_state.get("carrier", {}).get("batch")
    if batch and batch != st.session_state.get("delivered"):
        outdated = [keep(_box_with(key), text) for key, text in batch["texts"].items()]
        # This comes last, since a click can cut a run short at any point.
        st.session_state["delivered"] = batch
        if any(outdated):
            st.rerun()
    with st.container(key="carrier-of-all"):
        data = {"store": f"standpat typed {typist()}", "batch": batch}
        _mount(key="carrier", data=data, on_batch_change=lambda: None)


def acknowledge(name: str, received: Mapping[str, str]) -> None:
    """Tells the browser that the server has those texts, which are by their boxes' keys."""
    with st.container(key=f"carrier-of-{name}"):
        _mount(key=f"receipt for {name}", data={"received": received})

"""Which frame of a hand the replayer is at, and the buttons that move it."""

from collections.abc import Sequence
from pathlib import Path
from uuid import uuid4

import streamlit as st

from dashboard.panels import STYLES

_HERE = Path(__file__).parent
_mount = st.components.v2.component(
    "stepper",
    html=(_HERE / "templates" / "stepper.html").read_text("utf-8"),
    css=STYLES,
    js=(_HERE / "stepper.js").read_text("utf-8"),
)


def jump_to(at: int) -> None:
    """Each jump has a name, so that a step that was sent before it cannot undo it."""
    st.session_state["frame"] = uuid4().hex, at


def current_frame() -> int:
    return int(st.session_state["frame"][1])


def _follow_the_browser() -> None:
    jump, at = st.session_state["stepper"].reached or (None, None)
    if jump == st.session_state["frame"][0]:
        st.session_state["frame"] = jump, at


def show_stepper(hand_no: str, steps: Sequence[str]) -> None:
    """`steps` are the frames' names in the address."""
    jump, at = st.session_state["frame"]
    data = {"hand": hand_no, "steps": steps, "jump": jump, "at": at}
    _mount(key="stepper", data=data, on_reached_change=_follow_the_browser)

"""Buttons for poker actions that work by keyboard, however fast the keys come."""

from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Lock
from typing import Any

import streamlit as st

from dashboard.widgets.panels import STYLES, render

UNDO, ENTER = "Backspace", "Enter"


def script_with_keys(name: str) -> str:
    """Returns a script from this folder, preceded by the `isTyping` function that it calls."""
    return "\n".join(Path(__file__).with_name(n).read_text("utf-8") for n in ("typing.js", name))


_mount = st.components.v2.component(
    "keypad",
    html='<div id="panel"></div>',
    css=STYLES,
    js=script_with_keys("keypad.js"),
)


def take_keys(template: str, on_key: Callable[[str, str], None]) -> None:
    """Calls `on_key` once for each new key press, with the `turn` that was on screen then.

    Call this before drawing the keypad. `on_key` must not use the session state, since Streamlit
    can interrupt the run at any such use.
    """
    # The lock is needed because a superseded run of the page briefly overlaps the new one.
    lock, taken = st.session_state.setdefault("keys taken", (Lock(), {}))
    run, presses = st.session_state.get(f"keypad-{template}", {}).get("pressed") or ("", [])
    with lock:
        while (at := taken.get(run, 0)) < len(presses):
            taken[run] = at + 1
            on_key(*presses[at])


def keypad(template: str, keys: Iterable[str], turn: str = "", **values: Any) -> None:
    """Draws a keypad. A click on an element counts as a press of the key in its `data-key`."""
    data = {"html": render(template, **values), "keys": [*keys], "turn": turn}
    _mount(key=f"keypad-{template}", data=data, on_pressed_change=lambda: None)

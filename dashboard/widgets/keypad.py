"""Buttons for poker actions that work by keyboard, however fast the keys come."""

from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Lock
from typing import Any

import streamlit as st

from dashboard.widgets.panels import STYLES, render

UNDO, ENTER = "Backspace", "Enter"


def script_with_keys(name: str) -> str:
    """That script of this folder, with the `isTyping` that it calls."""
    return "\n".join(Path(__file__).with_name(n).read_text("utf-8") for n in ("typing.js", name))


_mount = st.components.v2.component(
    "keypad",
    html='<div id="panel"></div>',
    css=STYLES,
    js=script_with_keys("keypad.js"),
)


def take_keys(template: str, on_key: Callable[[str, str], None]) -> None:
    """Each new key, once, with the `turn` that was on view. Take them before drawing the pad.

    `on_key` must not use the session's state, since any use can end the run.
    """
    # A run that a newer one replaces goes on beside it for a moment.
    lock, taken = st.session_state.setdefault("keys taken", (Lock(), {}))
    run, presses = st.session_state.get(f"keypad-{template}", {}).get("pressed") or ("", [])
    with lock:
        while (at := taken.get(run, 0)) < len(presses):
            taken[run] = at + 1
            on_key(*presses[at])


def keypad(template: str, keys: Iterable[str], turn: str = "", **values: Any) -> None:
    """An element's `data-key` is its key."""
    data = {"html": render(template, **values), "keys": [*keys], "turn": turn}
    _mount(key=f"keypad-{template}", data=data, on_pressed_change=lambda: None)

"""Unsaved work that outlasts a reload. The browser keeps it until its tab is closed."""

import json
from pathlib import Path
from typing import Any
from uuid import uuid4

import streamlit as st

from dashboard.widgets.carrier import typist

_mount = st.components.v2.component(
    "tab_storage", js=Path(__file__).with_suffix(".js").read_text("utf-8")
)


def from_before_the_reload(name: str) -> dict[str, Any]:
    """Returns what `keep_in_the_tab` saved before the reload, once, and otherwise nothing.

    The browser sends it a moment after the page loads.
    """
    text = st.session_state.get(f"tab-storage-{name}", {}).get("kept")
    if not text or st.session_state.get(f"{name} restored"):
        return {}
    st.session_state[f"{name} restored"] = True
    return dict(json.loads(text))


def keep_in_the_tab(name: str, values: dict[str, Any]) -> None:
    """Saves values in the browser tab. Another person who signs in there is not given them."""
    data = {
        "name": f"standpat {name} {typist()}",
        "visit": st.session_state.setdefault("visit id", uuid4().hex),
        "restored": st.session_state.get(f"{name} restored", False),
        "text": json.dumps(values) if values else "",
    }
    _mount(key=f"tab-storage-{name}", data=data, on_kept_change=lambda: None)

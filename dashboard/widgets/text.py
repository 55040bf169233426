"""Text for Streamlit's own elements. Most are live Markdown, and will even fetch an image."""

import re

import streamlit as st

from analysis.errors import StandpatError


def literal(text: str) -> str:
    """Markdown that shows as the text itself."""
    # The word joiner keeps "->" from becoming an arrow, and "a.b" or ":x:" from being recognised.
    return re.sub(r"([!-/:-@\[-`{-~])", "\\\\\\1\u2060", text)


def show_error(error: StandpatError) -> None:
    """Lines that point at what was typed keep their columns."""
    message, _, pointer = str(error).partition("\n  ")
    st.error(literal(message))
    if pointer:
        st.code(f"  {pointer}", language=None)

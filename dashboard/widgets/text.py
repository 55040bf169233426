"""Text for Streamlit's own elements. Most are live Markdown, and will even fetch an image."""

import re

import streamlit as st

from analysis.errors import StandpatError

# An empty element, which ends a run of text and adds nothing to what is read or copied.
BREAK = ":color[]"
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit looks for these after it has removed the backslashes, but only inside one run of text.
_NEEDS_A_BREAK = re.compile(
    r"""
      (?<=[:@])(?=\S)                 # emoji, icons, web addresses and mail addresses
    | (?<=www)(?=\.)
    | (?<=[-<>~])(?=[-=>])            # arrows, dashes and signs such as >=
    | ^(?=[ \t]|[^\0-\x7f])           # an indented block, or an emoji that would become the icon
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)


def literal(text: str) -> str:
    """Markdown that shows, and is copied, as the text itself."""
    return BREAK.join(_PUNCTUATION.sub(r"\\\g<0>", run) for run in _NEEDS_A_BREAK.split(text))


def show_error(error: StandpatError) -> None:
    """Lines that point at what was typed keep their columns."""
    message, _, pointer = str(error).partition("\n  ")
    st.error(literal(message))
    if pointer:
        st.code(f"  {pointer}", language=None)

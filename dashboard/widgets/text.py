"""Escaping for Streamlit's own elements. Most render Markdown, and will even fetch images."""

import re

import streamlit as st

from analysis.errors import StandpatError

# An empty element, which ends a run of text and adds nothing to what is read or copied.
BREAK = ":color[]"
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit converts these patterns even when escaped, unless a BREAK splits them.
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
    """Escapes text, so that Markdown displays it and copies it exactly as it is."""
    return BREAK.join(_PUNCTUATION.sub(r"\\\g<0>", run) for run in _NEEDS_A_BREAK.split(text))


def show_error(error: StandpatError) -> None:
    """Shows an error. Lines that point into the input go in a code block, to stay aligned."""
    message, _, pointer = str(error).partition("\n  ")
    st.error(literal(message))
    if pointer:
        st.code(f"  {pointer}", language=None)

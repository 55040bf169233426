"""Text for Streamlit's own elements. Most are live Markdown, and will even fetch an image."""

import re


def literal(text: str) -> str:
    """Markdown that shows as the text itself."""
    # The word joiner keeps "->" from becoming an arrow, and "a.b" or ":x:" from being recognised.
    return re.sub(r"([!-/:-@\[-`{-~])", "\\\\\\1\u2060", text)

"""Text for pages. Most Streamlit labels are live Markdown, and will even fetch an image."""

import re

from analysis.review.decision import Verdict

VERDICT_COLOURS = {
    Verdict.GOOD: "green",
    Verdict.CLOSE: "blue",
    Verdict.INACCURACY: "yellow",
    Verdict.MISTAKE: "orange",
    Verdict.BLUNDER: "red",
    Verdict.UNJUDGED: "gray",
}

_CARD = re.compile(r"\b([2-9TJQKA])([cdhs])\b")
_SUITS = {"c": ("♣", "green"), "d": ("♦", "blue"), "h": ("♥", "red"), "s": ("♠", "")}
# Asks for the plain glyph; without it some systems draw an emoji in a colour of their own.
_AS_TEXT = "\ufe0e"


def literal(text: str) -> str:
    """Markdown that shows as the text itself."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def with_suits(text: str) -> str:
    return _CARD.sub(lambda card: card[1] + _SUITS[card[2]][0] + _AS_TEXT, text)


def with_four_colours(text: str) -> str:
    """Markdown for the engine's own words, with each card in its suit's colour."""

    def coloured(card: re.Match[str]) -> str:
        colour = _SUITS[card[2]][1]
        return f":{colour}[{with_suits(card[0])}]" if colour else with_suits(card[0])

    return _CARD.sub(coloured, text)


def badge(verdict: str) -> str:
    return f":{VERDICT_COLOURS[Verdict(verdict)]}-badge[{verdict}]"

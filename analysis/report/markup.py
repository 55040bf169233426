"""HTML that the dashboard and the leak report share. Any text that is not `Markup` is escaped."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.poker.money import in_bets, show_money
from analysis.report import findings, lessons, wording
from analysis.review.leaks import LEAKS
from analysis.review.patterns import PATTERNS, fault_name

TEMPLATES = Path(__file__).with_name("templates")

_CARD = re.compile(r"\b([2-9TJQKA])([cdhs])\b")
_RUN_OF_CARDS = re.compile(rf"{_CARD.pattern}(?: {_CARD.pattern})*")
# The last character asks for the plain glyph; without it some systems draw an emoji.
_SUITS = {"c": "♣\ufe0e", "d": "♦\ufe0e", "h": "♥\ufe0e", "s": "♠\ufe0e"}


def with_suits(text: str) -> str:
    """Replaces suit letters with symbols, in plain text.

    Use it only on text that standpat wrote.
    """
    return _CARD.sub(lambda card: card[1] + _SUITS[card[2]], text)


def cards(names: str | None, marked: str = "") -> Markup:
    """Four-colour cards, from names such as "As 2h"."""
    tile = Markup('<span class="card {}{}">{}<i>{}</i></span>')
    tiles = [
        tile.format(suit, " marked" if rank + suit in marked else "", rank, _SUITS[suit])
        for rank, suit in _CARD.findall(names or "")
    ]
    return Markup('<span class="cards">{}</span>').format(Markup().join(tiles))


def with_cards(text: str | None) -> Markup:
    """Draws each card in the text.

    Use it only on standpat's text: a screen name can look like one.
    """
    return Markup(_RUN_OF_CARDS.sub(lambda run: cards(run[0]), str(escape(text or ""))))


def badge(label: str | None, kind: str | None = None) -> Markup:
    """Returns a badge whose CSS class is `kind`, or else the label itself, as for a verdict."""
    tag = Markup('<span class="badge {}">{}</span>')
    return tag.format(kind or label, label) if label else Markup()


def signed(text: str) -> Markup:
    """An amount that starts with its sign, in that sign's colour."""
    kind = {"+": "up", "-": "down"}.get(text[:1], "") if re.search("[1-9]", text) else ""
    return Markup('<span class="{}">{}</span>').format(kind, text)


def tone_of(action: str) -> str:
    """The CSS class of an action's colour."""
    move, *rest = action.partition(",")[0].split()
    return "-".join(["do", move, *(word for word in rest if move == "draw" or word == "all-in")])


def link(label: object, address: str) -> Markup:
    return Markup('<a href="{}">{}</a>').format(address, label)


def environment(*more_templates: Path) -> Environment:
    made = Environment(
        loader=FileSystemLoader([*more_templates, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters |= {each.__name__: each for each in (cards, with_cards, badge, signed)}
    made.globals |= {"wording": wording, "findings": findings, "counted": counted}
    made.globals |= {"teaching": lessons}
    made.globals |= {"fault_name": fault_name, "tone_of": tone_of}
    made.globals |= {"money": show_money, "in_bets": in_bets}
    made.globals |= {"GAMES": GAMES, "LEAKS": LEAKS, "PATTERNS": PATTERNS}
    return made

"""Stored hands as commands and pages get them: in lists, in full, and their notes."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from analysis.review.decision import FAULTS, Verdict


@dataclass(frozen=True, kw_only=True)
class ListedHand:
    room: str
    hand_no: str
    player: str
    game: str
    played_at: datetime
    stakes: str
    currency: str
    net: Decimal
    pot: float
    # The rest is None until the hand is reviewed.
    seat: str | None
    dealt: str | None
    draws: str | None
    # Of the worst decision, or of the one that was searched for.
    step: int | None
    round: int | None
    kind: str | None
    cards: str | None
    action: str | None
    best_action: str | None
    verdict: str | None
    loss: float | None
    error: float | None
    leak: str | None
    explanation: str | None


class Listing(NamedTuple):
    # All that match, of which `hands` is one page.
    total: int
    hands: list[ListedHand]


@dataclass(frozen=True, kw_only=True)
class ReviewedHand:
    room: str
    hand_no: str
    player: str | None
    game: str
    played_at: datetime
    currency: str
    net: Decimal | None
    dispute: str | None
    text: str
    # In big bets: the keys `deal`, `draws` and `all_in`. None unless the hand was priced.
    luck: dict[str, float] | None
    # Each has the columns of the view `decisions`, and its `options`, best first.
    decisions: list[dict[str, Any]]
    # Each has a `turn`, which is 0 for the whole hand, and `note`, `tags`, `ruling` and `ticked`.
    notes: list[dict[str, Any]]


RULINGS = tuple(map(str, (Verdict.GOOD, *FAULTS)))


class Subject(NamedTuple):
    room: str
    hand_no: str
    hero: str
    # Which of the hero's decisions, from 1. 0 is the whole hand.
    turn: int = 0


class Note(NamedTuple):
    note: str = ""
    tags: tuple[str, ...] = ()
    # The verdict that stands in place of the engine's.
    ruling: str | None = None
    # The hand has been gone through, and is off the audit's queue.
    ticked: bool = False


def tags_from(texts: Iterable[str]) -> tuple[str, ...]:
    """
    >>> tags_from(["Tilt, river call", "#tilt"])
    ('tilt', 'river call')
    """
    words = (tag.strip().lstrip("#").lower() for text in texts for tag in text.split(","))
    return tuple(dict.fromkeys(filter(None, words)))


@dataclass(frozen=True, kw_only=True)
class ListedNote:
    room: str
    hand_no: str
    player: str
    game: str
    played_at: datetime
    note: str
    tags: list[str]
    ruling: str | None
    # The hero's starting hand, or the cards at the decision.
    cards: str | None
    # None if it is on the whole hand.
    turn: int | None
    step: int | None
    round: int | None
    kind: str | None
    action: str | None
    engine_verdict: str | None

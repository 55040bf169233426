"""Stored hands as commands and pages get them: in lists, in full, and their notes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from analysis.poker.prizes import Prizes
from analysis.results.units import InUnit
from analysis.review.decision import FAULTS, Decision, Luck, OptionValue, Verdict


@dataclass(frozen=True, kw_only=True)
class PlayedHand:
    """Which hand, and from whose seat."""

    room: str
    hand_no: str
    # The player is None for a hand that was only watched.
    player: str | None
    game: str
    played_at: datetime


@dataclass(frozen=True, kw_only=True)
class ListedHand(InUnit, PlayedHand):
    player: str
    betting: str
    stakes: str
    currency: str
    net: Decimal
    pot: float
    # The rest is None until the hand is reviewed.
    seat: str | None
    dealt: str | None
    draws: str | None
    # These fields describe the worst decision, or the one that was searched for.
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
    pattern: str | None
    explanation: str | None
    # These two are copied from the `Decision`.
    faced: str | None
    their_draw: int | None


class Listing(NamedTuple):
    # The number of hands that match, of which `hands` is one page.
    total: int
    hands: list[ListedHand]


@dataclass(frozen=True, kw_only=True)
class ReviewedDecision:
    """A stored `Decision`, with any ruling applied. Its fields are the keys of its JSON."""

    step: int
    round: int
    kind: str
    cards: str | None
    pot: float | None
    to_call: float | None
    action: str
    best_action: str | None
    loss: float | None
    error: float | None
    verdict: str
    leak: str | None
    reason: str | None
    explanation: str | None
    snow: bool
    turn: int
    equity: float | None
    cards_needed: int | None
    cards_drawn: int | None
    usual_draw: int | None
    # The engine's own verdict, set only where a coach has overruled it.
    engine_verdict: str | None
    # A `Method`, or None if nothing was priced or the stored review does not name one.
    method: str | None
    # A `ValuedIn`. If it is prizes, `prize_loss` is the loss in prize money.
    valued_in: str | None
    prize_loss: float | None
    pattern: str | None
    reasons: Sequence[str] | None
    off_chart: bool | None
    sure: bool
    read_from: str | None
    tip: str | None
    # The best option comes first. Gains, like luck, are in the hand's unit.
    options: list[OptionValue]


def best_first(options: Iterable[OptionValue], best_action: str | None) -> list[OptionValue]:
    """Sorts the options by gain, with `best_action` first even if another ties with it."""
    return sorted(options, key=lambda option: (option.action != best_action, -option.gain))


def as_reviewed(decisions: Iterable[Decision]) -> list[ReviewedDecision]:
    """Converts one hand's decisions, which were never stored, to the form of stored ones."""
    found = []
    for turn, decision in enumerate(decisions, start=1):
        facts: dict[str, Any] = decision._asdict() | {
            "round": decision.street,
            "turn": turn,
            "engine_verdict": None,
            "options": best_first(decision.options, decision.best_action),
        }
        found.append(ReviewedDecision(**{f.name: facts[f.name] for f in fields(ReviewedDecision)}))
    return found


@dataclass(frozen=True, kw_only=True)
class StoredNote:
    """A `Note` on the hero's decision of that number, or with 0 on the whole hand."""

    turn: int
    note: str
    tags: list[str]
    ruling: str | None
    ticked: bool


@dataclass(frozen=True, kw_only=True)
class ReviewedHand(InUnit, PlayedHand):
    betting: str
    currency: str
    net: Decimal | None
    dispute: str | None
    tournament: str | None
    # The prizes that the hand was reviewed with.
    prizes: Prizes | None
    # What had to be assumed, in a hand from memory.
    caveats: Sequence[str]
    text: str
    # The luck is None unless the hand was priced.
    luck: Luck | None
    decisions: list[ReviewedDecision]
    notes: list[StoredNote]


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
class ListedNote(PlayedHand):
    player: str
    note: str
    tags: list[str]
    ruling: str | None
    # The hero's starting hand, or the cards at the decision.
    cards: str | None
    # The turn is None if the note is on the whole hand.
    turn: int | None
    step: int | None
    round: int | None
    kind: str | None
    action: str | None
    engine_verdict: str | None

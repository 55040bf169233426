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
    # None for a hand that was only watched.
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
    pattern: str | None
    explanation: str | None
    # As a `Decision` has them.
    faced: str | None
    their_draw: int | None


class Listing(NamedTuple):
    # All that match, of which `hands` is one page.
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
    # Only where a coach has overruled it.
    engine_verdict: str | None
    # A `Method`. None where nothing was priced, or an older engine priced it.
    method: str | None
    # A `ValuedIn`, and in prizes the loss in their money.
    valued_in: str | None
    prize_loss: float | None
    pattern: str | None
    reasons: Sequence[str] | None
    off_chart: bool | None
    sure: bool | None
    read_from: str | None
    tip: str | None
    # The best first. Gains, like luck, are in the hand's unit.
    options: list[OptionValue]


def best_first(options: Iterable[OptionValue], best_action: str | None) -> list[OptionValue]:
    """Another option can tie with the best."""
    return sorted(options, key=lambda option: (option.action != best_action, -option.gain))


def as_reviewed(decisions: Iterable[Decision]) -> list[ReviewedDecision]:
    """One hand's, which were never stored."""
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
    # Those that it was reviewed with.
    prizes: Prizes | None
    # What had to be assumed, in a hand from memory.
    caveats: Sequence[str]
    text: str
    # None unless the hand was priced.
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
    # None if it is on the whole hand.
    turn: int | None
    step: int | None
    round: int | None
    kind: str | None
    action: str | None
    engine_verdict: str | None

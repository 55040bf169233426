"""What a review finds. Every amount is in big bets."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

MISTAKE_BIG_BETS = 0.3
BLUNDER_BIG_BETS = 1.0


class Verdict(StrEnum):
    GOOD = "good"
    CLOSE = "close"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    UNJUDGED = "unjudged"


def grade(loss: float, error: float) -> Verdict:
    if loss <= 0:
        return Verdict.GOOD
    if loss <= error:
        return Verdict.CLOSE
    if loss < MISTAKE_BIG_BETS:
        return Verdict.INACCURACY
    return Verdict.MISTAKE if loss < BLUNDER_BIG_BETS else Verdict.BLUNDER


class OptionValue(NamedTuple):
    action: str
    baseline_share: float
    # Against the action taken, with the half-width of its 95% interval.
    gain: float
    error: float


class Charge(NamedTuple):
    """A chance to show a leak. The cost is signed: passing the chance up can earn credit."""

    leak: str
    took: bool
    cost: float
    pattern: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    # The action's place among all the hand's actions.
    step: int
    street: int
    kind: str
    action: str
    cards: str | None = None
    pot: float | None = None
    to_call: float | None = None
    verdict: Verdict = Verdict.UNJUDGED
    # Why it is unjudged.
    reason: str | None = None
    best_action: str | None = None
    loss: float | None = None
    # The half-width of the loss's 95% interval, from sampling alone.
    error: float | None = None
    leak: str | None = None
    explanation: str | None = None
    # A label only. Unlike everything else here, it depends on what the hero did next.
    snow: bool = False
    options: tuple[OptionValue, ...] = ()
    charges: tuple[Charge, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    decisions: tuple[Decision, ...]
    # Why nothing in the hand could be judged. Such a hand stays out of every rate.
    reason: str | None = None

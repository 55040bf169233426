"""What a player's leaks cost: the records of the leak report."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from analysis.results.hands import PlayedHand
from analysis.results.units import InUnit, Rated

# This is the confidence level of every interval that is shown.
CONFIDENCE = 0.95
# Below this, an ordinary leak of 2 big bets per 100 usually hides inside its interval.
SMALL_SAMPLE_HANDS = 1_000
# Below this, even the interval of a loss is a guess: most kinds of mistake have not come up yet.
FEWEST_HANDS_TO_RANK = 100


@dataclass(frozen=True, kw_only=True)
class CostlyHand(InUnit, PlayedHand):
    player: str
    cost: float
    # The leak's costliest decision in the hand.
    step: int
    round: int
    kind: str
    cards: str
    action: str
    best_action: str
    verdict: str
    explanation: str
    seat: str | None
    faced: str | None
    their_draw: int | None


@dataclass(frozen=True, kw_only=True)
class PatternShare:
    """The part of a leak's cost that belongs to one named pattern."""

    id: str
    count: int
    cost_per_100: float


@dataclass(frozen=True, kw_only=True)
class RuleCost:
    """A rule to play by, and the part of a leak's cost that following it would save."""

    rule: str
    game: str
    count: int
    cost_per_100: float


@dataclass(frozen=True, kw_only=True)
class LeakCost(InUnit):
    id: str
    cost_per_100: float
    low: float
    high: float
    count: int
    opportunities: int
    significant: bool
    patterns: list[PatternShare] = field(default_factory=list)
    rules: list[RuleCost] = field(default_factory=list)
    worst_hands: list[CostlyHand] = field(default_factory=list)
    # If a clear leak has stopped, this is when it was last a habit.
    mended_since: datetime | None = None
    # If the cost is clearly below zero, this says what won against these opponents.
    adjustment: str | None = None

    @property
    def is_current(self) -> bool:
        return self.significant and not self.mended_since


class Rate(NamedTuple):
    """A rate per 100 hands, and the bounds of its interval."""

    per_100: float
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class FieldSummary:
    """How the opponents of one game, currency and room deviate from the baseline."""

    game: str
    currency: str
    room: str
    # The number of hands that the style was fitted to.
    hands: int
    # For each habit, this is the share of their chances that the opponents took.
    tendencies: dict[str, float]


@dataclass(frozen=True, kw_only=True)
class LeakReport(Rated):
    player: str | None
    game: str | None
    # The number of priced hands, of which `tournament_hands` were priced in chips.
    hands: int
    tournament_hands: int
    unjudged_hands: int
    unreviewed_hands: int
    # Verdicts that a coach overruled, and the cost per 100 that this took out of the leaks.
    overruled: int = 0
    excused_per_100: float = 0.0
    snows: int
    # The number of snows that won the pot with no showdown.
    snows_worked: int
    simulated: bool
    confidence: float = CONFIDENCE
    small_sample: bool
    # What the leaks together lose to the baseline, without the adjustments: the one figure of
    # playing strength.
    loss_per_100: float
    loss_low: float
    loss_high: float
    fields: list[FieldSummary]
    leaks: list[LeakCost]


@dataclass(frozen=True, kw_only=True)
class OneLeak(Rated):
    # The number of priced hands.
    hands: int
    cost: LeakCost


@dataclass(frozen=True, kw_only=True)
class TrendPeriod:
    """Hands that were played one after another, and their cost."""

    start: datetime
    end: datetime
    # The period's first hand, counted from 1 among all the hands.
    first_hand: int
    hands: int
    cost_per_100: float
    low: float
    high: float


class Direction(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    # This means that the cost has clearly not halved.
    SAME = "about the same"
    UNCLEAR = "cannot tell"


@dataclass(frozen=True, kw_only=True)
class Change:
    """A leak's cost per 100 hands before and after, with intervals as in the leak report."""

    hands_before: int
    hands_after: int
    before: Rate
    after: Rate
    # The cost after, minus the cost before.
    change: Rate
    direction: Direction
    # While it is unclear: the further hands that would likely show it if the cost had halved, or
    # fallen as far as it seems to have. None if no number would, since too few came before.
    hands_needed: int | None


@dataclass(frozen=True, kw_only=True)
class StreetCost:
    """A leak's cost on one street from one seat. These add up to the leak's whole cost."""

    round: int
    kind: str
    # True at or after the draw of a game that has only one.
    single_draw: bool
    # True from the flop on, in a game with a board.
    with_a_board: bool
    seat: str
    count: int
    cost_per_100: float


@dataclass(frozen=True, kw_only=True)
class LeakDetails:
    places: list[StreetCost]
    trend: list[TrendPeriod]


# Resampling a play seen fewer times than this says little about the hands that were not seen.
FEWEST_TIMES = 8


def adjustments_among(leaks: Iterable[LeakCost]) -> list[str]:
    return [leak.id for leak in leaks if leak.adjustment]

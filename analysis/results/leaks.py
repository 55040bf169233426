"""What a player's leaks cost: the records of the leak report."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from analysis.results.hands import PlayedHand
from analysis.results.units import InUnit, Rated

# Of every interval that is shown.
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
    """The part of a leak's cost that has a name."""

    id: str
    count: int
    cost_per_100: float


@dataclass(frozen=True, kw_only=True)
class RuleCost:
    """Which hands, in which spot, and what to do instead; and the part of a leak that it mends."""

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
    # Of a clear leak that has stopped: when it was last a habit.
    mended_since: datetime | None = None
    # Where its cost is clearly below zero: what won, against these opponents.
    adjustment: str | None = None

    @property
    def is_current(self) -> bool:
        return self.significant and not self.mended_since


class Rate(NamedTuple):
    """Per 100 hands, and the bounds of its interval."""

    per_100: float
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class FieldSummary:
    """How the opponents of one game, currency and room stray from the baseline."""

    game: str
    currency: str
    room: str
    # The number that the fit read.
    hands: int
    # By tendency: the share of their chances that the opponents took.
    tendencies: dict[str, float]


@dataclass(frozen=True, kw_only=True)
class LeakReport(Rated):
    player: str | None
    game: str | None
    # Those that were priced, of which `tournament_hands` were priced in chips.
    hands: int
    tournament_hands: int
    unjudged_hands: int
    unreviewed_hands: int
    # Verdicts that a coach overruled, and the cost per 100 that this took out of the leaks.
    overruled: int = 0
    excused_per_100: float = 0.0
    snows: int
    # Those that won the pot with no showdown.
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
    # Those that were priced.
    hands: int
    cost: LeakCost


@dataclass(frozen=True, kw_only=True)
class TrendPeriod:
    """Hands that were played one after another, and their cost."""

    start: datetime
    end: datetime
    # Counted from 1, among all the hands.
    first_hand: int
    hands: int
    cost_per_100: float
    low: float
    high: float


class Direction(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    # Sure enough that the cost has not halved.
    SAME = "about the same"
    UNCLEAR = "cannot tell"


@dataclass(frozen=True, kw_only=True)
class Change:
    """Per 100 hands, with intervals as in the leak report."""

    hands_before: int
    hands_after: int
    before: Rate
    after: Rate
    # After, less before.
    change: Rate
    direction: Direction
    # While it is unclear: the further hands that would likely show it if the cost had halved, or
    # fallen as far as it seems to have. None if no number would, since too few came before.
    hands_needed: int | None


@dataclass(frozen=True, kw_only=True)
class StreetCost:
    """One street from one seat. The places' costs add up to the leak's."""

    round: int
    kind: str
    # At or after the draw of a game that has only one.
    single_draw: bool
    # From the flop on.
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

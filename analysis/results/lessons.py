"""What a player should study: the records of a plan."""

from dataclasses import dataclass
from datetime import datetime

from analysis.results.hands import ListedHand
from analysis.results.units import InUnit, Rated

# A plan is made from this many of the latest hands.
PLANNED_FROM = 5_000


@dataclass(frozen=True, kw_only=True)
class Lesson(InUnit):
    # The habit's id, which `read_habit` parses.
    id: str
    title: str
    leak: str
    game: str
    betting: str
    # The opportunities are the spots in which the baseline seldom makes the play. The count is how
    # often the player made it there, and the share is the baseline's rate.
    count: int
    opportunities: int
    baseline_share: float
    # The cost is over all the plan's hands, and the error is the half-width of its 95% interval.
    cost_per_100: float
    cost_error: float
    rule: str
    hands: list[ListedHand]


@dataclass(frozen=True, kw_only=True)
class MendedHabit:
    id: str
    title: str
    last_seen: datetime


@dataclass(frozen=True, kw_only=True)
class Plan(Rated):
    player: str | None
    game: str | None
    # The priced hands that it is made from.
    hands: int
    unreviewed_hands: int
    simulated: bool
    # The most useful lesson comes first.
    lessons: list[Lesson]
    mended: list[MendedHabit]

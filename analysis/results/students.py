"""A coach's students: their screen names, standings, opens, homework, questions and news."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from analysis.results.hands import PlayedHand, Subject
from analysis.results.leaks import Change, Direction, LeakCost
from analysis.results.practice import SetPractice
from analysis.results.units import InUnit, Rated


class ScreenName(NamedTuple):
    room: str
    name: str
    # The student is None if the name belongs to none.
    student: str | None
    hands: int


@dataclass(frozen=True, kw_only=True)
class Standing(Rated):
    """A student's place on the roster. Intervals are as in the leak report."""

    student: str
    # The number of priced hands.
    hands: int
    last_played: datetime | None
    loss_per_100: float
    loss_low: float
    loss_high: float
    # The trend compares the later half of the hands with the earlier half.
    trend: Direction
    change_per_100: float
    # The costliest clear leak, if there is one.
    top_leak: str | None
    leaks: list[LeakCost]


BASELINE = "the baseline"


@dataclass(frozen=True, kw_only=True)
class SeatOpens:
    seat: str
    # Times that the player was first in. The three shares are of those.
    chances: int
    played: float
    raised: float
    chart_plays: float
    # Hands played that the chart folds, and folded that it plays, and their commonest groups.
    too_loose: int
    too_tight: int
    loose_with: list[str]
    tight_with: list[str]


@dataclass(frozen=True, kw_only=True)
class Opens(InUnit):
    game: str
    # BASELINE, or the name of the coach's file.
    chart: str
    # Why the coach's stored chart of this game cannot be used, if it cannot.
    chart_fault: str | None = None
    seats: list[SeatOpens]
    # This has an item for each line of the coach's chart that faces a raise, named in `seat`. In a
    # line of re-raises, only a re-raise counts as played.
    facing_a_raise: Sequence[SeatOpens] = ()


@dataclass(frozen=True, kw_only=True)
class Frequency:
    """How often a play was made, with a 95% interval. With no opportunities, the share is None."""

    count: int = 0
    opportunities: int = 0
    share: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, kw_only=True)
class Homework(Rated):
    student: str
    leak: str
    # If the homework is on one lesson of that leak, these are the lesson's id and title.
    lesson: str | None = None
    title: str | None = None
    since: date
    # The start of that day where the homework was set, in UTC. Hands count from then.
    starts_at: datetime
    cost: Change
    rate_before: Frequency
    rate_after: Frequency
    practice: SetPractice


class ReportForm(NamedTuple):
    # "html" or "markdown".
    kind: str = "html"
    # A masked report has no opponent's name and no hand's number.
    masked: bool = False
    # This adds the strategy table that fits the first lesson, or else the costliest leak.
    with_table: bool = False
    # The ids of the lessons that the coach chose, in place of the plan's first.
    lessons: tuple[str, ...] = ()
    # The report goes through the hands that have this tag.
    tag: str | None = None
    # The coach's covering note.
    note: str = ""


# This is in characters.
LONGEST_COVERING_NOTE = 5_000
# This is in characters, and limits a reply too.
LONGEST_QUESTION = 2_000


@dataclass(frozen=True, kw_only=True)
class Question(PlayedHand):
    player: str
    student: str
    turn: int
    # These three are of that decision, once the hand is reviewed.
    step: int | None
    cards: str | None
    action: str | None
    question: str
    asked_at: datetime
    reply: str | None
    replied_at: datetime | None
    # When the student first saw the present reply.
    seen_at: datetime | None = None

    @property
    def has_new_reply(self) -> bool:
        return bool(self.reply) and not self.seen_at

    @property
    def subject(self) -> Subject:
        return Subject(self.room, self.hand_no, self.player, self.turn)


@dataclass(frozen=True, kw_only=True)
class DrillAnswer(PlayedHand):
    step: int
    cards: str | None
    best_action: str | None
    answered_at: datetime
    answer: str
    correct: bool


class Visit(NamedTuple):
    """A coach's visit to the roster. The default stands for no visit yet."""

    ended_at: datetime | None = None
    # The id of the latest hand at that time.
    text_id: int = 0


class News(NamedTuple):
    """Counts of what a student has done since a coach's last visit."""

    student: str
    hands: int
    refused: int
    questions: int
    practised: int
    practice_mistakes: int
    drill_answers: int
    right_answers: int

"""Practice: each answer, and what faults cost per 100 decisions, by leak and over time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import fmean, stdev
from typing import NamedTuple

from analysis.margins import Z95
from analysis.results.units import InUnit
from analysis.review.leaks import LEAKS

MOST_SPOTS = 1_000
_PERIODS_SHOWN = 6
# Fewer decisions than this tell nothing of their own spread.
_FEWEST = 10
# Each function gives the first day of the period that a day is in.
_STARTS: dict[str, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(days=day.weekday()),
    "month": lambda day: day.replace(day=1),
}


class Practised(NamedTuple):
    """One decision that was made in practice."""

    day: date
    # The leak that the spot was chosen for, and those that could have shown in it.
    focus: str | None
    chances: Sequence[str]
    # The leak is set only if the play was a fault.
    leak: str | None
    loss: float


class PracticeSpot(NamedTuple):
    """Where a decision was made. Every field is None for an answer whose spot was not stored."""

    players: int | None = None
    seat: str | None = None
    # The stacks and the line so far, as the explorer takes them.
    stacks: str | None = None
    line: str | None = None
    # The line in words, with a line of text for each round and draw.
    story: str | None = None
    # The player's discards.
    dead: str | None = None
    prizes: str | None = None
    board: str | None = None


@dataclass(frozen=True, kw_only=True)
class PracticeAnswer(InUnit):
    practised_at: datetime
    game: str
    betting: str
    # The leak that the spot was chosen for.
    focus: str | None
    round: int
    kind: str
    spot: PracticeSpot
    cards: str
    action: str
    best_action: str
    verdict: str
    # A play that is no fault has no leak, and a loss of 0.
    leak: str | None
    loss: float


class PracticeAnswers(NamedTuple):
    # The number that match, of which `answers` may be only a part.
    total: int
    answers: list[PracticeAnswer]


@dataclass(frozen=True)
class Score:
    decisions: int
    # The share of the decisions that were not faults.
    right: float
    # The error is the half-width of a 95% interval, or None with no fault or too few decisions.
    loss_per_100: float
    error: float | None


@dataclass(frozen=True, kw_only=True)
class LeakProgress:
    # The leak is None in the row for all the decisions that were not chosen for a leak.
    leak: str | None
    focused: bool
    in_all: Score
    by_period: dict[date, Score]


@dataclass(frozen=True, kw_only=True)
class Progress(InUnit):
    period: str
    # The first days of the latest periods that had practice.
    periods: list[date]
    leaks: list[LeakProgress]


@dataclass(frozen=True, kw_only=True)
class SetPractice(InUnit):
    """The practice of one leak since its homework was set. The halves score spots of one unit."""

    spots_set: int | None
    spots_done: int
    first_half: Score | None
    second_half: Score | None


def score(losses: Sequence[float]) -> Score:
    spread = stdev(losses) if len(losses) >= _FEWEST and any(losses) else None
    error = spread and 100 * Z95 * spread / len(losses) ** 0.5
    return Score(len(losses), fmean(not loss for loss in losses), 100 * fmean(losses), error)


def set_practice(
    spots: int | None, done: Sequence[tuple[bool, float]], in_limit: bool
) -> SetPractice:
    """`done` has each spot's `in_limit` and loss. With none in that unit, the other is scored."""
    if done and all(unit != in_limit for unit, _ in done):
        in_limit = not in_limit
    losses = [loss for unit, loss in done if unit == in_limit]
    half = len(losses) // 2
    first, second = map(score, (losses[:half], losses[half:])) if half >= _FEWEST else (None, None)
    return SetPractice(
        in_limit=in_limit,
        spots_set=spots,
        spots_done=len(done),
        first_half=first,
        second_half=second,
    )


def progress(practised: Iterable[Practised], in_limit: bool) -> Progress:
    """Scores practice by leak and period.

    In spots that were chosen for a leak every fault counts, so that the opposite habit does not
    pass for a cure.
    """
    losses = defaultdict[tuple[str | None, bool], list[tuple[date, float]]](list)
    for day, focus, chances, leak, loss in practised:
        losses[focus, bool(focus)].append((day, loss))
        for chance in () if focus else chances:
            losses[chance, False].append((day, loss * (chance == leak)))
    days = {day for some in losses.values() for day, _ in some}
    fitting = (
        name for name, start in _STARTS.items() if len({*map(start, days)}) <= _PERIODS_SHOWN
    )
    period = next(fitting, "month")
    start = _STARTS[period]

    def row(leak: str | None, focused: bool) -> LeakProgress:
        by_period = defaultdict[date, list[float]](list)
        for day, loss in losses[leak, focused]:
            by_period[start(day)].append(loss)
        return LeakProgress(
            leak=leak,
            focused=focused,
            in_all=score([loss for _, loss in losses[leak, focused]]),
            by_period={first: score(some) for first, some in by_period.items()},
        )

    order = [(leak, True) for leak in LEAKS] + [(leak, False) for leak in (None, *LEAKS)]
    return Progress(
        in_limit=in_limit,
        period=period,
        periods=sorted({*map(start, days)})[-_PERIODS_SHOWN:],
        leaks=[row(*key) for key in order if key in losses],
    )

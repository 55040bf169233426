"""A mistake as a question: its choices, which of them are right, and when to ask it again."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from analysis.results.hands import ReviewedDecision, Subject

# The wait before a question returns, indexed by the right answers in a row. A missed question comes
# back within minutes.
WAITS = (timedelta(minutes=3), *(timedelta(days=days) for days in (1, 3, 7, 21, 60)))
LEARNED_AFTER = 3

_ORDER = ("fold", "check", "call", "bet", "raise", "pat", "draw")
_SIZE = re.compile(r"(?:(?<=^bet)|(?<=^raise) to) ([\d.]+).*")


def choices(decision: ReviewedDecision) -> list[str]:
    """Returns the possible answers, in a fixed order that does not hint at the right one."""
    priced = [option.action for option in decision.options]
    actions = priced if len(priced) > 1 else _plain_plays(decision)
    return sorted(actions, key=_place)


def _place(action: str) -> tuple[int, float, str]:
    size = _SIZE.search(action)
    return _ORDER.index(action.split()[0]), float(size[1]) if size else 0, action


def plain(action: str) -> str:
    """Returns the action without its size or its hold.

    >>> [*map(plain, ["raise to 40 all-in", "bet 4.5", "draw 1, keep As 2h 5d"])]
    ['raise', 'bet', 'draw 1']
    """
    return _SIZE.sub("", action).partition(",")[0]


def _plain_plays(decision: ReviewedDecision) -> list[str]:
    """Returns the usual choices, for a decision that has no other priced option."""
    if decision.kind == "draw":
        plays = ["pat", "draw 1", "draw 2", "draw 3"]
    elif decision.to_call != 0 and plain(decision.action) not in ("check", "bet"):
        plays = ["fold", "call", "raise"]
    else:
        plays = ["check", "bet" if decision.round else "raise"]
    # A named hold or size takes the place of the bare play.
    named = {plain(a): a for a in (decision.best_action, decision.action) if a}
    return [*({play: play for play in plays} | named).values()]


def best_answer(decision: ReviewedDecision) -> str | None:
    """Returns the best action, or None if only a coach faults the play, whose choice is unknown."""
    return None if decision.best_action == decision.action else decision.best_action


def right_answers(decision: ReviewedDecision) -> list[str]:
    """The best answer and any that is as good. With no best answer, any play but the one made."""
    others = [action for action in choices(decision) if action != decision.action]
    options = {option.action: option for option in decision.options}
    if not (best := options.get(best_answer(decision) or "")):
        return others
    # An answer must be within the error of the best play, and nearer to it than to the mistake.
    least = max(best.gain - best.error, best.gain / 2)
    return [action for action in others if options[action].gain >= least]


@dataclass(frozen=True, kw_only=True)
class Drill:
    # The question is None if nothing is due and nothing is new.
    question: Subject | None
    new: int
    due: int
    # These questions are answered and not yet due again. The learned ones are among them.
    waiting: int
    learned: int
    next_due: datetime | None
    answers: int
    correct: int

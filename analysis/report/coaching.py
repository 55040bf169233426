"""The sentences that the terminal, the dashboard and the leak report share about coaching."""

from analysis.plurals import counted
from analysis.report import findings, wording
from analysis.results.hands import ListedNote
from analysis.results.leaks import (
    CONFIDENCE,
    Change,
    Direction,
    LeakCost,
    Rate,
)
from analysis.review.leaks import LEAKS
from analysis.review.patterns import PATTERNS

TREND = (
    f"Intervals are {CONFIDENCE:.0%}. The trend compares the later half of a student's hands "
    "with the earlier half, and is named only where that is more than chance."
)
HOMEWORK = (
    f"Costs are in big bets per 100 hands, with {CONFIDENCE:.0%} intervals. A leak that was picked "
    "for looking costly tends to look a little better afterwards by chance alone."
)
OPENS = (
    "Only hands in which nobody had yet entered. Too loose is a hand played that the chart folds, "
    "and too tight one folded that it plays. On the baseline's chart, hands that it mixes "
    "count as neither."
)
SIDE_BY_SIDE = (
    f"A star marks a clear leak, and a cost has its {CONFIDENCE:.0%} interval in brackets. A "
    "statistic has the baseline's figure for the same spots."
)
METHOD = (
    "Each decision is priced by playing the hand out many times, from only what you could see. "
    f"{findings.LIMITS} Luck is that of your own cards; the luck of your opponents' stays in the "
    "result. Trust a leak over many hands more than the verdict on one."
)


def rate(found: Rate, sign: str = "") -> str:
    """
    >>> rate(Rate(1.24, 0.5, 2))
    '1.2 (0.5 to 2.0)'
    """
    return (
        f"{found.per_100:{sign}z,.1f} ({wording.figure(found.low)} to {wording.figure(found.high)})"
    )


def did_it_work(change: Change) -> str:
    moved = f"The cost per 100 hands changed by {rate(change.change, '+')}."
    if not change.hands_before:
        return "No priced hand comes before that day, so there is nothing to compare with."
    if change.direction is not Direction.UNCLEAR:
        found = {Direction.BETTER: "It worked.", Direction.WORSE: "It has got worse."}
        return f"{found.get(change.direction, 'The cost has not halved.')} {moved}"
    so_far = f"Too early to tell. {moved}" if change.hands_after else "No hands since then."
    if change.hands_needed:
        return (
            f"{so_far} About {change.hands_needed:,} more hands would show a fall of half or more."
        )
    return (
        f"{so_far} The hands before show the leak too faintly to prove a fall; earlier ones "
        "would help."
    )


def advice(leak: LeakCost) -> str:
    """What to do. A leak that may be chance must not change anyone's play."""
    if leak.significant:
        return LEAKS[leak.id].fix
    if findings.finding(leak) == findings.UNCLEAR:
        return "These hands cannot tell this from chance. Change nothing for it yet, and send more."
    return "This costs you little or nothing. Leave it as it is."


def main_pattern(leak: LeakCost) -> str:
    part = next((p for p in leak.patterns if p.cost_per_100 >= leak.cost_per_100 / 4 > 0), None)
    if not part or not leak.significant:
        return ""
    return f"Its costliest form: {PATTERNS[part.id].name} ({counted(part.count, 'time')})."


def what_is_noted(note: ListedNote) -> str:
    if note.kind is None or note.round is None:
        return f"Decision {note.turn}, not yet reviewed" if note.turn else "The whole hand"
    return f"{wording.moment(note.game, note.round, note.kind).capitalize()}: {note.action}"

"""The sentences that the terminal, the dashboard and the leak report share about coaching."""

from collections.abc import Sequence
from typing import Any

from analysis.odds.starting_hands import outside_a_chart
from analysis.plurals import counted
from analysis.report import findings, wording
from analysis.results.leaks import (
    CONFIDENCE,
    FEWEST_HANDS_TO_RANK,
    Change,
    Direction,
    LeakCost,
    LeakReport,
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
OPENS_HEADINGS = ("Seat", "First in", "Played", "Raised", "Chart plays", "Too loose", "Too tight")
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


def loss(standing: Any) -> str:
    if standing.hands < FEWEST_HANDS_TO_RANK:
        return "too few hands"
    return rate(Rate(standing.loss_per_100, standing.loss_low, standing.loss_high))


def trend(standing: Any) -> str:
    moved = standing.trend in (Direction.BETTER, Direction.WORSE)
    return f"{standing.trend} by {abs(standing.change_per_100):.1f}" if moved else "no clear change"


def top_leak(standing: Any) -> str:
    leak = next((leak for leak in standing.leaks if leak.id == standing.top_leak), None)
    return f"{LEAKS[leak.id].name}, {wording.figure(leak.cost_per_100)}" if leak else "none clear"


def how_often(found: Any) -> str:
    if found.share is None:
        return "no chances"
    return (
        f"{found.share:.0%} ({100 * found.low:.0f} to {found.high:.0%}) of "
        f"{counted(found.opportunities, 'chance')}"
    )


def before_and_after(work: Any) -> list[list[str]]:
    """Rows of a name, the hands, how often, and the cost."""
    cost = work.cost
    return [
        [name, f"{hands:,}", how_often(often), rate(paid) if hands else "-"]
        for name, hands, often, paid in (
            ("Before", cost.hands_before, work.rate_before, cost.before),
            ("After", cost.hands_after, work.rate_after, cost.after),
        )
    ]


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


def what_is_noted(note: Any) -> str:
    if note.kind is None:
        return f"Decision {note.turn}, not yet reviewed" if note.turn else "The whole hand"
    return f"{wording.moment(note.game, note.round, note.kind).capitalize()}: {note.action}"


def leaks_side_by_side(reports: Sequence[LeakReport]) -> list[list[str]]:
    """Rows of a name and each player's figure, the costliest leaks first."""
    by_id = [{leak.id: leak for leak in report.leaks} for report in reports]
    order = sorted(LEAKS, key=lambda leak: -max(theirs[leak].cost_per_100 for theirs in by_id))

    def cost(leak: LeakCost) -> str:
        return "*" * leak.significant + rate(Rate(leak.cost_per_100, leak.low, leak.high))

    return [
        ["Hands priced", *(f"{report.hands:,}" for report in reports)],
        ["All mistakes", *(rate(Rate(r.loss_per_100, r.loss_low, r.loss_high)) for r in reports)],
        *([LEAKS[leak].name, *(cost(theirs[leak]) for theirs in by_id)] for leak in order),
    ]


def statistics_side_by_side(reports: Sequence[Any]) -> list[list[str]]:
    return [
        [both[0].name, *(f"{s.shown(s.value)} ({s.shown(s.baseline)})" for s in both)]
        for both in zip(*(report.statistics for report in reports), strict=True)
    ]


def opens_row(seat: Any) -> list[str]:
    def off_chart(count: int, groups: list[str]) -> str:
        return f"{count:,}: {'; '.join(map(outside_a_chart, groups[:2]))}" if count else "0"

    return [
        seat.seat.capitalize(),
        f"{seat.chances:,}",
        *(f"{share:.0%}" for share in (seat.played, seat.raised, seat.chart_plays)),
        off_chart(seat.too_loose, seat.loose_with),
        off_chart(seat.too_tight, seat.tight_with),
    ]

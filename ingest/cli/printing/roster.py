"""The roster, and two students side by side, for the terminal."""

from collections.abc import Sequence

from analysis.report import coaching, wording
from analysis.results.leaks import UNIT, LeakCost, LeakReport
from analysis.results.statistics import StatisticsReport
from analysis.results.students import Standing
from analysis.review.leaks import LEAKS
from ingest.cli.terminal import explain, print_table, say


def _cost(leak: LeakCost) -> str:
    return "*" * leak.significant + wording.figure(leak.cost_per_100)


def print_standings(standings: Sequence[Standing], unreviewed_hands: int) -> None:
    if not standings:
        say("There are no students yet. Start with: standpat import FOLDER --student NAME")
        return
    if unreviewed_hands:
        explain(wording.unreviewed(unreviewed_hands), style="yellow")
    say(f"Lost to mistakes, in {UNIT}", style="bold")
    print_table(
        ["Student", "Hands", "Lost", "Trend", "Top leak"],
        [
            [s.student, f"{s.hands:,}", coaching.loss(s), coaching.trend(s), coaching.top_leak(s)]
            for s in standings
        ],
        right=[1, 2],
    )
    if not (costs := [{leak.id: _cost(leak) for leak in s.leaks} for s in standings if s.hands]):
        return
    say()
    print_table(
        ["Leak", *(s.student for s in standings if s.hands)],
        [[leak.name, *(theirs[leak.id] for theirs in costs)] for leak in LEAKS.values()],
        right=range(1, len(costs) + 1),
    )
    say()
    explain(f"A star marks a clear leak. {coaching.TREND}", style="dim")


def print_side_by_side(leaks: Sequence[LeakReport], statistics: Sequence[StatisticsReport]) -> None:
    names = [str(report.player) for report in leaks]
    print_table(["Big bets per 100", *names], coaching.leaks_side_by_side(leaks), right=[1, 2])
    say()
    print_table(["Statistic", *names], coaching.statistics_side_by_side(statistics), right=[1, 2])
    say()
    explain(coaching.SIDE_BY_SIDE, style="dim")

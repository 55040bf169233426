"""The leak report, for the terminal."""

from collections.abc import Sequence
from pathlib import Path

from analysis.report import findings, wording
from analysis.results.leaks import UNIT, CostlyHand, LeakReport
from analysis.review.leaks import LEAKS
from ingest.cli.terminal import explain, print_table, say

_SMALL_PRINT = f"{findings.LEGEND} {findings.LIMITS}"


def print_leaks(report: LeakReport) -> None:
    if report.simulated:
        explain(wording.SIMULATED, style="yellow")
    _print_costs(report)
    _print_worst_hands(report)
    if report.hands:
        say()
        if report.snows:
            say(findings.snows(report))
        for field in report.fields:
            explain(findings.opponents(field))
        say("To go through a hand: standpat hand NUMBER")
        explain(_SMALL_PRINT, style="dim")


def print_demo(database: Path, reports: Sequence[LeakReport]) -> None:
    explain(wording.SIMULATED, style="yellow")
    say()
    print_table(
        ["Student", "Hands", "Lost/100", "Top leak"],
        [
            [
                report.player,
                f"{report.hands:,}",
                wording.figure(report.loss_per_100),
                next((LEAKS[leak.id].name for leak in report.leaks if leak.significant), "none"),
            ]
            for report in sorted(reports, key=lambda report: -report.loss_per_100)
        ],
        right=[1, 2],
    )
    say()
    explain(f"Losses are in {UNIT}, against standpat's baseline.", style="dim")
    say(f'To try any command on these hands, add: --db "{database}"')
    say("For your own hands: standpat import FOLDER")


def _print_costs(report: LeakReport) -> None:
    say(f"Leaks of {report.player}: {findings.scope(report)}", style="bold")
    explain(findings.headline(report))
    if report.hands:
        explain(findings.strength(report))
    for caveat in findings.caveats(report):
        explain(caveat, style="yellow")
    if report.unreviewed_hands:
        explain(wording.unreviewed(report.unreviewed_hands), style="yellow")
    if report.hands:
        say()
        print_table(
            [
                "Leak",
                "Cost/100",
                f"{report.confidence:.0%} interval",
                "Count",
                "Opportunities",
                "Finding",
            ],
            [
                [
                    LEAKS[leak.id].name,
                    wording.figure(leak.cost_per_100, 2),
                    findings.interval(leak),
                    f"{leak.count:,}",
                    f"{leak.opportunities:,}",
                    findings.finding(leak),
                ]
                for leak in report.leaks
            ],
            right=range(1, 5),
            bold=[at for at, leak in enumerate(report.leaks) if leak.significant],
        )


def _print_worst_hands(report: LeakReport) -> None:
    for leak in report.leaks:
        if leak.worst_hands:
            say()
            say(
                f"{LEAKS[leak.id].name}, worst hands (its cost over the whole hand, in big bets):",
                style="bold",
            )
            for hand in leak.worst_hands:
                say(f"  {hand.cost:4.2f}  #{hand.hand_no}  {_story(hand)}")
                if leak.significant:
                    explain(hand.explanation, style="dim", indent=8)
            if leak.significant and (named := findings.patterns(leak)):
                explain(named, indent=2)


def _story(hand: CostlyHand) -> str:
    better = "" if hand.best_action == hand.action else f"; best: {hand.best_action}"
    when = wording.moment(hand.game, hand.round, hand.kind)
    return f"[{hand.cards}] {when}: {hand.action} ({hand.verdict}{better})"

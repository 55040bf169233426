"""The command that prints a player's leaks."""

import typer

from analysis.report import findings, tables, wording
from analysis.results.leaks import CostlyHand, LeakReport
from analysis.results.selection import Selection
from analysis.review.leaks import LEAKS
from ingest.cli.command import Run, command
from ingest.cli.filters import Filters
from ingest.cli.terminal import explain, print_table, say

app = typer.Typer()

_SMALL_PRINT = f"{findings.LEGEND} {findings.LIMITS}"


@command(app, "leaks --player Hero --game badugi")
def leaks(run: Run, filters: Filters) -> None:
    """Print a player's leaks by cost, with the worst hands of each."""
    run.answer_for_a_player(filters, lambda workspace, whose: workspace.leak_report(whose), _print)


def _print(report: LeakReport, _: Selection) -> None:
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
        clear = [at for at, leak in enumerate(report.leaks) if leak.significant]
        print_table(tables.leaks(report), bold=clear)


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

"""A student's audit and homework, for the terminal."""

from collections.abc import Sequence

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.report import coaching, findings, wording
from analysis.results.hands import ListedHand
from analysis.results.leaks import LeakReport
from analysis.results.students import Homework, Opens
from analysis.review.leaks import LEAKS
from ingest.cli.terminal import explain, print_table, say


def print_audit(
    report: LeakReport,
    filters: Sequence[str],
    queue: Sequence[ListedHand],
    left: int,
    opens: Sequence[Opens],
) -> None:
    if report.simulated:
        explain(wording.SIMULATED, style="yellow")
    say(f"Audit of {report.player}: {findings.scope(report)}", style="bold")
    if filters:
        say(f"Only: {', '.join(filters)}.")
    explain(findings.headline(report))
    for caveat in findings.caveats(report):
        explain(caveat, style="yellow")
    if report.unreviewed_hands:
        explain(wording.unreviewed(report.unreviewed_hands), style="yellow")
    for leak in report.leaks[:3] if report.hands else ():
        bounds = f" ({findings.interval(leak)})" * bool(findings.interval(leak))
        say(
            f"  {LEAKS[leak.id].name}: {wording.figure(leak.cost_per_100, 2)} per "
            f"100{bounds}, {findings.finding(leak)}"
        )
    say()
    say(f"To go through: {counted(left, 'hand')}, worst first", style="bold")
    for hand in queue:
        say(
            f"  {hand.loss or 0:4.2f}  #{hand.hand_no}  [{hand.cards}] "
            f"{wording.what_went_wrong(hand)}"
        )
    if queue:
        whose = f'--player "{report.player}"'
        say(f"Costs are in big bets. To see one: standpat hand NUMBER {whose}", style="dim")
        say(f"To tick it off: standpat note NUMBER --tick {whose}", style="dim")
    for game in opens:
        say()
        say(f"{GAMES[game.game].name}, first in, against {game.chart}", style="bold")
        print_table(
            coaching.OPENS_HEADINGS, [*map(coaching.opens_row, game.seats)], right=range(1, 5)
        )
    if opens:
        explain(coaching.OPENS, style="dim")


def print_homework(assigned: Sequence[Homework]) -> None:
    for work in assigned:
        say(f"{work.student}: {LEAKS[work.leak].name.lower()}, from {work.since}", style="bold")
        explain(coaching.did_it_work(work.cost))
        print_table(
            ["", "Hands", "How often", "Cost per 100"],
            coaching.before_and_after(work),
            right=[1, 2, 3],
        )
        say()
    if assigned:
        explain(coaching.HOMEWORK, style="dim")
    else:
        say("No homework. Assign some with: standpat homework --student NAME --assign LEAK")

"""The command that prints a player's statistics."""

from typing import Annotated

import typer

from analysis.plurals import counted
from analysis.report import tables, wording
from analysis.results.statistics import FEW_CHANCES, StatisticsReport
from ingest.cli.command import Run, command
from ingest.cli.filters import Filters
from ingest.cli.terminal import explain, print_table, say

app = typer.Typer()

_SMALL_PRINT = (
    "Baseline is what standpat's baseline would have done with your cards in the same spots. In "
    "the tables by seat and street, its figure is under yours, and a star marks fewer than "
    f"{FEW_CHANCES} chances. A difference is not yet a leak. For what it costs: standpat leaks"
)


@command(app, "stats --game 27td --definitions")
def stats(
    run: Run,
    filters: Filters,
    definitions: Annotated[
        bool, typer.Option("--definitions", help="Say what each statistic means.")
    ] = False,
) -> None:
    """Print a player's statistics, beside the baseline's."""
    run.answer_for_a_player(
        filters,
        lambda workspace, whose: workspace.statistics_report(whose),
        lambda report, _: _print(report, definitions=definitions),
    )


def _print(report: StatisticsReport, *, definitions: bool) -> None:
    if report.simulated:
        explain(wording.SIMULATED, style="yellow")
    hands = counted(report.hands, "hand")
    say(f"Statistics of {report.player}: {hands}, {wording.games(report.game)}", style="bold")
    if report.unreviewed_hands:
        explain(wording.unreviewed(report.unreviewed_hands), style="yellow")
    if report.other_hands:
        others = counted(report.other_hands, "hand")
        explain(f"Left out: {others} of games that are not priced. To see one, add --game ID.")
    if report.hands and not any(statistic.chances for statistic in report.statistics):
        explain("There is nothing to count. Games with a board or open cards have no statistics.")
    elif report.hands:
        splits = (tables.statistics_split(report.statistics, by_seat=by) for by in (True, False))
        for table in (tables.statistics(report.statistics), *splits):
            if table.rows:
                say()
                print_table(table)
        say()
        explain(_SMALL_PRINT, style="dim")
    if definitions:
        for statistic in report.statistics:
            say()
            say(statistic.name, style="bold")
            explain(statistic.definition, indent=2)
    else:
        say("For what each statistic means: standpat stats --definitions")

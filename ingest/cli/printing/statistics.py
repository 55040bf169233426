"""A player's statistics, for the terminal."""

from collections.abc import Mapping, Sequence

from analysis.plurals import counted
from analysis.poker.hand import SEATS
from analysis.report import wording
from analysis.results.statistics import FEW_CHANCES, Figure, PlayerStatistic, StatisticsReport
from ingest.cli.terminal import explain, print_table, say

_STREETS = ("1", "2", "3")
_SMALL_PRINT = (
    "Baseline is what standpat's baseline would have done with your cards in the same spots. In "
    "the tables by seat and street, each cell is you / the baseline, and a star marks fewer than "
    f"{FEW_CHANCES} chances. A difference is not yet a leak. For what it costs: standpat leaks"
)


def print_statistics(report: StatisticsReport, *, definitions: bool) -> None:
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
        say()
        print_table(
            ["Statistic", "You", "95% interval", "Baseline", "Chances"],
            [
                [
                    s.name,
                    s.shown(s.value),
                    s.shown_interval(),
                    s.shown(s.baseline),
                    f"{s.chances:,}",
                ]
                for s in report.statistics
            ],
            right=range(1, 5),
        )
        seats = [seat for seat in SEATS if any(seat in s.by_seat for s in report.statistics)]
        by_seat = [(s, s.by_seat) for s in report.statistics]
        _print_cells(["By seat", *map(str.capitalize, seats)], seats, by_seat)
        by_street = [(s, s.by_street) for s in report.statistics]
        _print_cells(["At or after", *(f"Draw {n}" for n in _STREETS)], _STREETS, by_street)
        say()
        explain(_SMALL_PRINT, style="dim")
    if definitions:
        for statistic in report.statistics:
            say()
            say(statistic.name, style="bold")
            explain(statistic.definition, indent=2)
    else:
        say("For what each statistic means: standpat stats --definitions")


def _print_cells(
    headings: Sequence[str],
    keys: Sequence[str],
    figures: Sequence[tuple[PlayerStatistic, Mapping[str, Figure]]],
) -> None:
    rows = [[s.name, *(_cell(s, by.get(key)) for key in keys)] for s, by in figures if by]
    if rows:
        say()
        print_table(headings, rows, right=range(1, len(headings)))


def _cell(statistic: PlayerStatistic, figure: Figure | None) -> str:
    if figure is None:
        return ""
    you, baseline = statistic.shown(figure.value), statistic.shown(figure.baseline)
    few = "*" if figure.chances < FEW_CHANCES else ""
    return f"{few}{you.removesuffix('%') if figure.baseline is not None else you}/{baseline}"

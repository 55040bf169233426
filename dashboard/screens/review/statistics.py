"""Statistics beside the baseline's, and results by starting hand."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

import streamlit as st

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.poker.hand import SEATS
from analysis.poker.money import unit_of
from analysis.report import findings, tables, wording
from analysis.report.markup import link, signed
from analysis.report.tables import number
from analysis.results.selection import Selection
from analysis.results.statistics import FEW_CHANCES, PlayerStatistic
from dashboard.state import addresses, filters
from dashboard.state.visit import workspace
from dashboard.widgets import figures
from dashboard.widgets.panels import panel, redirect, shared_table, table, two_lines
from dashboard.widgets.text import literal

_BASELINE = (
    "The baseline's figure is what it would have done with your cards in the same spots. A "
    "difference is not yet a leak: the Leaks page says what it costs."
)


def _statistics(selection: Selection) -> list[PlayerStatistic]:
    report = workspace().statistics.statistics_report(selection)
    figures.left_out(report, "statistics")
    if not (counted_ones := [statistic for statistic in report.statistics if statistic.chances]):
        filters.no_hands("reviewed hands of a game without a board or open cards")
    elif report.other_hands:
        others = counted(report.other_hands, "hand")
        st.caption(f"Left out: {others} of games that are not priced. Choose one above to see it.")
    return counted_ones


def show_overall(selection: Selection) -> None:
    if statistics := _statistics(selection):
        columns, rows = tables.statistics(statistics)
        named = (
            [two_lines(s.name, s.definition), *row[1:]]
            for s, row in zip(statistics, rows, strict=True)
        )
        table("statistics", columns, named)
        st.caption(_BASELINE)


def show_split(selection: Selection, *, by_seat: bool) -> None:
    if (split := tables.statistics_split(_statistics(selection), by_seat=by_seat)).rows:
        shared_table("cells", split)
        st.caption(f"A star marks fewer than {FEW_CHANCES} chances. {_BASELINE}")


def _heading(game: str, in_limit: bool) -> str:
    return GAMES[game].name + ("" if in_limit else ", half-pot, pot-limit and no-limit")


def show_starting_hands(selection: Selection) -> None:
    if not (groups := workspace().statistics.starting_hand_results(selection)):
        filters.no_hands("reviewed hands of a game without a board or open cards")
        return
    figures.play_money(workspace().filters.play_money(selection), "starting hands")
    if unjudged := findings.unjudged(workspace().statistics.statistics_report(selection).unjudged):
        st.caption(f":material/info: {literal(unjudged)}")
    for (game, in_limit), rows in groupby(groups, lambda group: (group.game, group.in_limit)):
        unit = unit_of(in_limit)
        st.subheader(_heading(game, in_limit), anchor=False)
        table(
            f"groups {game} {in_limit}",
            [
                "Starting hand",
                *(number("Dealt", "times"), number("Played"), number("Result", f"{unit} a hand")),
                number("Lost to mistakes", f"{unit} in all"),
            ],
            [
                [
                    link(group.name, addresses.of_hands_in(game, group=group.name)),
                    f"{group.hands:,}",
                    f"{group.played:.0%}",
                    signed(wording.estimate(group.result, group.result_error, "+", 2)),
                    wording.lost(group.lost),
                ]
                for group in rows
            ],
            opens=True,
        )
    st.caption("Results include the blinds, and ± is a 95% interval. Click a group for its hands.")


def show_the_grid(selection: Selection) -> None:
    if not (cells := workspace().statistics.starting_hand_grid(selection)):
        filters.no_hands("priced hands")
        return
    figures.play_money(workspace().filters.play_money(selection), "grid")
    groups = workspace().statistics.starting_hand_results(selection)
    for (game, in_limit), rows in groupby(groups, lambda group: (group.game, group.in_limit)):
        its = {(c.name, c.seat): c for c in cells if (c.game, c.in_limit) == (game, in_limit)}
        if its:
            st.subheader(_heading(game, in_limit), anchor=False)
            names = [group.name for group in rows if any(name == group.name for name, _ in its)]
            seats = [seat for seat in SEATS if any(seat == at for _, at in its)]
            panel(
                "hand_grid",
                f"grid {game} {in_limit}",
                game=game,
                names=names,
                seats=seats,
                cells=its,
            )
            st.caption(
                "Under how often you played a hand are the baseline's share in the same spots, and "
                f"your result in {unit_of(in_limit)} a hand. Red is looser than the baseline by "
                "more than chance, and blue is tighter. Click a cell for its hands."
            )


if st.query_params.get("tab") == "Opponents":
    # A released version had a tab named Opponents, so bookmarks may still point to it.
    redirect(addresses.of("opponents", opponent=st.query_params.get("opponent")))
    st.stop()
st.header("Statistics", anchor=False)
TABS: dict[str, Callable[[Selection], None]] = {
    "You and the baseline": show_overall,
    "By seat": partial(show_split, by_seat=True),
    "By street": partial(show_split, by_seat=False),
    "Starting hands": show_starting_hands,
    "Hands by seat": show_the_grid,
}
filters.show_tabs(TABS, "tab")

"""Statistics beside the baseline's, results by starting hand, and the opponents."""

from collections.abc import Callable, Mapping
from itertools import groupby

import streamlit as st
from markupsafe import Markup

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.poker.hand import SEATS
from analysis.report import wording
from analysis.report.markup import link, signed
from analysis.results.selection import Selection
from analysis.results.statistics import FEW_CHANCES, HANDS_FOR_OPPONENTS, Figure, PlayerStatistic
from dashboard.state import addresses, clock, filters, loaders
from dashboard.widgets import figures as showing
from dashboard.widgets.panels import number, table, two_lines

_OPPONENTS_A_PAGE = 25
_BASELINE = (
    "The baseline's figure is what it would have done with your cards in the same spots. A "
    "difference is not yet a leak: the Leaks page says what it costs."
)


def _statistics(selection: Selection) -> list[PlayerStatistic]:
    report = loaders.statistics(selection)
    if not (counted_ones := [statistic for statistic in report.statistics if statistic.chances]):
        filters.no_hands("reviewed hands of a game without a board or open cards")
    elif report.other_hands:
        others = counted(report.other_hands, "hand")
        st.caption(f"Left out: {others} of games that are not priced. Choose a game to see them.")
    return counted_ones


def show_overall(selection: Selection) -> None:
    if statistics := _statistics(selection):
        table(
            "statistics",
            ["Statistic", *map(number, ("You", "95% interval", "Baseline", "Chances"))],
            [
                [
                    two_lines(s.name, s.definition),
                    Markup("<b>{}</b>").format(s.shown(s.value)),
                    s.shown_interval(),
                    s.shown(s.baseline),
                    f"{s.chances:,}",
                ]
                for s in statistics
            ],
        )
        st.caption(_BASELINE)


def _show_cells(
    selection: Selection,
    headings: Mapping[str, str],
    figures: Callable[[PlayerStatistic], Mapping[str, Figure]],
) -> None:
    def cell(statistic: PlayerStatistic, figure: Figure | None) -> object:
        if not figure:
            return ""
        few = "*" * (figure.chances < FEW_CHANCES)
        return two_lines(few + statistic.shown(figure.value), statistic.shown(figure.baseline))

    if statistics := [statistic for statistic in _statistics(selection) if figures(statistic)]:
        keys = [key for key in headings if any(key in figures(s) for s in statistics)]
        table(
            "cells",
            ["You, over the baseline", *(number(headings[key]) for key in keys)],
            [[s.name, *(cell(s, figures(s).get(key)) for key in keys)] for s in statistics],
        )
        st.caption(f"A star marks fewer than {FEW_CHANCES} chances. {_BASELINE}")


def show_by_seat(selection: Selection) -> None:
    _show_cells(selection, {seat: seat.capitalize() for seat in SEATS}, lambda s: s.by_seat)


def show_by_street(selection: Selection) -> None:
    _show_cells(selection, {n: f"At or after draw {n}" for n in "123"}, lambda s: s.by_street)


def show_starting_hands(selection: Selection) -> None:
    if not (groups := loaders.starting_hands(selection)):
        filters.no_hands("reviewed hands of a game without a board or open cards")
        return
    for (game, in_limit), rows in groupby(groups, lambda group: (group.game, group.in_limit)):
        name, unit = GAMES[game].name, "big bets" if in_limit else "big blinds"
        st.subheader(name + ("" if in_limit else ", pot-limit and no-limit"), anchor=False)
        table(
            f"groups {game} {in_limit}",
            [
                "Starting hand",
                *(number("Dealt", "times"), number("Played"), number("Result", f"{unit} a hand")),
                number("Lost to mistakes", "big bets in all"),
            ],
            [
                [
                    link(group.name, addresses.of("hands", game=name, group=group.name)),
                    f"{group.hands:,}",
                    f"{group.played:.0%}",
                    signed(wording.estimate(group.result, group.result_error, "+", 2)),
                    wording.estimate(group.lost),
                ]
                for group in rows
            ],
            opens=True,
        )
    st.caption("Results include the blinds, and ± is a 95% interval. Click a group for its hands.")


def show_opponents(selection: Selection) -> None:
    if not (opponents := loaders.opponents(selection)):
        filters.no_hands()
        return
    wanted = st.text_input(
        "Find an opponent", key="opponent", width=240, live=True, bind="query-params"
    ).casefold()
    found = [opponent for opponent in opponents if wanted in opponent.name.casefold()]
    listing = st.container()
    skip = showing.page_to_show(len(found), _OPPONENTS_A_PAGE, f"opponents {selection} {wanted}")
    with listing:
        table(
            "opponents",
            [
                "Opponent",
                *(number("Hands"), number("VPIP"), number("First draw", "cards")),
                *(number("Stood pat", "of draws"), number("Showed", "hands")),
                clock.column("Last seen", "number roomy"),
            ],
            [
                [
                    two_lines(Markup('<span class="typed">{}</span>').format(o.name), o.room),
                    f"{o.hands:,}",
                    f"{'*' * (o.hands < FEW_CHANCES)}{o.vpip:.0%}",
                    wording.estimate(o.first_draw),
                    "-" if o.pat is None else f"{o.pat:.0%}",
                    f"{o.shown:,}",
                    clock.when(o.last_seen),
                ]
                for o in found[skip : skip + _OPPONENTS_A_PAGE]
            ],
        )
    st.caption(
        f"The {len(opponents):,} whom you met most in your own latest {HANDS_FOR_OPPONENTS:,} "
        f"hands. A star marks fewer than {FEW_CHANCES} hands, which say little."
    )


selection = filters.selection()
st.header("Statistics", anchor=False)
TABS = {
    "You and the baseline": show_overall,
    "By seat": show_by_seat,
    "By street": show_by_street,
    "Starting hands": show_starting_hands,
    "Opponents": show_opponents,
}
for tab, show in zip(st.tabs([*TABS], key="tab", bind="query-params"), TABS.values(), strict=True):
    if tab.open:
        with tab:
            show(selection)

"""Statistics beside the baseline's, results by starting hand, and the opponents."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

import streamlit as st
from markupsafe import Markup

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.report import tables, wording
from analysis.report.markup import link, signed
from analysis.report.tables import number
from analysis.results.selection import Selection
from analysis.results.statistics import FEW_CHANCES, HANDS_FOR_OPPONENTS, PlayerStatistic
from dashboard.state import addresses, clock, filters
from dashboard.state.visit import workspace
from dashboard.widgets import figures
from dashboard.widgets.panels import shared_table, table, two_lines

_OPPONENTS_A_PAGE = 25
_BASELINE = (
    "The baseline's figure is what it would have done with your cards in the same spots. A "
    "difference is not yet a leak: the Leaks page says what it costs."
)


def _statistics(selection: Selection) -> list[PlayerStatistic]:
    report = workspace().statistics_report(selection)
    if not (counted_ones := [statistic for statistic in report.statistics if statistic.chances]):
        filters.no_hands("reviewed hands of a game without a board or open cards")
    elif report.other_hands:
        others = counted(report.other_hands, "hand")
        st.caption(f"Left out: {others} of games that are not priced. Choose a game to see them.")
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


def show_starting_hands(selection: Selection) -> None:
    if not (groups := workspace().starting_hand_results(selection)):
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
    if not (opponents := workspace().opponents(selection)):
        filters.no_hands()
        return
    wanted = st.text_input(
        "Find an opponent", key="opponent", width=240, live=True, bind="query-params"
    ).casefold()
    found = [opponent for opponent in opponents if wanted in opponent.name.casefold()]
    with figures.paged(len(found), _OPPONENTS_A_PAGE, f"opponents {selection} {wanted}") as skip:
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
                    wording.starred(f"{o.vpip:.0%}", o.hands < FEW_CHANCES),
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
TABS: dict[str, Callable[[Selection], None]] = {
    "You and the baseline": show_overall,
    "By seat": partial(show_split, by_seat=True),
    "By street": partial(show_split, by_seat=False),
    "Starting hands": show_starting_hands,
    "Opponents": show_opponents,
}
for tab, show in zip(st.tabs([*TABS], key="tab", bind="query-params"), TABS.values(), strict=True):
    if tab.open:
        with tab:
            show(selection)

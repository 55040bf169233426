"""Figures and summaries that several pages show, and the pages of a long list."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.report import findings, wording
from analysis.results.leaks import LeakReport
from analysis.results.selection import PlayMoney, Selection
from analysis.results.sessions import Session
from analysis.results.units import Rated
from analysis.zones import in_zone
from dashboard.state import addresses, clock
from dashboard.state.visit import workspace
from dashboard.widgets.panels import page_link, panel
from dashboard.widgets.text import literal


def figure(label: str, value: str, detail: str = "", help: str | None = None) -> None:
    """Draws a metric. Its texts are rendered as Markdown, so escape any that a user wrote."""
    st.metric(
        label,
        value,
        detail or None,
        "off",
        help=help,
        border=True,
        delta_arrow="off",
        height="stretch",
    )


def left_out(rated: Rated | Session, key: str, whose: str = "") -> None:
    """Says which hands the figures leave out, with links to those hands."""
    if unjudged := findings.unjudged(rated.unjudged):
        st.caption(f":material/info: {literal(whose + unjudged)}")
    if isinstance(rated, Rated):
        play_money(rated, key, whose)
    if other_unit := findings.other_unit(rated):
        _see_them(whose + other_unit, addresses.of_unit(not rated.in_limit), f"other unit {key}")


def play_money(money: Rated | PlayMoney, key: str, whose: str = "") -> None:
    said = whose + findings.play_money(money)
    if money.play_money_hands:
        _see_them(said, addresses.of_play_money(), f"play money {key}")
    elif money.play_money:
        st.caption(f":material/info: {literal(said)}")


def _see_them(said: str, address: str, key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f":material/info: {literal(said)}", width="content")
        page_link("See them →", address, key)


def caveats(report: LeakReport) -> None:
    if notes := findings.caveats(report):
        st.caption(f":material/info: {' '.join(notes)}")


def costliest_leaks(report: LeakReport) -> None:
    """Shows up to three leaks that the player still has, then any adjustments and caveats."""
    if clear := [leak for leak in report.leaks if leak.is_current]:
        panel("leak_tiles", leaks=clear[:3])
    adjustments(report)
    caveats(report)


def adjustments(report: LeakReport) -> None:
    for adjustment in findings.adjustments(report):
        st.markdown(f"**An adjustment that worked.** {adjustment}")


def lost_to_mistakes(value: str, detail: str, report: LeakReport) -> None:
    figure("Lost to mistakes", value, detail, f"{_LOST} {findings.strength_margin(report)}")


@contextmanager
def paged(total: int, size: int, name: str) -> Iterator[int]:
    """Adds page buttons under a list, and yields the number of items to skip.

    The page goes back to 1 when `name` changes.
    """
    if st.session_state.get("paged list", name) != name:
        st.session_state["page"] = 1
    st.session_state["paged list"] = name
    listing, pages = st.container(), -(-total // size)
    page = st.pagination(pages, key="page", bind="query-params") if pages > 1 else 1
    with listing:
        yield (page - 1) * size


LUCK = (
    "What your starting hands and draws were worth, above or below the average. The luck of your "
    "opponents' cards is not in it, as you seldom see them."
)
_LOST = "What your decisions gave up to standpat's baseline."


def session_summary(session: Session, selection: Selection) -> None:
    """Shows a session's result, luck and mistakes."""
    if session.rejected_hands:
        warn_of_rejects(session.rejected_hands, "of this session")
    _show_figures(session, selection)
    if session.other_hands and session.priced_hands:
        st.caption(
            f":material/info: The result is of every game. Luck and mistakes are of the "
            f"{counted(session.hands, 'draw hand')}, and not of the {session.other_hands:,} others."
        )
    if session.may_be_partial:
        st.caption(f":material/info: {wording.PARTIAL}")
    left_out(session, "session")
    if session.repriced_at:
        st.caption(f":material/history: {wording.repriced(session.repriced_at, clock.zone())}")


def warn_of_rejects(hands: int, of: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(wording.rejected(hands, of))
        page_link("See why →", addresses.of("import"))


def _show_result(session: Session) -> None:
    if session.tournament:
        finish = wording.place(session.place) if session.place else ""
        detail = " · ".join(filter(None, [finish, wording.paid_and_won(session)]))
        detail = detail if session.place or session.prize else "no finish or summary was found"
    elif session.other_hands:
        detail = f"{wording.net(session.net - session.other_net, session.currency)} in draw games"
    else:
        detail = f"{session.result:+z.1f} {session.unit}" if session.result is not None else ""
    figure("Result", wording.result_of(session), literal(detail))


def _show_figures(session: Session, selection: Selection) -> None:
    with st.grid(3, min_column_width=110):
        _show_result(session)
        if not session.priced_hands:
            st.caption("Luck and mistakes are measured only in hands that have been priced.")
            return
        luck = wording.luck_in_money(session.net_luck, None, session.currency)
        in_bets = f"{wording.estimate(session.luck, sign='+')} {session.unit}"
        about = f"{LUCK} {wording.margin(session.luck, session.luck_error, '+')}"
        figure("Luck", luck, "" if session.tournament else in_bets, about)
        report = workspace().leaks.report(session.of(selection), worst_hands=0, brief=True)
        lost = wording.lost(report.loss_per_100 * report.hands / 100, session.unit)
        lost_to_mistakes(lost, f"in {counted(report.hands, 'hand')}", report)


def session_title(session: Session) -> str:
    """Returns the session's times, hand count, games and tournament, as Markdown."""
    end = f"{in_zone(session.end, clock.zone()):%H:%M} {wording.zone_name(clock.zone())}"
    parts = [
        f"{clock.when(session.start)} to {end}",
        counted(session.hands + session.other_hands, "hand"),
        ", ".join(GAMES[game].name for game in session.games)
        + (" and other games" if session.games and session.other_hands else ""),
        session.tournament and literal(wording.tournament(session.tournament, session.buy_in)),
    ]
    return " · ".join(filter(None, parts))

"""A tournament's course, the hands that mattered, and its prizes."""

import polars as pl
import streamlit as st

from analysis.poker.prizes import read_prizes
from analysis.report import wording
from analysis.report.charts import course_chart, players_left_chart
from analysis.report.markup import badge, cards, link, signed
from analysis.report.tables import Column, number
from analysis.results.selection import EVERYONE, Selection
from analysis.results.sessions import Session
from dashboard.state import addresses
from dashboard.state.outcomes import confirm, reporting, show_outcome
from dashboard.state.visit import workspace
from dashboard.widgets import hand_lists
from dashboard.widgets.panels import table, two_lines
from dashboard.widgets.text import literal

_THAT_MATTERED = 6


def show_tournament(session: Session, selection: Selection) -> None:
    whose, tournament = EVERYONE.of(selection)._replace(room=session.room), str(session.tournament)
    course = workspace().results.course(whose, tournament)
    if len(course):
        hand_lists.chart_of_hands(course_chart(course), f"course {tournament}")
        st.caption(
            "Your stack before each hand. A dotted line is a new level, and a dot is a mistake: "
            "click one to replay it."
        )
        if course["players_left"].n_unique() > 1:
            st.altair_chart(players_left_chart(course), width="stretch")
            if not course["is_whole"].all():
                st.caption("Before the last table, a history tells only the most who can be left.")
    _show_prizes(whose, tournament)
    if len(course):
        _show_the_hands_that_mattered(course)


def _show_the_hands_that_mattered(course: pl.DataFrame) -> None:
    st.subheader("The hands that mattered", anchor=False)
    unit = "big bets" if course["in_big_bets"][0] else "big blinds"
    # The share of the stack is weighted by the chips won or lost, so that a tiny stack's doubling
    # does not rank first.
    size = pl.col("swing").abs().clip(upper_bound=1) * pl.col("net").abs().sqrt()
    rows = []
    for hand in course.top_k(_THAT_MATTERED, by=size).sort("hand").iter_rows(named=True):
        name = f"Hand {hand['hand']:,}"
        at = {"hand": hand["hand_no"], "room": hand["room"], "hero": hand["hero"]}
        opened = link(name, addresses.of("replayer", **at)) if hand["is_reviewed"] else name
        rows.append(
            [
                two_lines(opened, wording.game_name(hand["game"])),
                hand["stage"].capitalize(),
                cards(hand["dealt"]),
                f"{hand['depth']:,.1f}",
                two_lines(signed(f"{hand['net']:+,.0f}"), f"{hand['swing']:+.0%} of your stack"),
                badge(hand["verdict"]) if hand["verdict"] else "",
            ]
        )
    columns: list[Column | str] = [
        *("Hand", "Stage", Column("Dealt", kind="roomy")),
        *(number("Stack", unit), number("Result", "chips"), "Worst decision"),
    ]
    table("that mattered", columns, rows)


def _show_prizes(whose: Selection, tournament: str) -> None:
    found, key = workspace().results.payouts(whose, tournament), f"prizes {tournament}"

    def save() -> None:
        with reporting("prizes"):
            typed, entrants, alike = (st.session_state[f"{key} {n}"] for n in range(3))
            workspace().results.set_prizes(
                whose, tournament, read_prizes(typed), entrants=entrants, for_all_like_it=alike
            )
            workspace().start_review()
            confirm("prizes", "Saved. The last table's hands are being priced again.")

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(literal(wording.payouts(found)), width="content")
        with st.popover("Set the prizes"), st.form(key, border=False):
            about = "Leave both boxes empty to forget what was typed."
            st.text_input(
                "Prizes, from first place", key=f"{key} 0", placeholder="50, 30, 20", help=about
            )
            st.number_input("Entrants, if you know", 2, 10**7, None, key=f"{key} 1")
            st.checkbox("For all with this buy-in and as many chips", key=f"{key} 2")
            st.form_submit_button("Save, and price again", on_click=save)
    show_outcome("prizes")

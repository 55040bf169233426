"""The parts of a leak report that several pages show."""

import streamlit as st

from analysis.report import wording
from analysis.review.costs import LeakCost, LeakReport
from analysis.review.leaks import LEAKS


def show_headline(report: LeakReport) -> None:
    st.markdown(f"**{wording.headline(report)}**")
    if report.hands:
        st.markdown(wording.strength(report))
    if caveats := wording.caveats(report):
        st.info(" ".join(caveats))


def link_to_hands(leak: LeakCost) -> None:
    name = LEAKS[leak.id].name
    st.page_link(
        "screens/hands.py",
        label=f"See the hands: {name.lower()}",
        icon=":material/arrow_forward:",
        query_params={**st.query_params, "leak": name},
    )

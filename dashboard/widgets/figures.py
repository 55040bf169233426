"""Small parts that several pages show."""

import streamlit as st

from analysis.report import findings
from analysis.results.leaks import LeakCost, LeakReport


def figure(label: str, value: str, detail: str = "", help: str | None = None) -> None:
    """For our own words only."""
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


def caveats(report: LeakReport) -> None:
    if notes := findings.caveats(report):
        st.caption(f":material/info: {' '.join(notes)}")


def costliest(report: LeakReport) -> list[LeakCost]:
    return [leak for leak in report.leaks[:3] if leak.count and leak.cost_per_100 > 0]


def page_to_show(total: int, size: int, name: str) -> int:
    """How many to skip. The page is in the address, and a list of another `name` starts at 1."""
    if st.session_state.get("paged list", name) != name:
        st.session_state["page"] = 1
    st.session_state["paged list"] = name
    pages = -(-total // size)
    return (st.pagination(pages, key="page", bind="query-params") - 1) * size if pages > 1 else 0

"""Small parts that several pages show."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from analysis.report import findings
from analysis.results.leaks import LeakReport
from dashboard.widgets.panels import panel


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


def costliest_leaks(report: LeakReport) -> None:
    if costly := [leak for leak in report.leaks[:3] if leak.count and leak.cost_per_100 > 0]:
        panel("leak_tiles", leaks=costly)
    caveats(report)


@contextmanager
def paged(total: int, size: int, name: str) -> Iterator[int]:
    """Around a list. Yields how many to skip. A list of another `name` starts at page 1."""
    if st.session_state.get("paged list", name) != name:
        st.session_state["page"] = 1
    st.session_state["paged list"] = name
    listing, pages = st.container(), -(-total // size)
    page = st.pagination(pages, key="page", bind="query-params") if pages > 1 else 1
    with listing:
        yield (page - 1) * size

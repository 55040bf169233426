"""Who needs help: the students ranked, their leaks mapped, and two of them side by side."""

import streamlit as st

from analysis.report import coaching, wording
from analysis.report.markup import badge, link
from analysis.review.leaks import LEAKS
from dashboard import addresses, clock, filters, loaders
from dashboard.panels import Cell, Column, heat_map, number, table
from dashboard.roster_upkeep import show_upkeep

selection = filters.selection()
standings = loaders.standings(selection._replace(player=None, is_student=True))
priced = [standing for standing in standings if standing.hands]

st.header("Students", anchor=False)
if not standings:
    st.info(
        "There are no students yet. Import a student's files under their name on the Import page, "
        "or give a screen name to a student below."
    )
else:
    table(
        "standings",
        [
            "Student",
            number("Hands", "priced"),
            number("Lost to mistakes", "big bets per 100"),
            Column("Trend", kind="whole"),
            Column("Top leak", "and its cost", "whole"),
            clock.column("Last played", "number roomy"),
        ],
        [
            [
                link(s.student, addresses.of("audit", player=s.student)) if s.hands else s.student,
                f"{s.hands:,}",
                coaching.loss(s),
                badge(coaching.trend(s), s.trend if s.trend in ("better", "worse") else "plain"),
                coaching.top_leak(s),
                clock.when(s.last_played) if s.last_played else "",
            ]
            for s in standings
        ],
        opens=True,
    )
    st.caption(f"Click a student to audit them. {coaching.TREND}")

if priced:
    st.subheader("Leaks by student", anchor=False)
    rows = []
    for standing in priced:
        costs = sorted(standing.leaks, key=lambda leak: [*LEAKS].index(leak.id))
        cells = [
            Cell(
                link(
                    wording.figure(leak.cost_per_100),
                    addresses.of("leaks", player=standing.student, leak=LEAKS[leak.id].name),
                ),
                leak.cost_per_100**0.5 if leak.significant else 0,
                kind="clear" if leak.significant else "",
            )
            for leak in costs
        ]
        rows.append((standing.student, cells))
    heat_map("students", [leak.name for leak in LEAKS.values()], rows)
    st.caption("Big bets per 100 hands. Only clear leaks are coloured; the rest may be chance.")

if len(priced) > 1:
    st.subheader("Side by side", anchor=False)
    names = [standing.student for standing in priced]
    with st.container(horizontal=True):
        pair = [
            st.selectbox(label, names, at, key=key, bind="query-params", width=200)
            for at, (label, key) in enumerate((("Student", "first"), ("Beside", "second")))
        ]
    both = [selection._replace(player=name, is_student=True) for name in pair]
    with st.grid(2, min_column_width=430, gap="large"):
        costs_of_both = coaching.leaks_side_by_side([loaders.leak_report(each) for each in both])
        table("pair of leaks", ["Big bets per 100", *map(number, pair)], costs_of_both)
        figures = coaching.statistics_side_by_side([loaders.statistics(each) for each in both])
        table("pair of statistics", ["Statistic", *map(number, pair)], figures)
    st.caption(coaching.SIDE_BY_SIDE)

show_upkeep([standing.student for standing in standings])

"""The leaks, ranked by cost."""

import streamlit as st

from analysis.report import wording
from analysis.report.charts import leak_chart
from analysis.review.leaks import LEAKS
from dashboard import loaders
from dashboard.findings import link_to_hands, show_headline

report = loaders.leak_report(loaders.selection())

st.header("Leaks", anchor=False)
st.caption(wording.scope(report))
show_headline(report)
if report.hands:
    st.altair_chart(leak_chart(report.leaks), width="stretch")
    st.caption(f"Red is a clear leak, and each line is a {report.confidence:.0%} interval.")
    for leak in report.leaks:
        if leak.significant:
            link_to_hands(leak)
    st.table(
        [
            {
                "Leak": f"**{LEAKS[leak.id].name}**",
                "Cost per 100": wording.figure(leak.cost_per_100, 2),
                "Interval": wording.interval(leak).replace(" ", "\xa0"),
                "Count": f"{leak.count:,}\xa0of\xa0{leak.opportunities:,}",
                "Finding": wording.finding(leak).replace(" ", "\xa0"),
                "What it is": LEAKS[leak.id].meaning,
            }
            for leak in report.leaks
        ],
        border="horizontal",
    )
    for field in report.fields:
        st.text(wording.opponents(field))
    st.caption(f"{wording.LEGEND} {wording.LIMITS}")

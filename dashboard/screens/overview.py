"""The result so far, and what stands out."""

import streamlit as st

from analysis.report import wording
from analysis.report.charts import profit_chart
from analysis.review.decision import Verdict
from dashboard import loaders
from dashboard.findings import link_to_hands, show_headline
from dashboard.text import badge

selection = loaders.selection()
profits = {profit.currency: profit for profit in loaders.profits(selection)}

st.header("Overview", anchor=False)
if profits:
    currency = next(iter(profits))
    if len(profits) > 1:
        currency = st.radio("Played for", list(profits), horizontal=True)
    profit = profits[currency]
    hands, result, rate = st.columns(3)
    hands.metric("Hands", f"{profit.hands:,}", border=True)
    result.metric(f"Profit, {currency}", f"{profit.net:+,}".removesuffix(".00"), border=True)
    if profit.win_rate is not None and profit.win_rate_error is not None:
        rate.metric(
            "Big bets per 100 hands",
            f"{profit.win_rate:+z.1f} ± {profit.win_rate_error:.1f}",
            help="Limit hands only. The ± is a 95% interval: luck alone moves a result this far.",
            border=True,
        )
    st.altair_chart(profit_chart(profit.graph, currency), width="stretch")

    report = loaders.leak_report(selection)
    st.subheader("Decisions", anchor=False)
    verdicts = loaders.verdict_counts(selection)
    st.markdown(" &emsp; ".join(f"{badge(v)} {verdicts.get(v, 0):,}" for v in Verdict))
    st.caption(f"{wording.scope(report)}. {wording.snows(report)}")
    show_headline(report)
    for leak in report.leaks:
        if leak.significant:
            link_to_hands(leak)
else:
    st.info("This player has no hands of that game. Choose another above.")

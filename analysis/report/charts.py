"""The charts."""

from collections.abc import Sequence

import altair as alt
import polars as pl

from analysis.report import wording
from analysis.review.costs import UNIT, LeakCost
from analysis.review.leaks import LEAKS

_GREEN, _RED, _GREY, _WHISKER = "#1b7f5c", "#ee8793", "#c3c9d1", "#59626e"


def profit_chart(graph: pl.DataFrame, currency: str) -> alt.LayerChart:
    """`graph` has the columns hand and profit."""
    title = f"Profit ({currency})"
    line = (
        alt.Chart(graph)
        .mark_line(color=_GREEN)
        .encode(
            x=alt.X("hand:Q", title="Hands played", scale=alt.Scale(nice=False)).axis(
                tickMinStep=1
            ),
            y=alt.Y("profit:Q", title=title),
            tooltip=[
                alt.Tooltip("hand:Q", title="Hand", format=","),
                alt.Tooltip("profit:Q", title=title, format=",.2f"),
            ],
        )
    )
    break_even = alt.Chart(graph.head(1)).mark_rule(color=_GREY).encode(y=alt.datum(0))
    return alt.LayerChart(layer=[break_even, line], height=320)


def leak_chart(leaks: Sequence[LeakCost]) -> alt.LayerChart:
    """A bar for each leak's cost, with its interval. Only clear leaks are coloured."""
    names = [LEAKS[leak.id].name for leak in leaks]
    frame = pl.DataFrame(
        {
            "Leak": names,
            "Cost": [round(leak.cost_per_100, 2) for leak in leaks],
            "Low": [round(leak.low, 2) for leak in leaks],
            "High": [round(leak.high, 2) for leak in leaks],
            "Finding": [wording.finding(leak) for leak in leaks],
        }
    )
    base = alt.Chart(frame).encode(y=alt.Y("Leak:N", sort=names, title=None), tooltip=frame.columns)
    bars = base.mark_bar(size=16).encode(
        x=alt.X("Cost:Q", title=f"Cost, in {UNIT}"),
        color=alt.condition(alt.datum.Finding == wording.LEAK, alt.value(_RED), alt.value(_GREY)),
    )
    whiskers = base.mark_rule(color=_WHISKER, strokeWidth=2).encode(x="Low:Q", x2="High:Q")
    return alt.LayerChart(layer=[bars, whiskers], height=alt.Step(26))

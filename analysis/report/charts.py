"""The charts. Their colours work on a light page and on a dark one."""

from collections.abc import Sequence

import altair as alt
import polars as pl

from analysis.poker.money import CHIPS, unit_of
from analysis.report import findings, wording
from analysis.report.markup import with_suits
from analysis.results.leaks import LeakCost, TrendPeriod
from analysis.results.tournaments import Stage
from analysis.results.units import rate_unit
from analysis.review.leaks import LEAKS

# The name under which a chart tells which of its hands was clicked.
PICKED = "picked"

_GREEN, _BLUE, _RED, _GREY, _WHISKER = "#25946f", "#5b8fd9", "#e0525f", "#a9b0ad", "#737d7a"
_VERDICTS = {
    "good": _GREEN,
    "close": _BLUE,
    "inaccuracy": "#dcb526",
    "mistake": "#ee8433",
    "blunder": "#d92f45",
}
_ON_TOP = alt.Legend(title=None, orient="top")


def _by_verdict(shown: Sequence[str], legend: alt.Legend = _ON_TOP) -> alt.Color:
    scale = alt.Scale(domain=shown, range=[_VERDICTS[verdict] for verdict in shown])
    return alt.Color("verdict:N", scale=scale, legend=legend)


def _pick() -> alt.Parameter:
    return alt.selection_point(PICKED, fields=["room", "hand_no", "hero", "step"])


def _zero(frame: pl.DataFrame) -> alt.Chart:
    line: alt.Chart = alt.Chart(frame.head(1)).mark_rule(color=_GREY).encode(y=alt.datum(0))
    return line


def profit_chart(
    graph: pl.DataFrame,
    currency: str,
    zone: str,
    faults: pl.DataFrame | None = None,
    height: int = 300,
) -> alt.LayerChart:
    """Draws the result of `profit_graph`, and marks any `faults` from `timeline` on it."""
    title, names = f"Result, {currency}", {"profit": "Result", "without_luck": "Without luck"}
    if graph["profit"].equals(graph["without_luck"]):
        # No hand is priced, so the luck is unknown and not nil.
        del names["without_luck"]
    hands = alt.X("hand:Q", title="Hands played", scale=alt.Scale(nice=False)).axis(
        tickMinStep=1, tickCount=10, grid=False
    )
    days = [wording.day(moment, zone) for moment in graph["played_at"]]
    amount = ",.0f" if currency == CHIPS else ",.2f"
    lines = (
        alt.Chart(graph.rename(names).with_columns(played_at=pl.Series(days)))
        .transform_fold([*names.values()], ["line", "profit"])
        .mark_line(strokeWidth=2)
        .encode(
            x=hands,
            y=alt.Y("profit:Q", title=title),
            stroke=alt.Stroke("line:N", scale=alt.Scale(range=[_GREEN, _BLUE]), legend=_ON_TOP),
            tooltip=[
                alt.Tooltip("hand:Q", title="Hand", format=","),
                alt.Tooltip("played_at:N", title="Day"),
                *(alt.Tooltip(f"{name}:Q", format=amount) for name in names.values()),
            ],
        )
    )
    layers = [_zero(graph.select("hand")), lines]
    if faults is not None:
        dealt = pl.Series([with_suits(cards or "") for cards in faults["dealt"]], dtype=pl.String)
        costs = [
            f"{loss:.2f} {unit_of(in_limit)}" if loss else ""
            for loss, in_limit in faults.select("loss", "in_limit").iter_rows()
        ]
        size = (pl.col("loss") / pl.max("loss").over("in_limit")).fill_nan(0)
        layers.append(
            alt.Chart(faults.with_columns(dealt=dealt, cost=pl.Series(costs), size=size))
            .mark_circle(opacity=0.95, cursor="pointer")
            .encode(
                x=hands,
                y="profit:Q",
                # A phone has no room for two legends side by side.
                color=_by_verdict([*_VERDICTS][2:], alt.Legend(title=None, orient="bottom")),
                size=alt.Size("size:Q", scale=alt.Scale(range=[45, 260]), legend=None),
                tooltip=[
                    alt.Tooltip("dealt:N", title="Dealt"),
                    alt.Tooltip("verdict:N", title="Verdict"),
                    alt.Tooltip("cost:N", title="Cost"),
                ],
            )
            .add_params(_pick())
        )
    return alt.LayerChart(layer=layers, height=height)


def _by_hand(course: pl.DataFrame) -> alt.X:
    span = alt.Scale(domain=[1, max(len(course), 2)], nice=False)
    return alt.X("hand:Q", title="Hands played", scale=span).axis(
        tickMinStep=1, tickCount=10, grid=False
    )


def course_chart(course: pl.DataFrame) -> alt.LayerChart:
    """Draws a tournament stack through the levels, with the bubble shaded and mistakes marked."""
    hands, unit = _by_hand(course), unit_of(course["in_big_bets"][0])
    games = pl.Series([*map(wording.game_name, course["game"])])
    shown = course.select("hand", "depth", "chips", "level", "stage", game=games)
    depth = alt.Y("depth:Q", title=f"Stack, {unit}")
    tips = [
        *(alt.Tooltip("hand:Q", title="Hand"), alt.Tooltip("game:N", title="Game")),
        alt.Tooltip("depth:Q", title=unit.capitalize(), format=".1f"),
        *(alt.Tooltip("chips:Q", title="Chips", format=","), alt.Tooltip("stage:N", title="Stage")),
    ]
    levels = shown.filter(pl.col("level").diff() != 0).select("hand")
    layers = [
        alt.Chart(levels).mark_rule(color=_GREY, strokeDash=[2, 4]).encode(x=hands),
        alt.Chart(shown)
        .mark_line(color=_GREEN, point=len(shown) < 3)
        .encode(hands, depth, tooltip=tips),
    ]
    bubble = shown.filter(stage=str(Stage.BUBBLE))
    if len(bubble):
        ends = pl.col("hand").max().add(1).clip(upper_bound=len(course))
        span = alt.Chart(bubble.select(pl.min("hand"), end=ends)).encode(x=hands)
        band = span.mark_rect(color=_VERDICTS["inaccuracy"], opacity=0.15).encode(x2="end:Q")
        label = span.mark_text(text="Bubble", align="left", dx=4, color=_WHISKER).encode(
            y=alt.value(10)
        )
        layers = [band, label, *layers]
    faults = course.filter(pl.col("verdict").is_in([*_VERDICTS][2:]))
    layers.append(
        alt.Chart(faults.select("hand", "depth", "room", "hand_no", "hero", "step", "verdict"))
        .mark_circle(size=90, opacity=0.95, cursor="pointer")
        .encode(
            hands,
            depth,
            color=_by_verdict([*_VERDICTS][2:], alt.Legend(title=None, orient="bottom")),
            tooltip=[alt.Tooltip("verdict:N", title="Verdict")],
        )
        .add_params(_pick())
    )
    return alt.LayerChart(layer=layers, height=300)


def players_left_chart(course: pl.DataFrame) -> alt.Chart:
    left = alt.Y("players_left:Q", title="Players left").axis(tickMinStep=1)
    known = alt.Chart(course.select("hand", "players_left").drop_nulls(), height=150)
    chart: alt.Chart = known.mark_line(color=_BLUE, interpolate="step-after").encode(
        _by_hand(course), left
    )
    return chart


def leak_chart(every: Sequence[LeakCost], *, with_margins: bool = True) -> alt.LayerChart:
    """A bar for each leak's cost. Only clear leaks are coloured, and adjustments have none."""
    leaks = [leak for leak in every if not leak.adjustment]
    names = [LEAKS[leak.id].name for leak in leaks]
    frame = pl.DataFrame(
        {
            "Leak": names,
            "Cost": [round(leak.cost_per_100, 2) for leak in leaks],
            "Low": [round(leak.low, 2) for leak in leaks],
            "High": [round(leak.high, 2) for leak in leaks],
            "Finding": [findings.finding(leak) for leak in leaks],
        }
    )
    base = alt.Chart(frame).encode(y=alt.Y("Leak:N", sort=names, title=None), tooltip=frame.columns)
    bars = base.mark_bar(size=16).encode(
        x=alt.X("Cost:Q", title=f"Cost, {rate_unit(every[0].in_limit)}").axis(tickCount=6),
        color=alt.condition(alt.datum.Finding == findings.LEAK, alt.value(_RED), alt.value(_GREY)),
    )
    whiskers = base.mark_rule(color=_WHISKER, strokeWidth=2).encode(x="Low:Q", x2="High:Q")
    return alt.LayerChart(layer=[bars, whiskers] if with_margins else [bars], height=alt.Step(26))


def trend_chart(trend: Sequence[TrendPeriod], zone: str, in_limit: bool) -> alt.LayerChart:
    frame = pl.DataFrame(
        {
            "hand": [part.first_hand + part.hands // 2 for part in trend],
            "Days": [wording.days(part.start, part.end, zone) for part in trend],
            "Cost": [round(part.cost_per_100, 2) for part in trend],
            "Low": [round(part.low, 2) for part in trend],
            "High": [round(part.high, 2) for part in trend],
        }
    )
    span = alt.Scale(domain=[0, sum(part.hands for part in trend)], nice=False)
    base = alt.Chart(frame).encode(
        x=alt.X("hand:Q", title="Hands played", scale=span), tooltip=frame.columns[1:]
    )
    cost = alt.Y("Low:Q", title=f"{unit_of(in_limit).capitalize()} per 100")
    band = base.mark_area(color=_RED, opacity=0.15).encode(y=cost, y2="High:Q")
    line = base.mark_line(color=_RED, point={"color": _RED}).encode(y="Cost:Q")
    return alt.LayerChart(layer=[_zero(frame), band, line], height=240)


def chase_chart(calls: pl.DataFrame) -> alt.LayerChart:
    """Plots the result of `calls_with_a_draw`. A call under the line lacks the pot odds."""
    top = max([0.3, *calls["needs"]])
    needs = alt.X("needs:Q", title="The price: the share of the pot that the call needs")
    even = (
        alt.Chart(pl.DataFrame({"needs": [0.0, top], "had": [0.0, top]}))
        .mark_line(color=_WHISKER, strokeDash=[5, 4])
        .encode(
            x=needs.axis(format=".0%"), y=alt.Y("had:Q", title="Your equity").axis(format=".0%")
        )
    )
    points = (
        alt.Chart(calls)
        .mark_circle(size=55, opacity=0.75, cursor="pointer")
        .encode(
            x="needs:Q",
            y="had:Q",
            color=_by_verdict([*_VERDICTS]),
            tooltip=[
                alt.Tooltip("needs:Q", title="Needed", format=".0%"),
                alt.Tooltip("had:Q", title="Had", format=".0%"),
                alt.Tooltip("verdict:N", title="Verdict"),
            ],
        )
        .add_params(_pick())
    )
    return alt.LayerChart(layer=[even, points], height=380)

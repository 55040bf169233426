"""The leak report that a coach sends: one HTML file that needs no other, or Markdown."""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from typing import Any

import altair as alt
import polars as pl
import vl_convert
from jinja2 import Environment

from analysis.report import coaching
from analysis.report.charts import leak_chart, profit_chart
from analysis.report.frames import Frame
from analysis.report.markup import environment, with_suits
from analysis.results import drill
from analysis.results.leaks import LeakReport

_CHART_WIDTH = 600
_CHART_STYLE = {
    "view": {"stroke": None},
    "axis": {"gridColor": "#ebe9e2", "labelFontSize": 11, "titleFontWeight": "normal"},
    "legend": {"labelFontSize": 11},
}


@dataclass(frozen=True, kw_only=True)
class Example:
    """A decision, and the hand up to it."""

    room: str
    hand_no: str
    game: str
    played_at: datetime
    frame: Frame
    story: list[tuple[str, list[str]]]
    decision: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Report:
    """The totals, the notes and the homework are the store's records of those."""

    filters: list[str]
    zone: str
    written: date
    masked: bool
    leaks: LeakReport
    first_day: datetime
    last_day: datetime
    # Of the currency with the most priced hands, which the graph is of too.
    total: Any
    other_totals: Sequence[Any]
    graph: pl.DataFrame
    # By leak.
    examples: dict[str, list[Example]]
    # Already masked, if the report is.
    notes: Sequence[Any]
    notes_left_out: int
    homework: Sequence[Any]
    quiz: list[Example]


def _as_typed(text: object) -> str:
    """Markdown that shows as the text itself, on one line."""
    return re.sub(r"([\\`*_\[\]<>|~#!&@:])", r"\\\1", " ".join(str(text).split()))


@cache
def _templates(form: str) -> Environment:
    made = environment()
    made.autoescape = form == "html"
    made.filters |= {"typed": _as_typed, "with_suits": with_suits}
    made.globals |= {"coaching": coaching, "drill": drill}
    return made


def _picture(chart: alt.LayerChart) -> str:
    """As an image, an SVG can neither run a script nor fetch anything."""
    spec = chart.properties(width=_CHART_WIDTH).to_dict() | {"config": _CHART_STYLE}
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def render(report: Report, form: str) -> str:
    if form != "html":
        return _templates(form).get_template("report.md").render(vars(report))
    profit = profit_chart(report.graph, report.total.currency, report.zone, height=190)
    pictures = {"profit": _picture(profit), "leaks": _picture(leak_chart(report.leaks.leaks))}
    return _templates(form).get_template("report.html").render(vars(report), pictures=pictures)

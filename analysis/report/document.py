"""The leak report that a coach sends: one HTML file that needs no other, or Markdown."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache

import polars as pl
from jinja2 import Environment

from analysis.plurals import counted
from analysis.report import findings, tables, wording
from analysis.report.frames import Frame
from analysis.report.markup import environment, with_suits
from analysis.results import drill
from analysis.results.hands import ListedNote, ReviewedDecision, ReviewedHand
from analysis.results.leaks import LeakCost, LeakReport
from analysis.results.lessons import Lesson, MendedHabit
from analysis.results.sessions import Total
from analysis.results.students import Homework, Opens

_ANOTHER_REPORT = "They get a report of their own with the {} filter, or {}."
_CHART_WIDTH = 600
_CHART_STYLE = {
    "view": {"stroke": None},
    "axis": {"gridColor": "#ebe9e2", "labelFontSize": 11, "titleFontWeight": "normal"},
    "legend": {"labelFontSize": 11},
}


@dataclass(frozen=True, kw_only=True)
class Example:
    """A decision, and the hand up to it."""

    hand: ReviewedHand
    frame: Frame
    story: list[tuple[str, list[str]]]
    decision: ReviewedDecision


@dataclass(frozen=True, kw_only=True)
class Report:
    filters: list[str]
    zone: str
    written: date
    masked: bool
    leaks: LeakReport
    first_day: datetime
    last_day: datetime
    # The total in the currency with the most priced hands, which the graph also uses.
    total: Total
    other_totals: Sequence[Total]
    graph: pl.DataFrame
    lessons: Sequence[Lesson]
    mended: Sequence[MendedHabit]
    # The clear leaks that are to be worked on beside the lessons.
    other_leaks: Sequence[LeakCost]
    # The examples are keyed by their heading.
    examples: dict[str, list[Example]]
    # The player's opens, compared with the coach's own charts.
    opens: Sequence[Opens]
    # These two are already masked, if the report is.
    covering_note: str
    notes: Sequence[ListedNote]
    notes_left_out: int
    homework: Sequence[Homework]
    quiz: list[Example]
    sheet: tables.Sheet | None


def _as_typed(text: object) -> str:
    """Escapes the text so that Markdown shows it literally, on one line."""
    return re.sub(r"([\\`*_\[\]<>|~#!&@:])", r"\\\1", " ".join(str(text).split()))


@cache
def _templates(form: str) -> Environment:
    made = environment()
    made.autoescape = form == "html"
    made.filters |= {"typed": _as_typed, "with_suits": with_suits}
    made.globals |= {"drill": drill, "tables": tables}
    return made


def _pictures(report: Report) -> dict[str, str]:
    """Returns the charts as data URLs. As an image, an SVG can neither run a script nor fetch."""
    # These take a second to load, and only a report in HTML needs them.
    import vl_convert

    from analysis.report.charts import leak_chart, profit_chart

    profit = profit_chart(report.graph, report.total.currency, report.zone, height=190)
    pictures = {}
    for name, chart in (("profit", profit), ("leaks", leak_chart(report.leaks.leaks))):
        spec = chart.properties(width=_CHART_WIDTH).to_dict() | {"config": _CHART_STYLE}
        svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
        pictures[name] = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return pictures


def render_sheets(sheets: Sequence[tables.Sheet]) -> str:
    """Returns one HTML file, in which each table starts a new page."""
    return _templates("html").get_template("sheets.html").render(sheets=sheets)


def _left_out(leaks: LeakReport) -> str:
    said = [findings.unjudged(leaks.unjudged), findings.play_money(leaks)]
    if leaks.play_money_hands:
        said.append(_ANOTHER_REPORT.format("Format", "--play-money"))
    if leaks.other_unit_hands:
        said.append(findings.other_unit(leaks))
        said.append(_ANOTHER_REPORT.format("Betting", "--betting big-blinds"))
    if leaks.unreviewed_hands:
        said.append(f"Not yet reviewed: {counted(leaks.unreviewed_hands, 'hand')}.")
    return " ".join(filter(None, said))


def _margins(report: Report) -> str:
    total, leaks = report.total, report.leaks
    luck = wording.luck_in_money(total.net_luck, total.net_luck_error, total.currency)
    rate = wording.estimate(total.adjusted_win_rate, total.adjusted_win_rate_error, "+")
    rates = "" if total.tournaments else f", and your win rate without it {rate}"
    said = f"Every range and ± here is a 95% one. Your luck was {luck}{rates}."
    return " ".join([said, findings.strength_margin(leaks), *findings.caveats(leaks)])


def render(report: Report, form: str) -> str:
    facts = vars(report) | {"left_out": _left_out(report.leaks), "margins": _margins(report)}
    if form != "html":
        return _templates(form).get_template("report.md").render(facts)
    template = _templates(form).get_template("report.html")
    return template.render(facts, pictures=_pictures(report))

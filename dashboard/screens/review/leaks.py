"""The leaks, ranked by cost, and one of them in depth."""

import streamlit as st

from analysis.plurals import counted
from analysis.poker.hand import SEATS
from analysis.report import findings, tables, wording
from analysis.report.charts import chase_chart, leak_chart, trend_chart
from analysis.report.opponents import as_a_group
from analysis.report.tables import Cell, number
from analysis.results.leaks import CONFIDENCE, LeakCost, StreetCost
from analysis.results.selection import Selection
from analysis.review.leaks import LEAKS
from analysis.review.patterns import PATTERNS
from dashboard.state import addresses, clock, filters
from dashboard.state.visit import workspace
from dashboard.widgets import figures, hand_lists
from dashboard.widgets.lessons import practice_address, show_lesson
from dashboard.widgets.panels import heat_map, page_link, shared_table, table
from dashboard.widgets.text import literal

_MOST_HANDS, _HANDS_A_PAGE = 200, 10


def show_leak(selection: Selection, leak_id: str) -> None:
    leak, found = LEAKS[leak_id], workspace().leaks.one_leak(selection, leak_id)
    hands, cost, unit = found.hands, found.cost, tables.per_100(found.in_limit)
    page_link("← All leaks", addresses.of("leaks"))
    st.header(leak.name, anchor=False)
    st.markdown(leak.meaning)
    figures.left_out(found, "leak")
    if not hands:
        filters.no_hands("priced hands")
        return
    if not cost.count:
        st.info(f"You never made this play, in {counted(cost.opportunities, 'chance')} to.")
        return
    with st.grid(3, min_column_width=165):
        bounds = f"Its {CONFIDENCE:.0%} interval: {findings.interval(cost) or 'none'}."
        figures.figure("Cost", findings.cost_of(cost), unit, bounds)
        chances = f"of {counted(cost.opportunities, 'chance')}"
        figures.figure("How often", counted(cost.count, "time"), chances, findings.LEGEND)
        figures.figure(
            "Finding", findings.finding(cost).capitalize(), f"in {counted(hands, 'priced hand')}"
        )
    lessons = [
        lesson for lesson in workspace().results.plan(selection).lessons if lesson.leak == leak_id
    ]
    with st.card("How to fix it", icon=":material/build:"):
        for lesson in lessons:
            show_lesson(lesson)
        if not lessons:
            _show_the_fix(cost)

    details = workspace().leaks.details(selection, cost.id)
    with st.grid(2, min_column_width=480):
        with st.card("Where it happens", caption=f"{found.unit.capitalize()}, and how many times"):
            _show_places(details.places)
        with st.card("Over time", caption=f"With its {CONFIDENCE:.0%} interval"):
            if details.trend:
                st.altair_chart(
                    trend_chart(details.trend, clock.zone(), found.in_limit), width="stretch"
                )
            else:
                st.caption("A trend needs 400 priced hands.")
    if cost.id == "chasing":
        _show_chases(selection)
    if cost.id in ("over-drawing", "under-drawing"):
        _show_draws(selection)
    if cost.patterns:
        st.subheader("Its patterns", anchor=False)
        table(
            "patterns",
            ["Pattern", number("Times"), number("Cost", unit)],
            [
                [
                    PATTERNS[p.id].name.capitalize(),
                    f"{p.count:,}",
                    wording.figure(p.cost_per_100, 2),
                ]
                for p in cost.patterns
            ],
        )
    _show_hands(selection, cost.id)


def _show_the_fix(cost: LeakCost) -> None:
    leak = LEAKS[cost.id]
    st.markdown("\n".join(f"- {rule}" for rule in findings.rules(cost)) + f"\n\n{leak.fix}")
    if cost.mended_since:
        st.caption(f"You have mended it since {wording.day(cost.mended_since, clock.zone())}.")
    elif not cost.significant:
        st.caption(cost.adjustment or "These hands do not show it to be a leak of yours.")
    with st.container(horizontal=True, gap="medium"):
        page_link("Practise it →", practice_address(cost.id))
        page_link("Drill these hands →", addresses.of("drill", practise=leak.name))


def _show_places(places: list[StreetCost]) -> None:
    seats = [seat for seat in SEATS if any(place.seat == seat for place in places)]
    cells = {
        (place.with_a_board, place.single_draw, place.round, place.kind, place.seat): Cell(
            wording.figure(place.cost_per_100, 2), f"{place.count:,}", heat=place.cost_per_100
        )
        for place in places
    }
    rows = [
        (
            wording.stage(street, kind, single, board),
            [cells.get((board, single, street, kind, seat), Cell("")) for seat in seats],
        )
        for board, single, street, kind in sorted({key[:4] for key in cells})
    ]
    heat_map("places", [seat.capitalize() for seat in seats], rows)


def _show_chases(selection: Selection) -> None:
    calls = workspace().leaks.calls_with_a_draw(selection)
    with st.card("Your equity against the price you paid"):
        hand_lists.chart_of_hands(chase_chart(calls), "chases")
        st.caption(
            f"Your latest {counted(len(calls), 'call')} with a draw; click one to replay it. Under "
            "the dashed line, the pot did not pay for the call. Above it a call can still be "
            "wrong, as reaching the showdown costs more bets. Each equity is good to 4 points."
        )


def _show_draws(selection: Selection) -> None:
    counts = {
        (drawn, usual): draws
        for drawn, usual, draws in workspace()
        .leaks.draws_beside_the_baseline(selection)
        .iter_rows()
    }
    sizes = range(max((max(pair) for pair in counts), default=0) + 1)

    def cell(drawn: int, usual: int) -> Cell:
        draws = counts.get((drawn, usual), 0)
        text = f"{draws:,}" if draws else ""
        return Cell(text, tone="agreed") if drawn == usual else Cell(text, heat=draws)

    with st.card("Cards you drew, against cards that the baseline draws"):
        heat_map(
            "draws",
            [f"You drew {size}" if size else "You stood pat" for size in sizes],
            [
                (f"It draws {usual}" if usual else "It stands pat", [cell(n, usual) for n in sizes])
                for usual in sizes
            ],
        )
        st.caption(
            "Numbers of draws. Right of the diagonal you drew more than the baseline most often "
            "does, and left of it fewer. It mixes its close decisions, so a few are no fault."
        )


def _show_hands(selection: Selection, leak: str) -> None:
    st.subheader("Its hands, worst first", anchor=False)
    hands = workspace().leaks.costly_hands(selection, leak, _MOST_HANDS)
    if not hands:
        st.caption("No hand has a mistake of this kind that we are sure of.")
        return
    with figures.paged(len(hands), _HANDS_A_PAGE, f"page of {leak} {selection}") as skip:
        listed = hands[skip : skip + _HANDS_A_PAGE]
        rows = [hand_lists.mistake_row(hand, f"{hand.cost:.2f}") for hand in listed]
        table("costly", hand_lists.mistake_columns(), rows, opens=True)
    st.caption(
        f"Up to {_MOST_HANDS}, with a mistake that we are sure of. The cost is the whole hand's, "
        "against the baseline's play. The verdict is against the best option found."
    )


selection = filters.selection()
if chosen := addresses.LEAK_IDS.get(st.query_params.get("leak", "")):
    show_leak(selection, chosen)
    st.stop()
report = workspace().leaks.report(selection, worst_hands=0)

st.header("Leaks", anchor=False)
if not report.hands:
    filters.no_hands("priced hands")
    figures.left_out(report, "leaks")
else:
    st.markdown(f"**{findings.headline(report)}** {findings.strength(report)}")
    figures.adjustments(report)
    figures.caveats(report)
    figures.left_out(report, "leaks")
    with_margins = st.toggle("Show the margins", key="margins", bind="query-params")
    st.altair_chart(leak_chart(report.leaks, with_margins=with_margins), width="stretch")
    margins = f" Each line is a {CONFIDENCE:.0%} interval. {findings.strength_margin(report)}"
    st.caption(
        f"{findings.scope(report)}. Red is a clear leak. Click a leak below to see where it "
        f"happens, how to fix it, and its hands.{margins if with_margins else ''}"
    )
    links = [addresses.of("leaks", leak=LEAKS[leak.id].name) for leak in report.leaks]
    shared_table("leaks", tables.leaks(report, with_margins=with_margins), links)
    for field in report.fields:
        st.caption(literal(as_a_group(field)))
    st.caption(findings.LIMITS)

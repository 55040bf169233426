"""What to study, the latest session, and then all hands: result, luck and mistakes."""

import streamlit as st

from analysis.report import findings, wording
from analysis.report.charts import profit_chart, trend_chart
from analysis.results.leaks import adjustments_among
from analysis.results.selection import PlayMoney
from analysis.review.decision import Verdict
from dashboard.state import addresses, clock, filters
from dashboard.state.visit import workspace
from dashboard.widgets import figures, hand_lists
from dashboard.widgets.figures import figure
from dashboard.widgets.lessons import show_what_to_study
from dashboard.widgets.panels import page_link, panel

selection = filters.selection()
played, graphs = workspace().results.sessions_and_graphs(selection, latest_only=True)
if not played.sessions:
    filters.no_hands()
    st.stop()

show_what_to_study(selection)

latest = max(played.sessions, key=lambda session: session.end)
with st.container(horizontal=True, vertical_alignment="bottom"):
    st.header("Latest session", anchor=False, width="content")
    st.caption(figures.session_title(latest), width="content")
    page_link("Its timeline →", addresses.of("sessions"))
    if latest.hands:
        page_link("Its hands →", addresses.of_session(latest))
figures.session_summary(latest, selection)
if latest.priced_hands:
    st.markdown("**Hands to look at**")
    hand_lists.hands_to_look_at(latest.of(selection), "latest")

totals = {total.currency: total for total in played.totals}
st.space("xsmall")
with st.container(horizontal=True, vertical_alignment="bottom"):
    st.header("All sessions", anchor=False, width="content")
    currency = next(iter(totals))
    if len(totals) > 1:
        currency = filters.read_from_address("currency", totals, currency)
        st.segmented_control(
            "Played for",
            [*totals],
            required=True,
            label_visibility="collapsed",
            key="currency",
            on_change=filters.write_to_address,
            args=["currency"],
        )
        # Everything below covers only this currency, and uses the unit of that currency's hands.
        selection = selection._replace(currency=currency)
        played, graphs = workspace().results.sessions_and_graphs(selection, latest_only=True)
play_money_hands = played.play_money_hands
if play_money_hands:
    # All tournaments are played for chips, so their currency does not keep play money apart.
    selection = selection._replace(play_money=False)
    played, graphs = workspace().results.sessions_and_graphs(selection, latest_only=True)
[total] = played.totals
report = workspace().leaks.report(selection, worst_hands=0, brief=True)
if played.rejected_hands > latest.rejected_hands:
    figures.warn_of_rejects(played.rejected_hands, "of yours")
with st.grid(3, min_column_width=110):
    result, of = wording.total_result(total)
    figure("Result", result, of.removeprefix("in "))
    if total.tournaments:
        for each in total.returns[:1]:
            roi = "-" if each.roi is None else f"{each.roi:+z.0%}"
            figure("Return", roi, f"on {wording.money(each.paid, each.currency)} paid")
    elif total.priced_hands:
        rate, error = total.adjusted_win_rate, total.adjusted_win_rate_error
        about = (
            f"{wording.margin(rate, error, '+')} With luck it is "
            f"{wording.estimate(total.win_rate, total.win_rate_error, '+')}."
        )
        figure("Win rate, less luck", wording.estimate(rate, sign="+"), played.unit, about)
    elif (rate := total.big_blind_win_rate) is not None:
        about = wording.margin(rate, total.big_blind_win_rate_error, "+")
        figure("Win rate", wording.estimate(rate, sign="+"), "big blinds per 100 hands", about)
    if total.priced_hands:
        figures.lost_to_mistakes(wording.lost(report.loss_per_100), report.unit, report)
figures.left_out(played, "all")
figures.play_money(PlayMoney(play_money_hands=play_money_hands), "tournaments")
with st.grid(2, min_column_width=430):
    st.altair_chart(profit_chart(graphs[currency], currency, clock.zone()), width="stretch")
    gains = adjustments_among(report.leaks)
    if trend := workspace().leaks.loss_trend(selection, gains):
        over_time = trend_chart(trend, clock.zone(), report.in_limit)
        st.altair_chart(over_time.properties(title="Lost to mistakes", height=300), width="stretch")

st.subheader("Costliest leaks", anchor=False)
st.markdown(findings.headline(report))
figures.costliest_leaks(report)

if verdicts := workspace().hands.verdict_counts(selection):
    st.subheader("Decisions", anchor=False)
    panel(
        "verdicts",
        counts=[(verdict, verdicts[verdict]) for verdict in Verdict if verdict in verdicts],
    )
    st.caption(f"{findings.scope(report)}. {findings.snows(report)}")

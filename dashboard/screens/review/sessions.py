"""One session's timeline, and the list of all."""

import streamlit as st

from analysis.report import findings, tables, wording
from analysis.report.charts import profit_chart
from analysis.results.sessions import Session
from dashboard.state import addresses, clock, filters
from dashboard.state.visit import workspace
from dashboard.widgets import figures, hand_lists
from dashboard.widgets.panels import page_link, shared_table
from dashboard.widgets.tournament import show_tournament

SESSIONS_A_PAGE, MOST_MARKED = 15, 150


def find(name: str) -> Session | None:
    """Finds a session by its name in the URL, or by any time during it and its currency."""
    named = [session for session in sessions if addresses.session_name(session) == name]
    during = [
        session
        for session in sessions
        if name.endswith(f" {session.currency}")
        and f"{session.began}" <= name[:19] <= f"{session.end}"
    ]
    return next(iter(named + during), None)


def show_session(session: Session) -> None:
    its_hands = session.of(selection)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = "Latest session" if session is sessions[0] else "Session"
        st.header(title, anchor=False, width="content")
        st.caption(figures.session_title(session), width="content")
        if session.hands:
            page_link("Its hands →", addresses.of_session(session))
    figures.session_summary(session, selection)
    if session.tournament:
        show_tournament(session, selection)
    elif session.hands or session.other_hands:
        show_timeline(session)
    if len(session.by_game) > 1:
        shared_table("by game", tables.by_game(session.by_game, session.currency))
    if session.priced_hands:
        hand_lists.hands_to_look_at(its_hands, "session")


def show_timeline(session: Session) -> None:
    its_hands = session.of(selection)
    graph, faults = workspace().results.timeline(its_hands, MOST_MARKED)
    if len(faults):
        timeline = profit_chart(graph, session.currency, clock.zone(), faults)
        hand_lists.chart_of_hands(timeline, f"timeline {addresses.session_name(session)}")
    else:
        st.altair_chart(profit_chart(graph, session.currency, clock.zone()), width="stretch")
    if session.luck is not None:
        parts = (session.deal_luck or 0, session.draw_luck or 0, session.all_in_luck or 0)
        st.caption(
            "The gap between the lines is luck. Each dot is a mistake, as large as its cost; click "
            f"one to replay it. {wording.luck(*parts, session.unit)}"
        )
        if len(faults) == MOST_MARKED:
            st.caption(f"Only the worst {MOST_MARKED} mistakes are marked.")


selection = filters.selection()
played, _ = workspace().results.sessions_and_graphs(selection)
sessions = sorted(played.sessions, key=lambda session: session.end, reverse=True)
if not sessions:
    filters.no_hands()
    st.stop()

latest = next((session for session in sessions if session.hands), sessions[0])
chosen = find(st.query_params["session"]) if "session" in st.query_params else latest
with st.container():
    if chosen:
        show_session(chosen)
    else:
        st.info(
            "The session that was open has no hand that matches. Choose another below, or widen "
            "the filters."
        )

st.subheader("All sessions", anchor=False)
with figures.paged(len(sessions), SESSIONS_A_PAGE, f"sessions {selection}") as skip:
    listed = sessions[skip : skip + SESSIONS_A_PAGE]
    page = st.query_params.get("page")
    shared_table(
        "sessions",
        tables.sessions(listed, clock.zone()),
        [
            addresses.of("sessions", session=addresses.session_name(session), page=page)
            for session in listed
        ],
        chosen=listed.index(chosen) if chosen in listed else None,
    )
st.caption(wording.SESSIONS)
if played.unjudged.hands:
    st.caption(findings.UNJUDGED)
for total in played.totals:
    if total.returns:
        st.markdown(" ".join(map(wording.returned, total.returns)))
    if len(total.by_game) > 1 and not total.tournaments:
        st.subheader(f"By game, in {total.currency}", anchor=False)
        shared_table(f"by game {total.currency}", tables.by_game(total.by_game, total.currency))

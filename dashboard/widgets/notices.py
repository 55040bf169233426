"""The notices above every page: the demo badge, unreviewed hands, progress and new replies."""

from contextlib import suppress

import streamlit as st

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.report import wording
from dashboard.state import filters, outcomes, sign_in, visit
from dashboard.state.visit import workspace
from dashboard.widgets.questions import announce_replies
from dashboard.widgets.single_clicks import ignore_second_clicks
from ingest.workspace import Job


def switch_demo(*, on: bool) -> None:
    """Enters or leaves the demo. It resets the filters, as the two databases' players differ."""
    if on:
        st.session_state["demo"] = True
    else:
        visit.leave_the_demo()
    filters.reset()
    st.switch_page("screens/review/overview.py", query_params={"demo": "1"} if on else {})


def show(seen: tuple[int, ...], *, on_the_import_page: bool) -> None:
    if visit.in_demo() and "demo" not in st.query_params:
        st.query_params["demo"] = "1"
    ignore_second_clicks()
    status = workspace().storage.status()
    with st.container():
        if status.simulated or visit.in_demo():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f":orange-badge[Demo] :small[{wording.SIMULATED}]")
                if visit.in_demo() and st.button("Leave the demo", size="small"):
                    switch_demo(on=False)
        if workspace().busy:
            _show_progress()
        elif status.unreviewed_hands and visit.in_the_commands_demo():
            waiting = counted(status.unreviewed_hands, "hand")
            st.info(f"Reviewing {waiting}. The pages fill in by themselves, within a minute.")
        elif status.unreviewed_hands:
            with st.container(horizontal=True, vertical_alignment="center"):
                waiting = counted(status.unreviewed_hands, "hand")
                st.markdown(f":blue-badge[Not yet reviewed] {waiting}")
                st.button("Review now", on_click=visit.start_review, size="small")
        if ended := visit.job_just_ended():
            _report(ended, on_the_import_page=on_the_import_page)
        outcomes.show_outcome(outcomes.TOP)
        if visit.served():
            _follow_the_server()
        else:
            _follow_imports(seen)


def _report(job: Job, *, on_the_import_page: bool) -> None:
    if job.error:
        outcomes.fail(outcomes.TOP, job.error)
    elif job.made_the_demo and on_the_import_page:
        switch_demo(on=True)
    elif job.reviewed and not (job.imported and on_the_import_page):
        outcomes.confirm(outcomes.TOP, " ".join(job.review_in_words()))


@st.fragment(run_every=0.5)
@sign_in.or_the_door()
def _show_progress() -> None:
    if not (job := workspace().latest_job) or not job.running:
        st.rerun()
    # A tab that was reloaded meanwhile also shows the outcome.
    st.session_state["job"] = job
    st.progress(job.share, f"{job.stage_name}: {job.share:.0%}")
    if job.stage_name in ("Dealing", "Reviewing") and not job.share:
        st.caption("The first time, the engine takes up to a minute to get ready.")


@st.fragment(run_every=5)
def _follow_imports(seen: tuple[int, ...]) -> None:
    if not workspace().busy and workspace().last_change() != seen:
        st.rerun()


@st.fragment(run_every=2)
def _follow_the_server() -> None:
    """Polls for new replies, and clears an open tab if the visitor's invitation is withdrawn."""
    # Errors are ignored: a command may be holding the database, and this runs again in two seconds.
    with suppress(StandpatError), sign_in.or_the_door():
        if student := visit.student():
            announce_replies(student)

"""What stands above every page: that the hands are simulated, or are not all reviewed."""

from functools import partial

import streamlit as st

from analysis.plurals import counted
from analysis.report import wording
from dashboard.state import addresses, loaders, outcomes, tasks
from ingest.pipeline import jobs
from ingest.summaries import review_in_words


def switch_demo(*, on: bool) -> None:
    """The filters go, as the other database has other players."""
    if on:
        st.session_state["demo"] = True
    else:
        loaders.leave_the_demo()
    for name in set(addresses.SHARED) - {"demo"}:
        st.session_state.pop(name, None)
    st.switch_page("screens/overview.py", query_params={"demo": "1"} if on else {})


def show(seen: tuple[int, ...], *, on_the_import_page: bool) -> None:
    if loaders.in_demo() and "demo" not in st.query_params:
        st.query_params["demo"] = "1"
    status = loaders.status()
    with st.container():
        if status.simulated or loaders.in_demo():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f":orange-badge[Demo] :small[{wording.SIMULATED}]")
                if loaders.in_demo() and st.button("Leave the demo", size="small"):
                    switch_demo(on=False)
        if tasks.busy():
            tasks.show_progress()
        elif status.unreviewed_hands:
            with st.container(horizontal=True, vertical_alignment="center"):
                waiting = counted(status.unreviewed_hands, "hand")
                st.markdown(f":blue-badge[Not yet reviewed] {waiting}")
                review = partial(jobs.review, loaders.database())
                st.button("Review now", on_click=tasks.start, args=[review], size="small")
        if ended := tasks.just_ended():
            _report(ended, on_the_import_page=on_the_import_page)
        outcomes.show_outcome(outcomes.TOP)
        _follow_imports(seen)


def _report(task: jobs.Task, *, on_the_import_page: bool) -> None:
    if task.error:
        outcomes.fail(outcomes.TOP, task.error)
    elif task.made_the_demo and on_the_import_page:
        switch_demo(on=True)
    elif task.reviewed and not (task.imported and on_the_import_page):
        outcomes.confirm(outcomes.TOP, " ".join(review_in_words(task.reviewed)))


@st.fragment(run_every=5)
def _follow_imports(seen: tuple[int, ...]) -> None:
    if not tasks.busy() and loaders.database().last_change() != seen:
        st.rerun()

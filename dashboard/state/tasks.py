"""The one import or review that may be under way, whichever browser tab started it."""

from collections.abc import Callable

import streamlit as st

from ingest.pipeline.jobs import Task


@st.cache_resource
def _latest() -> list[Task]:
    return []


def latest() -> Task | None:
    return next(iter(_latest()), None)


def busy() -> bool:
    return any(task.running for task in _latest())


def start(work: Callable[[Task], None]) -> None:
    if not busy():
        _latest()[:] = [Task(work)]
        st.session_state["task"] = latest()


def just_ended() -> Task | None:
    """The task that this tab started or watched, if it has ended. It is returned only once."""
    task: Task | None = st.session_state.get("task")
    if not task or task.running:
        return None
    del st.session_state["task"]
    return task


@st.fragment(run_every=0.5)
def show_progress() -> None:
    if not (task := latest()) or not task.running:
        st.rerun()
    # A tab that was reloaded meanwhile is told of the end too.
    st.session_state["task"] = task
    st.progress(task.share, f"{task.stage_name}: {task.share:.0%}")
    if task.stage_name in ("Dealing", "Reviewing") and not task.share:
        st.caption("The first time, the engine takes up to a minute to get ready.")

"""Which workspace this browser tab is looking at: the user's own, the demo's, or a server's."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from zoneinfo import available_timezones

import streamlit as st

from dashboard.state import sign_in
from ingest.server import CoachsWorkspace, ServedWorkspace, StudentsWorkspace
from ingest.workspace import Job, Workspace

_ZONES = available_timezones()


@dataclass
class _Workspaces:
    """Shared by all tabs, so that a reload finds the running job and the cached answers."""

    own: Workspace
    demo: Workspace
    # True after `standpat demo`, until the user leaves the demo.
    starts_in_demo: bool


@st.cache_resource
def _workspaces_for(database: str | None) -> _Workspaces:
    """`database` is only the cache's key."""
    return _Workspaces(Workspace.open(), Workspace.demo(), bool(os.environ.get("STANDPAT_DEMO")))


def _workspaces() -> _Workspaces:
    if "workspaces" not in st.session_state:
        st.session_state["workspaces"] = _workspaces_for(os.environ.get("STANDPAT_DB"))
    shared: _Workspaces = st.session_state["workspaces"]
    return shared


def served() -> ServedWorkspace | None:
    """Returns the signed-in visitor's workspace, or None in the local dashboard."""
    return sign_in.signed_in() if sign_in.server else None


def student() -> StudentsWorkspace | None:
    """Returns the visitor's workspace if they are a signed-in student, or else None."""
    here = served()
    return here if isinstance(here, StudentsWorkspace) else None


def is_coach() -> bool:
    """Whether a coach is signed in to a server.

    A coach's answers must not count as a student's. In the local dashboard, they may.
    """
    return isinstance(served(), CoachsWorkspace)


def in_demo() -> bool:
    if sign_in.server:
        return False
    asked = "demo" in st.query_params or _workspaces().starts_in_demo
    return bool(st.session_state.setdefault("demo", asked))


def in_the_commands_demo() -> bool:
    """Whether this is the demo of a running `standpat demo`, which reviews its hands itself."""
    return in_demo() and bool(os.environ.get("STANDPAT_DEMO"))


def leave_the_demo() -> None:
    """Leaves the demo in this session and in later ones, since a reload starts a new session."""
    st.session_state["demo"] = _workspaces().starts_in_demo = False


def own_workspace() -> Workspace:
    return _workspaces().own


def workspace() -> Workspace:
    zone = st.context.timezone
    shown = served() or (_workspaces().demo if in_demo() else _workspaces().own)
    return shown.seen_from(zone if zone in _ZONES else "UTC")


def start(work: Callable[[Job], object]) -> None:
    workspace().start(work)
    watch_the_job()


def start_review() -> None:
    workspace().start_review()
    watch_the_job()


def watch_the_job() -> None:
    """Remembers the latest job, so that this tab reports its outcome even if it ends at once."""
    st.session_state["job"] = workspace().latest_job


def job_just_ended() -> Job | None:
    """The job that this tab started or watched, if it has ended. It is returned only once."""
    job: Job | None = st.session_state.get("job")
    if not job or job.running:
        return None
    del st.session_state["job"]
    return job

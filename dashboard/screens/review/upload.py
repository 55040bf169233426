"""The Import page on a server. It only takes uploads, which are queued for import."""

import time

import streamlit as st

from analysis.plurals import counted
from dashboard.state import sign_in, visit
from dashboard.state.outcomes import confirm, show_outcome
from dashboard.state.visit import workspace
from dashboard.streamlit_internals import UploadedFile, forget_upload
from dashboard.widgets import imports
from dashboard.widgets.text import literal

_REFUSAL_SECONDS = 300

limits = sign_in.signed_in().upload_limits


def accept(files: list[UploadedFile]) -> None:
    try:
        student = None if visit.student() else imports.typed_student(workspace())
        workspace().start_import([(file.name, file.getvalue()) for file in files], student)
    finally:
        for file in files:
            forget_upload(file)
    visit.watch_the_job()
    names = imports.some_names([file.name for file in files])
    has = f"The server has {counted(len(files), 'file')}: {names}."
    confirm("uploads", f"{has} You may close this page.")


@st.fragment(run_every=1)
@sign_in.or_the_door()
def show_refusals() -> None:
    """Shows why the server refused an upload.

    It polls, because the browser only marks the request as failed and does not tell the page.
    """
    if refusal := sign_in.signed_in().take_refusal():
        st.session_state["upload refused"] = refusal, time.monotonic() + _REFUSAL_SECONDS
    refusal, until = st.session_state.get("upload refused", (None, 0))
    if time.monotonic() < until:
        st.error(refusal, icon=":material/error:")


st.header("Import", anchor=False)
if visit.student() and not workspace().roster.heroes():
    st.markdown(
        "Upload your hand histories, and standpat prices every decision in them. It reads "
        "PokerStars, Full Tilt, KingsClub and PHH files. Your coach can see your hands, and no "
        "other student can."
    )
with st.container():
    if (job := workspace().latest_job) and job.error:
        why = job.error if visit.student() else job.cause or job.error
        st.warning(literal(f"The import or review has stopped. {why}"))
        st.button("Try again", on_click=visit.start_review)
    elif job and job.imported:
        imports.show_result(workspace(), job)
if not visit.student():
    imports.ask_whose(workspace())
with st.card("Drop files or a zip", icon=":material/upload_file:"):
    imports.drop_zone(accept)
    st.caption(
        f"Up to {limits.megabytes} MB a file, and {limits.megabytes_an_hour} MB or "
        f"{limits.files_an_hour:,} files an hour. For a whole folder, upload it as a zip."
    )
    show_outcome("uploads")
    show_refusals()
st.caption(imports.AFTER_PLAY)
imports.show_rejects(workspace())

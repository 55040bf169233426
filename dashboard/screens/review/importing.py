"""Bring hands in: files, a folder, or the demo. With no hands yet, every page leads here."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from analysis.errors import StandpatError
from dashboard.state import visit
from dashboard.state.outcomes import confirm, reporting, show_outcome
from dashboard.state.visit import workspace
from dashboard.streamlit_internals import UploadedFile
from dashboard.widgets import imports
from dashboard.widgets.text import literal
from ingest.workspace import Job

# Imports always go to the user's own workspace, even while the demo is shown.
own = visit.own_workspace()


def leave_the_demo() -> None:
    visit.leave_the_demo()
    st.query_params.pop("demo", None)


def start(work: Callable[[Job], object]) -> None:
    leave_the_demo()
    visit.start(work)


def import_uploads(files: list[UploadedFile]) -> None:
    student = imports.typed_student(own)
    leave_the_demo()
    own.start_import([(file.name, file.getvalue()) for file in files], student)
    visit.watch_the_job()


def import_folder() -> None:
    with reporting("folder"):
        # Windows' "Copy as path" adds the quotes.
        if not (typed := st.session_state["folder"].strip().strip('"')):
            raise StandpatError("Type or paste the folder's path first.")
        own.files.check_exists(own.files.path_of(typed))
        start(
            partial(
                own.import_paths,
                paths=[own.files.path_of(typed)],
                student=imports.typed_student(own),
            )
        )


def look_again(folders: list[Path]) -> None:
    with reporting("folder"):
        own.files.missing_folders(folders)
        start(partial(own.import_paths, paths=folders, everyday=True))


def forget(folder: Path) -> None:
    with reporting("folder"):
        own.files.forget_folder(str(folder))
        confirm("folder", f"Forgot {folder}. Its hands stay.")


if workspace().roster.heroes():
    st.header("Import", anchor=False)
else:
    st.title("Review your draw poker", anchor=False)
    st.markdown(
        "standpat prices every decision in your hand histories, and shows which habits cost you "
        "most. It reads PokerStars, Full Tilt, KingsClub and PHH files. Nothing leaves this "
        "computer."
    )
# The container keeps the inputs below in place, with their text, when the result appears or goes.
with st.container():
    job = None if visit.in_demo() else own.latest_job
    # Every tab shows the last import's result, until the stored hands change.
    if job and not job.running and job.heroes == own.roster.heroes():
        imports.show_result(own, job)

busy = workspace().busy
imports.ask_whose(own)
with st.grid(3, min_column_width=290):
    with st.card("Drop files or a zip", icon=":material/upload_file:"):
        imports.drop_zone(import_uploads, disabled=busy)
        show_outcome("uploads")
    with st.card("Name a folder", icon=":material/folder_open:"):
        with st.form("naming", border=False):
            st.text_input(
                "Your client's HandHistory folder",
                str(next(iter(own.files.usual_folders()), "")),
                key="folder",
            )
            st.form_submit_button("Import the folder", on_click=import_folder, disabled=busy)
        if folders := [Path(folder) for folder in own.files.remembered_folders()]:
            st.button(
                "Look for new hands",
                type="primary",
                on_click=look_again,
                args=[folders],
                disabled=busy,
            )
            for folder in folders:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.caption(literal(f"{folder}{'' if folder.is_dir() else ' (not found)'}"))
                    st.button(
                        "Forget", f"forget {folder}", on_click=forget, args=[folder], size="small"
                    )
        show_outcome("folder")
    with st.card("Try the demo", icon=":material/playing_cards:"):
        st.markdown("Simulated players with planted habits. They stay apart from your own hands.")
        st.button("Open the demo", on_click=visit.start, args=[own.build_demo], disabled=busy)
st.caption(imports.AFTER_PLAY)
imports.show_rejects(own)

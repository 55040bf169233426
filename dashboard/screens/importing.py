"""Bring hands in: files, a folder, or the demo. With no hands yet, every page leads here."""

from functools import partial
from pathlib import Path

import streamlit as st

from analysis.errors import StandpatError
from dashboard import loaders, tasks
from dashboard.actions import confirm, reporting, show_outcome
from dashboard.import_result import show_rejects, show_result
from dashboard.text import literal
from ingest import background
from ingest.files.finding import check_exists, missing_folders, path_of, usual_folders
from ingest.store.locations import choose_database
from ingest.store.roster import student_name, students
from ingest.store.sources import forget_folder, remembered_folders

# Never the demo's.
database = choose_database()
uploads = f"uploads-{st.session_state.get('uploaded', 0)}"


def start(work: "partial[None]") -> None:
    loaders.leave_the_demo()
    st.query_params.pop("demo", None)
    tasks.start(work)


def whose() -> str | None:
    typed = st.session_state["student"].strip()
    return student_name(database, typed) if typed else None


def import_uploads() -> None:
    if files := [(file.name, file.getvalue()) for file in st.session_state[uploads]]:
        st.session_state["uploaded"] = st.session_state.get("uploaded", 0) + 1
        with reporting("uploads"):
            start(partial(background.import_uploads, database, files, whose()))


def import_folder() -> None:
    with reporting("folder"):
        # Windows' "Copy as path" adds the quotes.
        if not (typed := st.session_state["folder"].strip().strip('"')):
            raise StandpatError("Type or paste the folder's path first.")
        check_exists(path_of(typed))
        start(partial(background.import_folders, database, [path_of(typed)], whose()))


def look_again(folders: list[Path]) -> None:
    with reporting("folder"):
        missing_folders(folders)
        start(partial(background.import_what_is_new, database, folders))


def forget(folder: Path) -> None:
    with reporting("folder"):
        forget_folder(database, str(folder))
        confirm("folder", f"Forgot {folder}. Its hands stay.")


def choose_student() -> None:
    st.session_state["student"] = st.session_state["listed student"]


if loaders.heroes():
    st.header("Import", anchor=False)
else:
    st.title("Review your draw poker", anchor=False)
    st.markdown(
        "standpat prices every decision in your hand histories, and shows which habits cost you "
        "most. It reads PokerStars, Full Tilt, KingsClub and PHH files. Nothing leaves this "
        "computer."
    )
# In a container, so that the inputs below keep their places, and their text, as it comes and goes.
with st.container():
    if (task := tasks.latest()) and not task.running and not loaders.in_demo():
        show_result(task, database)

busy = tasks.busy()
with st.container(horizontal=True, vertical_alignment="bottom"):
    # Each key press is held ready, since dropping a file need not take the focus from here.
    st.text_input(
        "Whose hands? Type a student's name, or leave it empty for your own.",
        key="student",
        placeholder="My own",
        live="0ms",
        on_change="ignore",
        width=460,
    )
    if listed := students(database):
        st.menu_button(
            "Students", listed, key="listed student", on_click=choose_student, format_func=literal
        )
with st.grid(3, min_column_width=290):
    with st.card("Drop files or a zip", icon=":material/upload_file:"):
        st.file_uploader(
            "Hand histories",
            accept_multiple_files=True,
            key=uploads,
            on_change=import_uploads,
            disabled=busy,
            label_visibility="collapsed",
        )
        show_outcome("uploads")
    with st.card("Name a folder", icon=":material/folder_open:"):
        with st.form("naming", border=False):
            st.text_input(
                "Your client's HandHistory folder",
                str(next(iter(usual_folders()), "")),
                key="folder",
            )
            st.form_submit_button("Import the folder", on_click=import_folder, disabled=busy)
        if folders := [Path(folder) for folder in remembered_folders(database)]:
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
        st.button(
            "Open the demo", on_click=tasks.start, args=[background.make_the_demo], disabled=busy
        )
st.caption("standpat is for study after play. Close your poker client first, as the rooms require.")
show_rejects(database)

"""Bring hands in: files, a folder, or the demo. With no hands yet, every page leads here."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.report.tables import Column, number
from dashboard.state import visit
from dashboard.state.outcomes import confirm, reporting, show_outcome
from dashboard.state.visit import workspace
from dashboard.widgets.figures import figure
from dashboard.widgets.panels import page_link, table
from dashboard.widgets.text import literal
from ingest.workspace import ImportSummary, Job, Rejected

_MOST_LISTED = 100

# Never the demo's.
own = visit.own_workspace()


def show_result(job: Job) -> None:
    """In any tab, until other hands come or go."""
    if not (summary := job.imported) or job.heroes != workspace().heroes():
        return
    st.subheader("The last import", anchor=False)
    for folder in summary.missing:
        st.warning(literal(f"Cannot find {folder}, so it was not read."))
    with st.grid(4, min_column_width=165):
        files = counted(summary.files, "file")
        figure("Imported", counted(summary.new_hands, "hand"), f"from {files}")
        figure("Already here", f"{summary.known_hands:,}")
        figure("Skipped", f"{summary.skipped.total():,}", "other games, or cancelled")
        figure("Refused", f"{summary.rejections:,}", "see below" if summary.rejections else "")
    for line in own.import_in_words(summary):
        st.markdown(literal(line))
    if job.reviewed and job.reviewed.hands:
        st.markdown(" ".join(job.review_in_words()))
    if others := [own.short_name(file) for file in summary.other_files]:
        more = f" and {len(others) - 5:,} more" if len(others) > 5 else ""
        st.caption(literal(f"No hands in: {', '.join(others[:5])}{more}."))
    if summary.flagged:
        with st.expander(
            f"{counted(len(summary.flagged), 'hand')} imported with the room's own result, "
            "but flagged"
        ):
            rows = [[own.short_name(file), *rest] for file, *rest in summary.flagged[:_MOST_LISTED]]
            table("flagged", ["File", number("Line"), "Hand", "Why"], rows)
    if summary.found_nothing:
        st.info("No hand of a draw game was found. Are these your client's hand histories?")
    elif summary.imported and not summary.heroes:
        st.info("None of these hands shows a player's own cards, so there is nothing to review.")
    elif summary.heroes or (summary.unchanged and job.heroes):
        page_link("See your review →", f"./?{urlencode(_player_of(summary))}")


def _player_of(summary: ImportSummary) -> dict[str, str]:
    """As a filter: the import's student, or else whoever has the most new hands."""
    names = own.as_filed(summary.ranked_heroes())
    if filing := summary.filing:
        names.sort(key=lambda each: each.student != filing.student)
    for each in names[:1]:
        for label, whose in workspace().players().items():
            if (whose.player, whose.is_student) == (each.student or each.name, bool(each.student)):
                return {"player": label}
    return {}


def show_rejects() -> None:
    def dismiss(picked: str = "") -> None:
        with reporting("rejects"):
            own.dismiss(Rejected(*json.loads(picked)) if picked else None)
            confirm("rejects", "Dismissed. An upgrade still tries what is dismissed again.")

    def show_again() -> None:
        with reporting("rejects"):
            own.undo_dismissals()

    listed, count, dismissed = own.undismissed(_MOST_LISTED)
    if listed:
        st.subheader("Refused", anchor=False)
        button = Markup('<button class="badge" data-pick="{}">Dismiss</button>')
        rows = [
            [own.short_name(one.file), one.line, one.reason, button.format(json.dumps(one))]
            for one in listed
        ]
        columns: list[Column | str] = [Column("File", kind="typed"), number("Line"), "Why", ""]
        table("rejects", columns, rows, on_pick=dismiss)
        more = f"These are the first {len(listed)} of {count:,}. " if count > len(listed) else ""
        st.caption(f"{more}Your files are untouched. Mend one and import it again.")
    with st.container(horizontal=True):
        if count > 1:
            st.button("Dismiss all", on_click=dismiss, size="small")
        if dismissed:
            label = f"Show {counted(dismissed, 'dismissed refusal')} again"
            st.button(label, on_click=show_again, size="small")
    show_outcome("rejects")


uploads = f"uploads-{st.session_state.get('uploaded', 0)}"


def start(work: Callable[[Job], object]) -> None:
    visit.leave_the_demo()
    st.query_params.pop("demo", None)
    visit.start(work)


def whose() -> str | None:
    typed = st.session_state["student"].strip()
    return own.student_name(typed) if typed else None


def import_uploads() -> None:
    if files := [(file.name, file.getvalue()) for file in st.session_state[uploads]]:
        st.session_state["uploaded"] = st.session_state.get("uploaded", 0) + 1
        with reporting("uploads"):
            start(partial(own.import_uploads, files=files, student=whose()))


def import_folder() -> None:
    with reporting("folder"):
        # Windows' "Copy as path" adds the quotes.
        if not (typed := st.session_state["folder"].strip().strip('"')):
            raise StandpatError("Type or paste the folder's path first.")
        own.check_exists(own.path_of(typed))
        start(partial(own.import_paths, paths=[own.path_of(typed)], student=whose()))


def look_again(folders: list[Path]) -> None:
    with reporting("folder"):
        own.missing_folders(folders)
        start(partial(own.import_paths, paths=folders, everyday=True))


def forget(folder: Path) -> None:
    with reporting("folder"):
        own.forget_folder(str(folder))
        confirm("folder", f"Forgot {folder}. Its hands stay.")


def choose_student() -> None:
    st.session_state["student"] = st.session_state["listed student"]


if workspace().heroes():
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
    if (job := own.latest_job) and not job.running and not visit.in_demo():
        show_result(job)

busy = workspace().busy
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
    if listed := own.students():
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
                str(next(iter(own.usual_folders()), "")),
                key="folder",
            )
            st.form_submit_button("Import the folder", on_click=import_folder, disabled=busy)
        if folders := [Path(folder) for folder in own.remembered_folders()]:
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
st.caption("standpat is for study after play. Close your poker client first, as the rooms require.")
show_rejects()

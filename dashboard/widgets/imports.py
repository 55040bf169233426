"""The parts of the Import page: whose the hands are, how an import went, and what it refused."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from analysis.plurals import counted
from analysis.report.tables import Column, number
from dashboard.state import visit
from dashboard.state.outcomes import confirm, reporting, show_outcome
from dashboard.streamlit_internals import UploadedFile
from dashboard.widgets.figures import figure
from dashboard.widgets.panels import page_link, render, table
from dashboard.widgets.text import literal
from ingest.workspace import Job, Workspace
from ingest.workspace.records import ImportSummary, Refusal

AFTER_PLAY = (
    "standpat is for study after play. Close your poker client first, as the rooms require."
)
_MOST_LISTED = 100
_MOST_NAMED = 5
_watch_for_failed_uploads = st.components.v2.component(
    "failed_uploads", js=Path(__file__).with_name("failed_uploads.js").read_text("utf-8")
)


def ask_whose(own: Workspace) -> None:
    def choose_student() -> None:
        st.session_state["student"] = st.session_state["listed student"]

    with st.container(horizontal=True, vertical_alignment="bottom"):
        # The text is captured at each key press, since dropping a file may leave the focus in this
        # box.
        st.text_input(
            "Whose hands? Type a student's name, or leave it empty for your own.",
            key="student",
            placeholder="My own",
            live="0ms",
            on_change="ignore",
            width=460,
        )
        if listed := own.roster.students():
            st.menu_button(
                "Students",
                listed,
                key="listed student",
                on_click=choose_student,
                format_func=literal,
            )


def typed_student(own: Workspace) -> str | None:
    typed = st.session_state["student"].strip()
    return own.roster.student_name(typed) if typed else None


def drop_zone(on_drop: Callable[[list[UploadedFile]], None], *, disabled: bool = False) -> None:
    """Draws an uploader that empties after each drop. Errors go to the place "uploads"."""
    drops = st.session_state.get("uploaded", 0)
    key = f"uploads-{drops}"

    def dropped() -> None:
        if files := st.session_state[key]:
            st.session_state["uploaded"] = drops + 1
            with reporting("uploads"):
                on_drop(files)

    def note_the_failures() -> None:
        if told := st.session_state["failed-uploads"].failed:
            st.session_state["not uploaded"] = told[1]

    with st.container(key="drop-zone", gap=None):
        st.file_uploader(
            "Hand histories",
            accept_multiple_files=True,
            key=key,
            on_change=dropped,
            disabled=disabled,
            label_visibility="collapsed",
        )
        _watch_for_failed_uploads(key="failed-uploads", on_failed_change=note_the_failures)
    if too_large := [name for name, is_too_large in _not_uploaded() if is_too_large]:
        limit = st.get_option("server.maxUploadSize")
        advice = f"A file may have up to {limit:,} MB. Zip it, or split it, and drop it again."
        st.error(literal(f"Too large, and not imported: {some_names(too_large)}. {advice}"))
    if lost := [name for name, is_too_large in _not_uploaded() if not is_too_large]:
        st.error(literal(f"These did not arrive, and must be dropped again: {some_names(lost)}."))


def _not_uploaded() -> list[tuple[str, bool]]:
    """The files of the latest drop that never arrived, and whether each is too large."""
    return [*st.session_state.get("not uploaded", [])]


def some_names(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def show_result(own: Workspace, job: Job) -> None:
    if not (summary := job.imported):
        return
    st.subheader("The last import", anchor=False)
    for folder in summary.missing:
        st.warning(literal(f"Cannot find {folder}, so it was not read."))
    with st.grid(4, min_column_width=165):
        files = counted(summary.files, "file")
        figure("Imported", counted(summary.new_hands, "hand"), f"from {files}")
        figure("Already here", f"{summary.known_hands:,}")
        figure("Skipped", f"{summary.skipped.total():,}", "other games, or cancelled")
        refused = summary.rejections + len(_not_uploaded())
        figure("Refused", f"{refused:,}", "see below" if refused else "")
    for line in own.files.import_in_words(summary):
        st.markdown(literal(line))
    if job.reviewed and job.reviewed.hands:
        st.markdown(" ".join(job.review_in_words()))
    if others := [own.files.short_name(file) for file in summary.other_files]:
        st.caption(literal(f"No hands in: {some_names(others)}."))
    if summary.flagged:
        with st.expander(
            f"{counted(len(summary.flagged), 'hand')} imported with the room's own result, "
            "but flagged"
        ):
            rows = [
                [own.files.short_name(file), *rest]
                for file, *rest in summary.flagged[:_MOST_LISTED]
            ]
            table("flagged", ["File", number("Line"), "Hand", "Why"], rows)
    if summary.found_nothing:
        st.info("No hand of a draw game was found. Are these your client's hand histories?")
    elif summary.imported and not summary.heroes:
        st.info("None of these hands shows a player's own cards, so there is nothing to review.")
    elif summary.heroes or (summary.unchanged and job.heroes):
        page_link("See your review →", f"./?{urlencode(_player_of(own, summary))}")


def _player_of(own: Workspace, summary: ImportSummary) -> dict[str, str]:
    """Returns the Player filter for the import's student, or else the hero with most new hands."""
    names = own.roster.as_filed(summary.ranked_heroes())
    if filing := summary.filing:
        names.sort(key=lambda each: each.student != filing.student)
    for each in names[:1]:
        for label, whose in own.roster.players().items():
            if (whose.player, whose.is_student) == (each.student or each.name, bool(each.student)):
                return {"player": label}
    return {}


def show_rejects(own: Workspace) -> None:
    def dismiss(picked: str = "") -> None:
        with reporting("rejects"):
            own.files.dismiss(picked or None)
            confirm("rejects", "Dismissed. An upgrade still tries what is dismissed again.")

    def show_again() -> None:
        with reporting("rejects"):
            own.files.undo_dismissals()

    groups, _, dismissed = own.files.undismissed(_MOST_LISTED)
    if groups:
        st.subheader("Refused", anchor=False)
        columns: list[Column | str] = [number("Hands or files"), "Where", "Why", ""]
        rows = [_row_of(own, group) for group in groups]
        if not visit.student() and any(group.student for group in groups):
            columns.insert(0, "Whose")
            for row, group in zip(rows, groups, strict=True):
                row.insert(0, group.student or "No student's")
        table("rejects", columns, rows, stacks=True, on_pick=dismiss)
        more = f"These are the {len(groups)} largest. " if len(groups) == _MOST_LISTED else ""
        apart = " A student still sees what you dismiss." if visit.is_coach() else ""
        st.caption(f"{more}Your files are untouched. Mend one and import it again.{apart}")
    with st.container(horizontal=True):
        if len(groups) > 1:
            st.button("Dismiss all", on_click=dismiss, size="small")
        if dismissed:
            label = f"Show {counted(dismissed, 'dismissed refusal')} again"
            st.button(label, on_click=show_again, size="small")
    show_outcome("rejects")


def _row_of(own: Workspace, group: Refusal) -> list[object]:
    return [
        f"{group.rejects:,}",
        Markup(render("refused_places", group=group, short_name=own.files.short_name)),
        group.first[0].reason,
        Markup('<button class="badge" data-pick="{}">Dismiss</button>').format(group.id),
    ]

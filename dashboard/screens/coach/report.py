"""The page for downloading the leak report and exporting hands."""

from functools import partial

import streamlit as st

from analysis.poker.games import GAMES
from analysis.results.selection import Picked, Search
from analysis.results.students import LONGEST_COVERING_NOTE, ReportForm
from dashboard.state import filters
from dashboard.state.downloads import download
from dashboard.state.visit import workspace
from dashboard.widgets import figures
from dashboard.widgets.text import literal

FORMS = {"Web page, which prints to PDF": "html", "Markdown, for forums and chat": "markdown"}
EXPORTS = {
    "Tables for a spreadsheet (CSV)": "csv",
    "Tables as Parquet": "parquet",
    "The hands' original text": "text",
    "The hands as PHH": "phh",
}

selection = filters.selection()
player, report = str(selection.player), workspace().leaks.report(selection, worst_hands=0)
tags = sorted({tag for note in workspace().coaching.list_notes(selection) for tag in note.tags})

st.header("Report and export", anchor=False)
with st.grid(2, min_column_width=430):
    with st.card(
        "Leak report",
        icon=":material/description:",
        caption="One file, which opens without the internet",
    ):
        kind = FORMS[st.radio("Form", [*FORMS], label_visibility="collapsed")]
        masked = st.checkbox("Mask opponents' names, and hands' numbers")
        with_table = st.checkbox("Add the strategy table that fits the first lesson")
        titles = {
            lesson.id: f"{GAMES[lesson.game].name}: {lesson.title}"
            for lesson in workspace().results.plan(selection).lessons
        }
        chosen = st.multiselect(
            "Lessons", [*titles], format_func=titles.__getitem__, placeholder="The first three"
        )
        hands = st.selectbox(
            "Hands to go through, by their tag",
            tags,
            None,
            placeholder="Each lesson's own",
            filter_mode=None,
        )
        note = st.text_area(
            "Covering note", key=f"note to {player}", max_chars=LONGEST_COVERING_NOTE
        )
        form = ReportForm(kind, masked, with_table, tuple(chosen), hands, note)
        if not report.hands:
            filters.no_hands("priced hands")
        figures.left_out(report, "report")
        with st.container(horizontal=True):
            download(
                f"{'Masked report' if masked else 'Report'} for {literal(player)}",
                partial(workspace().exports.report_text, selection, form),
                workspace().exports.report_name(player, kind),
                type="primary",
                icon=":material/download:",
                disabled=not report.hands,
            )
            if any(whose.is_student for whose in workspace().roster.players().values()):
                download(
                    "One for each student, masked" if masked else "One for each student",
                    partial(workspace().exports.zipped_reports, selection, ReportForm(*form[:3])),
                    "leak-reports.zip",
                )
        st.caption(
            "It covers the hands that the filters above select. Page one has the result, the luck "
            "and what to work on. Then come hands, your notes, homework, a quiz and charts. The "
            "reports for all students take no lessons, hands or note from here."
        )
    with st.card(
        "Export", icon=":material/table:", caption="The hands that the filters select, in a zip"
    ):
        kind = EXPORTS[st.radio("What", [*EXPORTS], label_visibility="collapsed")]
        tag = None
        if tags:
            label = "Only hands with the tag"
            tag = st.selectbox(
                label, tags, None, placeholder="Any hand", filter_mode=None, width=240
            )
        st.markdown(
            "**Exports are never masked.** They have the real screen names and hand numbers, and "
            "the tables have your notes as you typed them."
        )
        # The report's count cannot be used here, since it may leave out play-money hands that an
        # export includes.
        has_rows = workspace().hands.list_hands(selection, Search(), 1).total or (
            kind in ("csv", "parquet") and workspace().study.practice_answers(selection, 1).total
        )
        download(
            "Export",
            partial(workspace().exports.zipped_export, kind, selection, Picked(tag=tag)),
            f"standpat-{kind}.zip",
            icon=":material/download:",
            disabled=not has_rows,
        )
        st.caption(
            "The tables are hands, results, decisions, leaks, notes, practice and drill answers. "
            "Their times are in UTC. PHH has codes for only some games, and the zip says what it "
            "left out."
        )

"""Homework, practice and notes, as both the coach and the student see them."""

from collections.abc import Callable, Sequence

import streamlit as st
from markupsafe import Markup

from analysis.report import findings, tables
from analysis.report.markup import badge, cards, link, with_cards
from analysis.report.tables import Column
from analysis.results.hands import ListedNote
from analysis.results.selection import Selection
from analysis.review.leaks import LEAKS
from dashboard.state import addresses, clock
from dashboard.state.visit import workspace
from dashboard.widgets import figures
from dashboard.widgets.lessons import practice_address
from dashboard.widgets.panels import page_link, shared_table, table, two_lines
from dashboard.widgets.text import literal

_MOST_NOTES = 200


def link_to_practice(topic: str) -> None:
    """Draws a link to the practice of `topic`, which is the id of a leak or a lesson."""
    name = LEAKS[topic].name.lower() if topic in LEAKS else "it"
    page_link(f"Practise {name} →", practice_address(topic), f"practise homework {topic}")


def show_homework(selection: Selection, cancel: Callable[[str], None] | None = None) -> bool:
    """Shows the homework, and returns whether there is any.

    `cancel` is called with the id of a leak or a lesson.
    """
    assigned = workspace().coaching.homework(selection)
    filtered = ", ".join(selection.between(None, None).described())
    for work in assigned:
        topic = work.lesson or work.leak
        with st.card(f"{findings.homework_name(work)}, from {work.since:%d %b %Y}"):
            if filtered:
                st.warning(
                    literal(f"Only: {filtered}. Clear the filters for the student's own result.")
                )
            st.markdown(findings.did_it_work(work))
            shared_table(f"homework {topic}", tables.before_and_after(work))
            figures.left_out(work, topic)
            if practised := findings.practice_done(work.practice):
                st.markdown(practised)
            link_to_practice(topic)
            if cancel:
                label = "Cancel this homework"
                st.button(label, topic, on_click=cancel, args=[topic], type="tertiary")
    if assigned:
        st.caption(findings.HOMEWORK)
    return bool(assigned)


def show_practice(whose: Selection, in_limit: bool, title: str = "") -> bool:
    """Shows the practice scores in one unit, and returns whether there are any."""
    progress = workspace().study.practice(whose, in_limit)
    if progress.leaks:
        if title:
            st.subheader(title, anchor=False)
        shared_table("progress" if in_limit else "progress apart", tables.practice(progress))
        st.caption(findings.about_practice(in_limit))
    return bool(progress.leaks)


def list_notes(notes: Sequence[ListedNote], verdict: str) -> None:
    """Lists the notes. `verdict` is the heading of the column of the coach's rulings."""
    tags = sorted({tag for note in notes for tag in note.tags})
    wanted = st.selectbox("Tag", tags, None, placeholder="Any", width=200)
    tagged = [note for note in notes if not wanted or wanted in note.tags]
    table(
        "notes",
        [clock.column("Played"), "On", Column("Note", kind="typed"), "Tags", verdict],
        [
            [
                link(clock.when(note.played_at), addresses.of_hand(note)),
                two_lines(cards(note.cards), with_cards(findings.what_is_noted(note))),
                note.note,
                Markup(" ").join(badge(tag, "plain") for tag in note.tags),
                two_lines(
                    badge(note.ruling), f"was: {note.engine_verdict}" if note.engine_verdict else ""
                ),
            ]
            for note in tagged[:_MOST_NOTES]
        ],
        opens=True,
    )
    if len(tagged) > _MOST_NOTES:
        st.caption(f"The latest {_MOST_NOTES} of {len(tagged):,} notes. An export has them all.")

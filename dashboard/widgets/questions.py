"""A student's questions and the coach's replies: beside a decision, as a list, and as a notice."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

import streamlit as st

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.report.markup import badge, cards, link, with_cards
from analysis.report.tables import Column
from analysis.results.hands import Subject
from analysis.results.students import LONGEST_QUESTION, Question
from dashboard.state import addresses, clock, visit
from dashboard.state.outcomes import confirm, reporting, show_outcome
from dashboard.state.visit import workspace
from dashboard.widgets import carrier
from dashboard.widgets.carrier import Box
from dashboard.widgets.panels import page_link, table, two_lines
from dashboard.widgets.text import literal
from ingest.server import StudentsWorkspace

_MOST_LISTED = 100


class _Typed(NamedTuple):
    text: str
    is_sent: bool


# Typed text, by person and box. It is not in the session state, which a reload would empty.
_typed: dict[tuple[str, Box], _Typed] = {}


def keep_draft(box: Box, text: str) -> bool:
    """Keeps text as a draft. Returns whether the box is on the page and must be drawn again."""
    earlier = _typed.get((carrier.typist(), box))
    if earlier and earlier.text == text:
        return False
    _typed[carrier.typist(), box] = _Typed(text, is_sent=False)
    return box.key in st.session_state


def forget_typed_text(typist: str) -> None:
    """Drops the drafts and sent texts of the person with that `carrier.typist` id."""
    for key in [key for key in [*_typed] if key[0] == typist]:
        del _typed[key]


def _draft_in(box: Box) -> str | None:
    typed = _typed.get((carrier.typist(), box))
    return typed.text if typed and typed.text and not typed.is_sent else None


def show_questions_on(decision: Subject) -> None:
    student = visit.student()
    asked = [each for each in workspace().coaching.questions_of() if each.subject == decision]
    if student:
        _mark_seen(student, asked)
    boxes = []
    for question in sorted(asked, key=lambda each: each.asked_at):
        title = "Your question" if student else "The student's question"
        with st.card(title, icon=":material/help:", caption=clock.when(question.asked_at)):
            st.text(question.question)
            if not student:
                boxes.append(_show_reply_form(question))
            elif question.reply:
                st.caption("Your coach's reply")
                st.text(question.reply)
            else:
                st.caption("No reply yet.")
    if student:
        boxes.append(_show_question_form(student, decision))
    show_outcome("question")
    known = {box.key: _typed.get((carrier.typist(), box)) for box in boxes}
    if received := {key: typed.text for key, typed in known.items() if typed}:
        carrier.acknowledge("questions", received)


def _show_question_form(student: StudentsWorkspace, decision: Subject) -> Box:
    box = Box("question", decision)

    def send(text: str) -> None:
        student.ask(decision, text)
        st.session_state[box.key] = ""
        confirm("question", "Sent. You will be told here when the reply comes.")

    title = "Ask your coach about this decision"
    with st.expander(title, expanded=bool(_draft_in(box)), icon=":material/help:"):
        _show_form(box, "", send)
    return box


def _show_reply_form(question: Question) -> Box:
    def send(text: str) -> None:
        workspace().coaching.reply(question.subject, question.asked_at, text)
        confirm("question", "Your reply is saved, and the student is told of it.")

    box = Box("reply", question.subject, question.asked_at.isoformat())
    _show_form(box, question.reply or "", send)
    return box


def _show_form(box: Box, stored: str, send: Callable[[str], None]) -> None:
    """Draws a form. Its box is filled when it appears, and when the draft or `stored` changes."""
    state, draft = st.session_state, _draft_in(box)

    def submit() -> None:
        with reporting("question"):
            text = state[box.key]
            send(text)
            _typed[carrier.typist(), box] = _Typed(text, is_sent=True)

    filling = draft or stored
    if box.key not in state or state.get(f"filling of {box.key}") != filling:
        state[box.key] = state[f"filling of {box.key}"] = filling
    with st.form(f"form of {box.key}", border=False):
        st.text_area(f"Your {box.kind}", key=box.key, max_chars=LONGEST_QUESTION)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button(f"Send the {box.kind}", on_click=submit)
            if draft and draft.strip() != stored:
                st.caption("Not sent yet.", width="content")


def _mark_seen(student: StudentsWorkspace, shown: Sequence[Question]) -> None:
    """Marks the new replies as seen, and reruns the page to remove their notice."""
    if new := [each for each in shown if each.has_new_reply]:
        # If it cannot be stored, as on a full disk, the reply is still shown and the notice stays.
        with suppress(StandpatError):
            student.mark_replies_seen(new)
            st.rerun()


def announce_replies(student: StudentsWorkspace) -> None:
    if not (new := [each for each in student.coaching.questions_of() if each.has_new_reply]):
        return
    # Until a hand is reviewed, the replayer has no decision at which to show the reply.
    if len(new) == 1 and new[0].step is not None:
        told = f"Your coach has replied to your question on hand #{new[0].hand_no}."
        label, address = "Read the reply →", addresses.of_hand(new[0])
    else:
        told = f"Your coach has replied to {counted(len(new), 'question')} of yours."
        label, address = "Read the replies →", addresses.of("homework")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":green-badge[New] {literal(told)}", width="content")
        page_link(label, address)


def read_the_new_replies(student: StudentsWorkspace) -> set[datetime]:
    """Marks all replies as seen. Returns the times of those that were new during this visit."""
    listed = student.coaching.questions_of()
    new: set[datetime] = st.session_state.setdefault("new replies", set())
    new.update(each.replied_at for each in listed if each.replied_at and each.has_new_reply)
    _mark_seen(student, listed)
    return new


def list_questions(questions: Sequence[Question], new: Collection[datetime] = ()) -> None:
    """Lists questions. A student sees the replies, new ones first, and a coach sees who asked."""
    own = bool(visit.student())

    def reply_to(question: Question) -> object:
        if question.replied_at in new:
            return badge("new", "good") + f" {question.reply}"
        return question.reply or "No reply yet"

    in_order = sorted(questions, key=lambda each: each.replied_at not in new)
    listed = in_order[: _MOST_LISTED + len(new)]
    rows = [
        [
            two_lines(
                link(clock.when(each.asked_at), addresses.of_hand(each, player=each.student)),
                "" if own else each.student,
            ),
            two_lines(cards(each.cards), with_cards(each.action or "")),
            each.question,
            *([reply_to(each)] if own else []),
        ]
        for each in listed
    ]
    headings = ("Question", "Reply") if own else ("Question",)
    typed = [Column(name, kind="typed") for name in headings]
    table("questions", [clock.column("Asked"), "On", *typed], rows, opens=True)
    if len(listed) < len(questions):
        st.caption(f"The latest {len(listed):,} of {len(questions):,} questions.")

"""Notes, tags and rulings, beside the replayer. They are saved as they are typed."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from analysis.errors import StandpatError
from analysis.results.hands import (
    RULINGS,
    Note,
    ReviewedDecision,
    ReviewedHand,
    StoredNote,
    Subject,
    tags_from,
)
from dashboard.state import outcomes, visit
from dashboard.state.visit import workspace
from dashboard.widgets import carrier
from dashboard.widgets.carrier import Box
from dashboard.widgets.questions import keep_draft, show_questions_on
from dashboard.widgets.text import literal
from ingest.workspace import Workspace

_ENGINES = "The engine's"
_TYPED_FIELDS = ("note", "tags")


@dataclass
class _Editor:
    workspace: Workspace
    subject: Subject
    # The stored value of each field of the note.
    saved: dict[str, Any]
    # This does not follow the note, since a change would close the expander while it is in use.
    began_empty: bool

    def key(self, field: str) -> str:
        return Box(field, self.subject).key

    def typed(self) -> dict[str, Any]:
        """Returns the inputs' values by field, or nothing once the inputs have left the page."""
        state = st.session_state
        return {f: _READ[f](state[self.key(f)]) for f in self.saved if self.key(f) in state}


# `_READ` converts an input's value to the note's field, and `_SHOW` converts it back.
_READ: dict[str, Any] = {
    "note": str.strip,
    "tags": lambda text: tags_from([text]),
    "ruling": lambda choice: None if choice == _ENGINES else choice,
    "ticked": bool,
}
_SHOW: dict[str, Any] = {
    "note": str,
    "tags": ", ".join,
    "ruling": lambda ruling: ruling or _ENGINES,
    "ticked": bool,
}


def _editors() -> dict[Subject, _Editor]:
    editors: dict[Subject, _Editor] = st.session_state.setdefault("note editors", {})
    return editors


def _received() -> dict[str, str]:
    """Returns the latest text that has been stored from each box, by the box's key."""
    received: dict[str, str] = st.session_state.setdefault("notes received", {})
    return received


@st.fragment
def save_notes() -> None:
    """Saves pending edits. `app.py` calls it, so that text typed just before leaving is kept."""
    _save(outcomes.TOP)
    carrier.deliver(_keep)


def _keep(box: Box, text: str) -> bool:
    """Stores text that the browser has sent. Returns whether the page must be drawn again."""
    if box.kind not in _TYPED_FIELDS:
        return keep_draft(box, text)
    if _received().get(box.key) == text:
        return False
    if _store(workspace(), box.subject, {box.kind: _READ[box.kind](text)}, outcomes.TOP):
        _received()[box.key] = text
        # After a reload the editor was drawn closed, because its text had not yet arrived.
        if editor := _editors().get(box.subject):
            editor.began_empty = False
    return True


def _save(place_of_failure: str) -> None:
    """Store what differs in the inputs that were last on the page.

    Every run calls it. A callback would not do, as a quick click on a link cuts one short.
    """
    for subject, editor in [*_editors().items()]:
        if not (typed := editor.typed()):
            del _editors()[subject]
        changes = {field: value for field, value in typed.items() if value != editor.saved[field]}
        if changes and not _store(editor.workspace, subject, changes, place_of_failure):
            continue
        editor.saved |= changes
        keys = [editor.key(field) for field in _TYPED_FIELDS if field in typed]
        _received().update({key: st.session_state[key] for key in keys})


def _store(
    where: Workspace, subject: Subject, changes: dict[str, Any], place_of_failure: str
) -> bool:
    """Stores changes to a note and reports the outcome. Returns whether they were stored."""
    about = f"decision {subject.turn} of hand" if subject.turn else "hand"
    note = f"Your note on {about} #{subject.hand_no}"
    try:
        where.coaching.annotate(subject, **changes)
    except StandpatError as error:
        text = f" It reads: {changes['note']}" if "note" in changes else ""
        outcomes.fail(place_of_failure, f"{note} is not saved. {error}{text}")
        return False
    outcomes.confirm("notes", f"{note} is saved.")
    return True


def show_notes(hand: ReviewedHand, decision: ReviewedDecision | None) -> None:
    if not hand.player:
        return
    _save("notes")
    whole = Subject(hand.room, hand.hand_no, hand.player)
    # The replayer steps without loading the hand again, so the hand's own notes may be old.
    latest = workspace().hands.reviewed_hand(hand.hand_no, hand.player, hand.room)
    if _rulings(latest) != _rulings(hand):
        st.rerun()
    notes = {note.turn: note for note in latest.notes}
    show = _show_to_the_student if visit.student() else _show_editor
    with st.container():
        if decision:
            turn = decision.turn
            show_questions_on(whole._replace(turn=turn))
            show("this decision", whole._replace(turn=turn), notes.get(turn))
    show("the whole hand", whole, notes.get(0))
    outcomes.show_outcome("notes")
    keys = [editor.key(field) for editor in _editors().values() for field in _TYPED_FIELDS]
    carrier.acknowledge("notes", {key: _received()[key] for key in keys if key in _received()})


def _show_to_the_student(about: str, subject: Subject, stored: StoredNote | None) -> None:
    if stored and (stored.note or stored.tags):
        with st.card(f"Your coach's note on {about}", icon=":material/edit_note:"):
            st.text(stored.note)
            if stored.tags:
                st.caption(literal(f"Tags: {', '.join(stored.tags)}"))


def _rulings(hand: ReviewedHand) -> set[tuple[int, str | None, bool]]:
    """Returns the parts of the notes that the rest of the replayer shows: rulings and ticks."""
    return {(n.turn, n.ruling, n.ticked) for n in hand.notes if n.ruling or n.ticked}


def _open_editor(subject: Subject, stored: StoredNote | None) -> _Editor:
    """Returns a note's editor, and fills its inputs if they are new or the stored note changed."""
    note = Note(stored.note, tuple(stored.tags), stored.ruling, stored.ticked) if stored else Note()
    fields = note._asdict()
    del fields["ticked" if subject.turn else "ruling"]
    editor = _editors().setdefault(
        subject, _Editor(workspace(), subject, fields, began_empty=not stored)
    )
    for field, value in fields.items():
        if editor.key(field) not in st.session_state or value != editor.saved[field]:
            st.session_state[editor.key(field)] = _SHOW[field](value)
    editor.saved = fields
    return editor


def _show_editor(about: str, subject: Subject, stored: StoredNote | None) -> None:
    editor = _open_editor(subject, stored)
    title = f"Add a note on {about}" if editor.began_empty else f"Note on {about}"
    with st.expander(title, expanded=not editor.began_empty, icon=":material/edit_note:"):
        st.text_area(
            f"Your note on {about}",
            key=editor.key("note"),
            placeholder="It is saved as you type.",
            label_visibility="collapsed",
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Tags", key=editor.key("tags"), placeholder="With commas between")
            if subject.turn:
                verdicts = [_ENGINES, *RULINGS]
                st.selectbox(
                    "Verdict", verdicts, key=editor.key("ruling"), filter_mode=None, width=140
                )
            else:
                st.checkbox("Ticked off", key=editor.key("ticked"))

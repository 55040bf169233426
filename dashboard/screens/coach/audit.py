"""One student: the costliest leaks, the hands to go through, opens, homework, notes and answers."""

from datetime import date
from functools import partial

import streamlit as st
from markupsafe import Markup

from analysis.errors import StandpatError
from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.poker.money import unit_of
from analysis.report import findings, lessons, tables, wording
from analysis.report.markup import link
from analysis.results.hands import Subject
from analysis.results.practice import MOST_SPOTS
from analysis.results.selection import TYPICAL_FAULTS, WORST_FIRST, OffChart, Selection
from analysis.results.students import BASELINE, Opens
from analysis.review.leaks import LEAKS
from analysis.zones import today
from dashboard.state import addresses, clock, filters
from dashboard.state.outcomes import confirm, reporting, show_outcome
from dashboard.state.visit import workspace
from dashboard.widgets import answers, coaching, figures, hand_lists
from dashboard.widgets.panels import shared_table, table
from dashboard.widgets.text import literal

_QUEUE, _LESSONS = 10, 3
_A_CHART = """game: badugi
early: pat J or better, three-card 6 or better
hijack: early, three-card 7, A2
big blind vs button: hijack, three-card 9, A3
big blind re-raises: pat 9 or better"""


def show_queue(selection: Selection) -> None:
    done = st.toggle("Show those that are ticked off")
    search = (WORST_FIRST if done else TYPICAL_FAULTS)._replace(ticked=done)
    total, hands = workspace().hands.list_hands(selection, search, 20 * _QUEUE if done else _QUEUE)
    if not total:
        st.info(
            "No hand is ticked off yet."
            if done
            else "No hand with a sure mistake is left to go through."
        )
        show_outcome("queue")
        return
    subjects = {
        f"{hand.room} {hand.hand_no} {hand.player}": Subject(hand.room, hand.hand_no, hand.player)
        for hand in hands
    }

    def tick(name: str) -> None:
        if name in subjects:
            with reporting("queue"):
                workspace().coaching.annotate(subjects[name], ticked=not done)
                did = "Put back" if done else "Ticked off"
                confirm("queue", f"{did} hand #{subjects[name].hand_no}.")

    button = Markup('<button class="badge" data-pick="{}">{}</button>')
    rows = []
    for place, (name, hand) in enumerate(zip(subjects, hands, strict=True)):
        cost = wording.estimate(hand.loss, digits=2)
        row = hand_lists.mistake_row(hand, cost, queue=None if done else place)
        rows.append([*row, button.format(name, "Put back" if done else "Tick off")])
    table("queue", [*hand_lists.mistake_columns(), ""], rows, opens=True, on_pick=tick)
    cut = f" These are the first {len(hands)}." if total > len(hands) else ""
    st.caption(
        f"{counted(total, 'hand')} {'ticked off' if done else 'to go through'}, "
        f"{'the worst' if done else 'sure mistakes only, and the most typical'} first.{cut} "
        "Click one to replay it and write notes."
    )
    show_outcome("queue")


def _use_chart() -> None:
    with reporting("chart"):
        if file := st.session_state["chart"]:
            game = GAMES[workspace().coaching.use_chart(file.name, file.getvalue())]
            confirm("chart", f"Audits of {game.name} now use your chart, from {file.name}.")


def _forget_chart(game_id: str) -> None:
    with reporting("chart"):
        workspace().coaching.forget_chart(game_id)
        confirm("chart", f"Audits of {GAMES[game_id].name} use the baseline's chart again.")


def _show_opens_of(game: Opens) -> None:
    def listed(cell: object, seat: str, *, loose: bool) -> object:
        which = addresses.OPENS[OffChart(loose, baseline=game.chart == BASELINE)]
        address = addresses.of_hands_in(game.game, seat, opens=which)
        return cell if cell == "0" else link(cell, address)

    columns, rows = tables.opens(game.seats)
    linked = (
        [*figures, listed(loose, at.seat, loose=True), listed(tight, at.seat, loose=False)]
        for at, (*figures, loose, tight) in zip(game.seats, rows, strict=True)
    )
    if game.seats:
        table(f"opens {game.game}", columns, linked)
    if game.facing_a_raise:
        shared_table(f"defence {game.game}", tables.against_a_chart(game)[-1])


def _show_entries(selection: Selection) -> None:
    baseline = bool(workspace().coaching.charts()) and st.toggle(
        "Against the baseline's chart, not yours"
    )
    found = workspace().coaching.opens(selection, baseline=baseline)
    for game in found:
        st.markdown(f"**{GAMES[game.game].name}**, starting hands, against {literal(game.chart)}")
        if game.chart_fault:
            st.warning(literal(game.chart_fault))
        _show_opens_of(game)
    if found:
        st.caption(f"{findings.OPENS} Click a count for its hands.")
    else:
        filters.no_hands("hands that were first in")


def show_opens(selection: Selection) -> None:
    # The container keeps the expander below in place, and so open, when the tables change.
    with st.container():
        _show_entries(selection)
    with st.expander("Use your own chart"):
        st.markdown(
            "A text file for one game, with a line for each seat: first in, against a raise, or "
            "re-raising. A line can take in an earlier one's hands."
        )
        st.code(_A_CHART, language=None)
        st.file_uploader("Your chart", key="chart", on_change=_use_chart, max_upload_size=1)
        for game_id in workspace().coaching.charts():
            label = f"Forget your chart of {GAMES[game_id].name}"
            st.button(label, on_click=_forget_chart, args=[game_id])
        show_outcome("chart")


def _typed_day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise StandpatError(
            f"“{text}” is not a day, so nothing was assigned. Type one such as 2026-01-31."
        ) from None


def _typed_spots(text: str) -> int:
    typed = text.strip().replace(f"{MOST_SPOTS:,}", str(MOST_SPOTS)) or "0"
    if not typed.isdecimal() or int(typed) > MOST_SPOTS:
        raise StandpatError(
            f"“{text}” is not a number of spots from 0 to {MOST_SPOTS:,}, so nothing was assigned. "
            "Type one such as 50, or leave it empty."
        )
    return int(typed)


def _assign(student: str, topics: dict[str, str]) -> None:
    with reporting("homework"):
        name = st.session_state[f"leak of {student}"]
        since = _typed_day(st.session_state["starting"])
        spots = _typed_spots(st.session_state["spots"])
        workspace().coaching.assign(student, topics[name], since, spots, clock.zone())
        confirm("homework", f"Assigned {name} to {student}, from {since:%d %b %Y}.")


def _cancel(student: str, topic: str) -> None:
    with reporting("homework"):
        workspace().coaching.cancel(student, topic)
        name = LEAKS[topic].name if topic in LEAKS else "that lesson"
        confirm("homework", f"Cancelled the homework on {name}.")


def show_homework(selection: Selection) -> None:
    student = selection.player
    if not selection.is_student or not student:
        st.info("Homework is for students. Give this screen name to one on the Students page.")
        return
    # The form comes first, so that it does not move when homework is added or cancelled.
    with (
        st.form("assigning", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        costliest = [leak.id for leak in workspace().leaks.report(selection, worst_hands=0).leaks]
        topics = {
            f"{GAMES[lesson.game].name}: {lesson.title.removesuffix('.')}": lesson.id
            for lesson in workspace().results.plan(selection).lessons
        } | {LEAKS[leak].name: leak for leak in [*costliest, *LEAKS]}
        label, key = "Lesson or leak to work on", f"leak of {student}"
        st.selectbox(label, [*topics], key=key, filter_mode=None, width=460)
        # These are text inputs, because a date or number input silently submits its previous value
        # when what was typed is invalid.
        st.text_input("Starting", str(today(clock.zone())), key="starting", width=140)
        st.text_input("Spots to practise", key="spots", placeholder="None", max_chars=20, width=150)
        st.form_submit_button("Assign", type="primary", on_click=_assign, args=[student, topics])
    show_outcome("homework")
    if not coaching.show_homework(selection, partial(_cancel, student)):
        st.caption("No homework yet. Assign a lesson or a leak, and see later whether it shrank.")


def show_notes(selection: Selection) -> None:
    if not (notes := workspace().coaching.list_notes(selection)):
        st.info("No notes yet. Open a hand, and write one under the table.")
        return
    coaching.list_notes(notes, "Your verdict")


def show_answers(selection: Selection) -> None:
    st.subheader("Practice answers", anchor=False)
    answers.show_practice_answers(selection, "Their choice")
    for in_limit in (True, False):
        coaching.show_practice(selection, in_limit, f"Practice scores, in {unit_of(in_limit)}")
    st.subheader("The latest drill answers", anchor=False)
    answers.show_drill_answers(selection)


TABS = {
    "Hands to go through": show_queue,
    "Opens": show_opens,
    "Homework": show_homework,
    "Notes": show_notes,
    "Answers": show_answers,
}

selection = filters.selection()
report = workspace().leaks.report(selection, worst_hands=0)
st.header(f"Audit of {literal(str(selection.player))}", anchor=False)
if report.hands:
    st.markdown(f"**{findings.headline(report)}** {findings.strength(report)}")
    for lesson in workspace().results.plan(selection).lessons[:_LESSONS]:
        st.markdown(f"**{lesson.title}** {lessons.subject(lesson)}. {lessons.evidence(lesson)}")
    figures.costliest_leaks(report)
else:
    filters.no_hands("priced hands")
figures.left_out(report, "audit")
filters.show_tabs(TABS, "part")

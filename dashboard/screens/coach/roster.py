"""The Students page: a ranking, a map of their leaks, and a comparison of two students."""

import streamlit as st

from analysis.errors import StandpatError
from analysis.report import findings, tables
from analysis.report.markup import link
from analysis.report.tables import Cell, Column, number
from analysis.results.students import News, ScreenName
from analysis.review.leaks import LEAKS, leaks_in
from dashboard.state import addresses, clock, filters, visit
from dashboard.state.outcomes import TOP, confirm, reporting, show_outcome
from dashboard.state.visit import workspace
from dashboard.widgets import figures
from dashboard.widgets.panels import heat_map, page_link, shared_table, table, two_lines
from dashboard.widgets.questions import list_questions
from dashboard.widgets.text import literal
from ingest.server import CoachsWorkspace
from ingest.workspace.records import Removal

# The URL parameters that name the two students who are compared.
_PAIR = ("first", "second")


def show_roster(students: list[str]) -> None:
    st.subheader("The roster", anchor=False)
    with st.grid(2, min_column_width=430):
        with st.card("Screen names"):
            _show_screen_names()
        with st.card("Rename or remove a student"):
            if students:
                _show_students(students)
            else:
                st.caption("There is none yet.")
            show_outcome("student")


def _show_screen_names() -> None:
    names = {f"{each.name} on {each.room}": each for each in workspace().roster.screen_names()}
    rows = [[n.name, n.room, f"{n.hands:,}", n.student or "-"] for n in names.values()]
    table(
        "screen names",
        [Column("Screen name", kind="typed"), "Room", number("Hands"), "Student"],
        rows,
    )
    with st.form("filing", border=False):
        with st.container(horizontal=True):
            # Typing is turned off, because a typed choice reverts unless Enter is pressed.
            st.selectbox("Screen name", [*names], None, key="screen name", filter_mode=None)
            st.text_input("Belongs to", key="owner", placeholder="A student, who may be new")
        with st.container(horizontal=True):
            st.form_submit_button("Save", on_click=_file, args=[names])
            st.form_submit_button("Unfile", on_click=_unfile, args=[names], type="tertiary")
    show_outcome("screen name")


def _chosen(what: str, key: str) -> str:
    if not (choice := st.session_state[key]):
        raise StandpatError(f"Choose the {what} first.")
    return str(choice)


def _file(names: dict[str, ScreenName]) -> None:
    with reporting("screen name"):
        name = _chosen("screen name", "screen name")
        if not st.session_state["owner"].strip():
            raise StandpatError("Type the student's name. To make it nobody's, click Unfile.")
        student = workspace().roster.add_student(st.session_state["owner"])
        workspace().roster.give_screen_names([names[name]], student)
        confirm("screen name", f"Saved: {name} belongs to {student}.")


def _unfile(names: dict[str, ScreenName]) -> None:
    with reporting("screen name"):
        name = _chosen("screen name", "screen name")
        if not any(each.student for each in workspace().roster.as_filed([names[name][:2]])):
            raise StandpatError(f"{name} is no student's, so there is nothing to unfile.")
        workspace().roster.give_screen_names([names[name]], None)
        confirm("screen name", f"{name} is now no student's. Its hands stay.")


def _show_students(students: list[str]) -> None:
    with st.form("renaming", border=False):
        with st.container(horizontal=True):
            st.selectbox("Which student", students, None, key="which student", filter_mode=None)
            st.text_input("New name", key="new name")
        with st.container(horizontal=True):
            st.form_submit_button("Rename", on_click=_rename)
            removing = st.form_submit_button("Remove this student", icon=":material/delete:")
    if removing:
        with reporting("student"):
            student = _chosen("student", "which student")
            _confirm_removal(student, workspace().hands.plan_removal(None, None, student))


def _rename() -> None:
    state = st.session_state
    with reporting("student"):
        old = _chosen("student", "which student")
        if state["new name"].strip() == old:
            raise StandpatError(f"{old} has that name already. Type another.")
        new = workspace().roster.rename_student(old, state["new name"])
        state.update({key: new for key in ("player", "which student") if state.get(key) == old})
        st.query_params.update({key: new for key in _PAIR if st.query_params.get(key) == old})
        state["new name"] = ""
        confirm("student", f"Renamed {old} to {new}.")


@st.dialog("Remove this student?")
def _confirm_removal(student: str, plan: Removal) -> None:
    what = literal(workspace().hands.student_in_words(student, plan))
    st.markdown(f"This removes {what}. It cannot be undone. Their files are not touched.")
    with st.container(horizontal=True):
        if st.button("Cancel"):
            st.rerun()
        if st.button("Remove for good", type="primary"):
            with reporting("student"):
                _remove(student, plan)
            st.rerun()


def _remove(student: str, plan: Removal) -> None:
    # While the dialog is open, another tab may give the student more hands, or reuse the name.
    if (
        student in workspace().roster.students()
        and workspace().hands.plan_removal(None, None, student) != plan
    ):
        raise StandpatError(
            f"{student}'s hands have changed since you were asked, so nothing was removed. Click "
            "“Remove this student” again to see what would go."
        )
    workspace().hands.remove(None, None, student)
    if st.session_state.get("player") == student:
        filters.reset(["player"])
    # When no player is left the app switches page, so the message then goes above every page.
    confirm("student" if workspace().roster.players() else TOP, f"Removed {student}.")


def _its_tab(news: News) -> str | None:
    return "Answers" if not news.hands and (news.practised or news.drill_answers) else None


def show_news(coach: CoachsWorkspace) -> None:
    for student, error in coach.stalled().items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(literal(f"The import or review of {student}'s hands has stopped. {error}"))
            st.button("Try again", f"again {student}", on_click=visit.start_review)
    last = coach.note_visit()
    since = f"Since your last visit, {clock.when(last.ended_at)}" if last.ended_at else "So far"
    st.subheader(since, anchor=False)
    if not (news := coach.coaching.news(last)):
        st.caption("Nothing is new.")
        return
    names = ("Hands", "Questions", "Practice decisions", "Drill answers")
    rows = [
        [
            link(each.student, addresses.of("audit", player=each.student, part=_its_tab(each))),
            two_lines(f"{each.hands:,}", f"{each.refused:,} refused" if each.refused else ""),
            f"{each.questions:,}",
            two_lines(
                f"{each.practised:,}", f"{each.practice_mistakes:,} wrong" if each.practised else ""
            ),
            two_lines(
                f"{each.drill_answers:,}",
                f"{each.right_answers:,} right" if each.drill_answers else "",
            ),
        ]
        for each in news
    ]
    table("news", [Column("Student", kind="typed"), *map(number, names)], rows, opens=True)


def _linked(student: str, leak: str, cost: Cell) -> Cell:
    address = addresses.of("leaks", player=student, leak=LEAKS[leak].name)
    return cost._replace(text=link(cost.text, address))


selection = filters.selection()
standings = workspace().results.standings(selection._replace(player=None, is_student=True))
priced = [standing for standing in standings if standing.hands]

st.header("Students", anchor=False)
if isinstance(coach := visit.served(), CoachsWorkspace):
    show_news(coach)
if waiting := [each for each in workspace().coaching.questions_of() if not each.reply]:
    st.subheader("Questions that await your reply", anchor=False)
    list_questions(waiting)
if coach or waiting:
    st.subheader("Standings", anchor=False)
if not standings:
    st.info(
        "There are no students yet. Import a student's files under their name on the Import page, "
        "or give a screen name to a student below."
    )
else:
    for at, ranked in enumerate(tables.by_unit(standings)):
        links = [addresses.of("audit", player=s.student) for s in ranked]
        key = "standings apart" if at else "standings"
        shared_table(key, tables.standings(ranked, clock.zone()), links)
    st.caption(f"Click a student to audit them. {findings.TREND}")
    if any(standing.unjudged.hands for standing in standings):
        st.caption(findings.UNJUDGED)
    if any(standing.play_money_hands for standing in standings):
        page_link("Rank the play-money hands →", addresses.of_play_money())
    if any(standing.other_unit_hands for standing in standings):
        page_link("Rank all the hands that count in big blinds →", addresses.of_unit(False))

if priced:
    st.subheader("Leaks by student", anchor=False)
    for at, ranked in enumerate(tables.by_unit(priced)):
        rows = [
            (student, [_linked(student, *pair) for pair in costs.items()])
            for student, costs in tables.leak_map(ranked).items()
        ]
        names = [leak.name for leak in leaks_in(ranked[0].in_limit).values()]
        heat_map("students apart" if at else "students", names, rows)
        unit = ranked[0].unit.capitalize()
        st.caption(f"{unit}. Only clear leaks are coloured; the rest may be chance.")

if len(priced) > 1:
    st.subheader("Side by side", anchor=False)
    names = [standing.student for standing in priced]
    pair = [filters.read_from_address(key, names, names[at]) for at, key in enumerate(_PAIR)]
    with st.container(horizontal=True):
        for label, key in zip(("Student", "Beside"), _PAIR, strict=True):
            st.selectbox(
                label, names, key=key, on_change=filters.write_to_address, args=_PAIR, width=200
            )
    both = workspace().filters.in_one_unit(
        [selection._replace(player=name, is_student=True) for name in pair]
    )
    with st.grid(2, min_column_width=430, gap="large"):
        leaks = [workspace().leaks.report(each, worst_hands=0) for each in both]
        shared_table("pair of leaks", tables.leaks_side_by_side(leaks))
        statistics = [workspace().statistics.statistics_report(each) for each in both]
        shared_table("pair of statistics", tables.statistics_side_by_side(statistics))
    for at, report in enumerate(leaks):
        figures.left_out(report, f"pair {at}", f"{report.player}. ")
    st.caption(findings.SIDE_BY_SIDE)

show_roster([standing.student for standing in standings])

"""Signing out, and for a student, taking or deleting their data."""

from functools import partial

import streamlit as st

from analysis.plurals import counted
from analysis.results.students import ReportForm
from dashboard.state import clock, sign_in, visit
from dashboard.state.downloads import download
from dashboard.widgets import carrier
from dashboard.widgets.questions import forget_typed_text
from dashboard.widgets.text import literal
from ingest.server import StudentsWorkspace


@st.dialog("Delete all your data?")
def confirm_deletion(student: StudentsWorkspace) -> None:
    hands = sum(student.roster.heroes().values())
    st.markdown(
        f"This deletes your {counted(hands, 'hand')}, your questions, "
        "homework, practice and drill answers, your coach's notes on your hands, and your "
        "invitation. It cannot be undone."
    )
    with st.container(horizontal=True):
        if st.button("Cancel"):
            st.rerun()
        if st.button("Delete for good", type="primary"):
            typist = carrier.typist()
            with st.spinner("Deleting"):
                student.delete_all_my_data()
            forget_typed_text(typist)
            st.session_state.clear()
            st.session_state["deleted"] = True
            st.rerun()


def show_data(student: StudentsWorkspace) -> None:
    names = ", ".join(f"{each.name} on {each.room}" for each in student.roster.screen_names())
    st.markdown(literal(f"Your screen names: {names or 'none yet'}."))
    with st.grid(2, min_column_width=380):
        with st.card("Download", icon=":material/download:"):
            st.markdown(
                "The zip has your hands as you uploaded them, and tables of their reviews and of "
                "all else that is kept about you."
            )
            whose = student.own_selection._replace(zone=clock.zone(), zone_of_days=clock.zone())
            with st.container(horizontal=True):
                download("All my data", student.all_my_data, "standpat-data.zip", type="primary")
                download(
                    "My leak report",
                    partial(student.exports.report_text, whose, ReportForm()),
                    student.exports.report_name(student.student, "html"),
                    disabled=not student.leaks.report(whose, worst_hands=0, brief=True).hands,
                )
        with st.card("Delete", icon=":material/delete:"):
            st.markdown(
                "It is erased from this server at once, and going back to a backup does not bring "
                "it back. Your coach's earlier backups, and any reports that they have saved, "
                "keep it until they delete those."
            )
            if st.button("Delete all my data"):
                confirm_deletion(student)


st.header("Account", anchor=False)
student = visit.student()
with st.container(horizontal=True, vertical_alignment="center"):
    role = student.student if student else "the coach"
    st.markdown(
        literal(f"Signed in as {role}, with {sign_in.signed_in().address}."), width="content"
    )
    st.button("Sign out", on_click=sign_in.sign_out)
st.caption("Signing out ends your sign-in in every tab, and on every device.")
if student:
    show_data(student)

"""A student's homework, questions, coach's notes and practice answers."""

import streamlit as st

from dashboard.state import clock, visit
from dashboard.state.visit import workspace
from dashboard.widgets import answers, coaching
from dashboard.widgets.questions import list_questions, read_the_new_replies

whose = workspace().own_selection._replace(zone=clock.zone())
student = visit.student()
new_replies = read_the_new_replies(student) if student else set()

# The questions go first when there are new replies, so that those are seen without scrolling.
above, homework, below = st.container(), st.container(), st.container()
with above if new_replies else below:
    st.header("Your questions", anchor=False)
    if asked := workspace().coaching.questions_of():
        list_questions(asked, new_replies)
    else:
        st.caption("To ask one, open a hand and step to the decision.")

with homework:
    st.header("Homework", anchor=False)
    if not coaching.show_homework(whose):
        st.caption("Your coach has set none.")

st.header("Your coach's notes", anchor=False)
if notes := workspace().coaching.list_notes(whose):
    coaching.list_notes(notes, "Their verdict")
else:
    st.caption("There is none yet.")

st.header("Your practice answers", anchor=False)
answers.show_practice_answers(whose, "Your choice")

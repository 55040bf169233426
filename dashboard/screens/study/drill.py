"""The player's own mistakes, as questions."""

import streamlit as st

from analysis.report.frames import frames_of, story_of, up_to
from analysis.report.markup import with_suits
from analysis.results.drill import LEARNED_AFTER, best_answer, choices, right_answers
from analysis.zones import utc_now
from dashboard.state import addresses, clock, filters, visit
from dashboard.state.addresses import LEAK_IDS
from dashboard.state.visit import workspace
from dashboard.widgets import figures
from dashboard.widgets.panels import page_link, panel
from dashboard.widgets.poker_table import show_decision, show_table
from dashboard.widgets.text import literal

selection = filters.selection()
with st.container(horizontal=True, vertical_alignment="bottom"):
    st.header("Drill", anchor=False, width="content")
    leak = LEAK_IDS.get(filters.choose("Practise", [*LEAK_IDS], "practise", "Every leak") or "")
    progress = workspace().study.drill(selection, leak, utc_now())
    st.caption(
        f"{progress.due:,} due · {progress.new:,} new · {progress.learned:,} learned · "
        f"{progress.correct:,} of {progress.answers:,} answers right",
        help=f"A miss comes back in minutes. A right answer comes back in days, later each time, "
        f"and {LEARNED_AFTER} in a row count as learned.",
    )
figures.play_money(workspace().filters.play_money(selection), "drill")
if selection.is_student and visit.is_coach():
    st.info("This drill is the student's to answer, and your answers would count as theirs.")
    page_link("See their answers →", addresses.of("audit", part="Answers"))
    st.stop()
# Answering changes what is due, so the question is kept in the session until the player moves on.
key = f"drill of {workspace().path} {selection} {leak}"
question, answer = st.session_state.get(key) or (progress.question, None)
if not question:
    if progress.next_due:
        st.success(f"Nothing is due. The next question comes back {clock.when(progress.next_due)}.")
    else:
        filters.no_hands("mistakes of this kind" if leak else "mistakes")
    st.stop()

hand = workspace().hands.reviewed_hand(question.hand_no, question.hero, question.room)
decision, replay = hand.decisions[question.turn - 1], workspace().hands.replay_of(hand.text)
frames = up_to(frames_of(replay, question.hero), decision.step)
right = right_answers(decision)


def give(choice: str) -> None:
    if question and key not in st.session_state:
        workspace().study.save_answer(question, choice, correct=choice in right, now=utc_now())
        st.session_state[key] = question, choice


grid = st.grid(2, min_column_width=430, gap="medium")
with grid.cell():
    show_table(replay.hand, frames[-1])
with grid.cell():
    if answer is None:
        st.subheader(f"{replay.hand.game.name}: what do you do?", anchor=False)
        with st.container(horizontal=True):
            for at, choice in enumerate(choices(decision), start=1):
                label = with_suits(choice[0].upper() + choice[1:])
                st.button(label, f"{question} {at}", on_click=give, args=[choice], shortcut=str(at))
        if not hand.in_limit and decision.kind == "bet":
            st.caption("Sizes are in big blinds.")
        panel("story", story=story_of(replay.hand.game.id, frames))
    else:
        best = best_answer(decision) or "any other play, by the coach's ruling"
        outcome = f"You chose: {answer}. Best: {best}. At the table: {decision.action}."
        if decision.engine_verdict:
            outcome += f" The coach's verdict on that: {decision.verdict}."
        if answer in right:
            st.success(with_suits(f"**Right.** {outcome}"))
        else:
            st.error(with_suits(f"**Not quite.** {outcome}"))
        for note in hand.notes:
            if note.turn == question.turn and note.note:
                st.info(f"**Note.** {literal(note.note)}")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                "Next question",
                on_click=st.session_state.pop,
                args=[key, None],
                type="primary",
                shortcut="Right",
            )
            page_link("Replay the hand →", addresses.of_hand(hand, step=decision.step))
        show_decision(hand, decision)

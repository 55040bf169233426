"""A player's lessons, with links to practise them."""

import streamlit as st

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.report import lessons, wording
from analysis.results.habits import read_habit
from analysis.results.lessons import Lesson
from analysis.results.selection import Selection
from analysis.review.leaks import LEAKS
from dashboard.state import addresses, clock
from dashboard.state.visit import workspace
from dashboard.widgets.panels import page_link, panel


def practice_address(topic: str, betting: str | None = None) -> str:
    """Returns the Practice page's URL for `topic`, which is the id of a leak or a lesson."""
    if topic in LEAKS:
        # Limit games have no sizes to practise.
        game = None if LEAKS[topic].in_limit else GAMES["27sd"].name
        return addresses.of("practice", focus=LEAKS[topic].name, play=game)
    habit, stage = read_habit(topic), None
    if habit.street is not None:
        stage = wording.street_name(habit.game, habit.street, habit.leak in lessons.DRAWING_LEAKS)
    return addresses.of(
        "practice",
        focus=LEAKS[habit.leak].name,
        play=GAMES[habit.game].name,
        rules=betting and betting.capitalize() if len(GAMES[habit.game].priced_in) > 1 else None,
        round=stage,
        lesson=habit.id,
    )


def show_lesson(lesson: Lesson) -> None:
    panel("lesson", f"lesson {lesson.id}", lesson=lesson)
    with st.container(horizontal=True, gap="medium"):
        practice = practice_address(lesson.id, lesson.betting)
        page_link("Practise it →", practice, f"practise {lesson.id}")
        drill = addresses.of("drill", practise=LEAKS[lesson.leak].name)
        page_link("Drill your own hands →", drill, f"drill {lesson.id}")


def show_what_to_study(selection: Selection) -> None:
    plan = workspace().results.plan(selection)
    if not plan.hands:
        return
    with st.card("What to study", icon=":material/school:"):
        if plan.lessons:
            show_lesson(plan.lessons[0])
        else:
            st.markdown(lessons.nothing_to_learn(plan))
            page_link("Practise whole hands →", addresses.of("practice"))
        for habit in plan.mended:
            st.caption(f":material/check: {lessons.mended(habit, clock.zone())}")
        if later := plan.lessons[1:]:
            with st.expander(f"After that: {counted(len(later), 'more lesson')}"):
                for lesson in later:
                    show_lesson(lesson)

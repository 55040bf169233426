"""Fresh hands against the baseline, with each decision graded."""

from string import digits

import streamlit as st

from analysis.errors import StandpatError
from analysis.poker.cards import show_cards
from analysis.poker.hand import Hand
from analysis.poker.lines import LETTERS, YOU, name_draw
from analysis.poker.money import in_bets, unit_of
from analysis.poker.typed_table import seats_of
from analysis.report import findings, lessons, wording
from analysis.report.frames import Frame, frames_of, story_of
from analysis.results.habits import HANDS, read_habit
from analysis.results.hands import as_reviewed
from analysis.results.selection import EVERYONE
from analysis.review.decision import FAULTS
from analysis.review.leaks import LEAKS
from analysis.study.practice_hand import PracticeHand
from analysis.study.practice_spots import Focus, leaks_of, stages_of
from analysis.study.spots import LineSpot, open_decision
from dashboard.state import addresses, clock, filters, visit
from dashboard.state.addresses import LEAK_IDS
from dashboard.state.outcomes import reporting, show_outcome
from dashboard.state.practice_session import PracticeSession
from dashboard.state.visit import workspace
from dashboard.widgets.coaching import link_to_practice, show_practice
from dashboard.widgets.game_choice import (
    choose_a_last_table,
    choose_betting,
    choose_game,
    choose_stack,
)
from dashboard.widgets.keypad import ENTER, keypad, take_keys
from dashboard.widgets.panels import page_link, panel
from dashboard.widgets.poker_table import show_table
from dashboard.widgets.text import literal

_AT_ONCE, _AT_THE_END = "At once", "At the end"
_PAD = "practice_keys"


def choose_a_focus() -> Focus:
    game = choose_game("play", "rules", 160)
    betting = choose_betting(game, "rules")
    stack = choose_stack(game, betting, "blinds")
    players = filters.table_size(game, "seats", width=75)
    seat = filters.choose("Your seat", seats_of(players), "sitting", "Any", 120)
    names = [LEAKS[leak].name for leak in leaks_of(game, betting)]
    leak = LEAK_IDS.get(filters.choose("One leak", names, "focus", "No", 140) or "")
    stages = {
        wording.street_name(game.id, stage // 2, bool(stage % 2)): stage
        for stage in stages_of(leak, game)
    }
    stage = filters.choose("One round", [*stages], "round", "Any" if leak else "Whole hands", 150)
    stacks, prizes = choose_a_last_table(stack, "chips", "paying")
    table = LineSpot(game, "", players, stacks, betting, prizes=prizes)
    table.to_play()
    focus = Focus(game, players, seat, stages.get(stage or ""), leak, betting, stacks, prizes)
    if "lesson" in st.query_params:
        habit = read_habit(st.query_params["lesson"])
        if habit.hands and (habit.game, habit.leak) == (game.id, leak):
            st.caption(f"Mostly with {lessons.hands_of(habit)}", width="content")
            return focus._replace(holdings=HANDS[habit.hands])
    return focus


def start_session(focus: Focus) -> PracticeSession:
    whose = (
        EVERYONE.of(filters.selection())
        if workspace().roster.players()
        else workspace().own_selection
    )
    if whose.is_student and visit.is_coach():
        st.caption(
            "This counts as your own practice. A student's is in their audit, under Answers."
        )
        whose = EVERYONE
    whose = whose._replace(zone=clock.zone())
    key = workspace().path, focus, whose
    last_key, session = st.session_state.get("practising", (None, None))
    if key != last_key:
        if session:
            session.stop()
        session = PracticeSession(workspace(), focus, whose)
        st.session_state["practising"] = key, session
    assert isinstance(session, PracticeSession)
    return session


def wait_for_a_hand() -> PracticeHand:
    """Waits until the next hand is dealt.

    The caption is redrawn while waiting, which lets Streamlit interrupt the run for a newer click.
    """
    place = st.empty()
    try:
        while not (hand := session.hand_on_view(timeout=0.3)):
            place.caption("Dealing. The first time, the engine takes up to a minute to get ready.")
    except StandpatError as error:
        place.error(literal(str(error)))
        st.stop()
    place.empty()
    return hand


def show_the_keys(hand: PracticeHand) -> None:
    pad: dict[str, object] = {"bets": {}, "held": [], "thrown": "", "enter": ""}
    if hand.is_over:
        what = "spot" if hand.is_one_spot else "hand"
        pad |= {"prompt": f"That is the {what}.", "enter": f"Next {what}"}
    elif hand.is_drawing:
        pad |= {
            "prompt": "Your draw. Mark the cards to throw.",
            "held": show_cards(hand.held).split(),
            "thrown": show_cards(session.thrown),
            "enter": name_draw(len(session.thrown)).capitalize(),
        }
    else:
        price = f" It is {in_bets(hand.owed, hand.in_limit)} to call." if hand.owed else ""
        names = {key: name for key, (name, _) in hand.bets().items()}
        pad |= {"prompt": f"Your turn.{price}", "bets": names}
    keypad(_PAD, [*LETTERS.values(), *digits, ENTER], session.turn, **pad)


def show_the_grades(hand: PracticeHand, seen: Hand, frames: list[Frame]) -> None:
    """Shows one decision's grade: by default the latest, or the worst once the hand is over."""
    game, decisions = hand.game.id, as_reviewed(hand.decisions)
    faults = [d for d in decisions if d.verdict in FAULTS and hand.is_over]
    first = max(faults, key=lambda d: d.loss or 0, default=decisions[-1])
    shown = next((d for d in decisions if d.step == session.looking_at), first)
    if len(decisions) > 1:
        panel("turns", on_pick=session.look_at, game=game, decisions=decisions, chosen=shown.step)
    panel(
        "decision",
        game=game,
        decision=shown,
        unit=unit_of(hand.in_limit),
        against_the_baseline=True,
    )
    frame = next(frame for frame in frames if frame.step == shown.step)
    if opened := open_decision(seen, frame):
        page_link("Explore this spot →", addresses.of("explorer", **opened.address()))


@st.fragment
def play() -> None:
    take_keys(_PAD, session.press)
    hand = wait_for_a_hand()
    replay = hand.replay()
    frames = frames_of(replay, YOU)
    grid = st.grid(2, min_column_width=430, gap="medium")
    with grid.cell():
        show_table(replay.hand, frames[-1])
    with grid.cell():
        show_the_keys(hand)
        if hand.decisions and (grading == _AT_ONCE or hand.is_over):
            show_the_grades(hand, replay.hand, frames)
        panel("story", story=story_of(hand.game.id, frames))
    # Until a hand is over, the scores would give its grades away.
    if grading == _AT_ONCE or hand.is_over:
        with reporting("practice"):
            session.save()
        show_outcome("practice")
    show_the_progress()


def show_the_progress() -> None:
    for work in workspace().coaching.homework(session.whose._replace(zone_of_days=clock.zone())):
        name = f"“{work.title}”" if work.title else LEAKS[work.leak].name.lower()
        with st.container(horizontal=True, vertical_alignment="center"):
            done = findings.practice_done(work.practice)
            st.markdown(f"**Homework: {name}.** {done}", width="content")
            if work.leak != session.focus.leak:
                link_to_practice(work.lesson or work.leak)
    show_practice(session.whose, not session.focus.betting.pot_share, "Progress")


with st.container(horizontal=True, vertical_alignment="bottom"):
    st.header("Practice", anchor=False, width="content")
    focus = choose_a_focus()
    grading = st.selectbox(
        "Grade", [_AT_ONCE, _AT_THE_END], key="grade", bind="query-params", width=115
    )
session = start_session(focus)
play()

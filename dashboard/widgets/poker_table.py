"""The drawn table, the buttons that step through a hand, and the decision beside it."""

from collections.abc import Mapping, Sequence
from math import cos, pi, sin
from pathlib import Path
from uuid import uuid4

import streamlit as st

from analysis.poker.hand import Hand
from analysis.report.frames import Frame
from analysis.report.markup import with_cards
from analysis.results.hands import ReviewedDecision, ReviewedHand, Subject
from analysis.study.spots import Opened
from dashboard.state.visit import workspace
from dashboard.widgets.keypad import script_with_keys
from dashboard.widgets.panels import STYLES, panel, table
from dashboard.widgets.progress import progress_bar

_HERE = Path(__file__).parent
_mount = st.components.v2.component(
    "stepper",
    html=(_HERE / "templates" / "stepper.html").read_text("utf-8"),
    css=STYLES,
    js=script_with_keys("stepper.js"),
)


def show_table(hand: Hand, frame: Frame) -> None:
    """Draws the poker table, with the hero at the bottom and the play going clockwise."""
    turns = [2 * pi * at / len(frame.seats) for at in range(len(frame.seats))]
    # Pushed toward the corners, the seats of a full table do not overlap.
    places = [(round(_out(-sin(turn)), 3), round(_out(cos(turn)), 3)) for turn in turns]
    panel("poker_table", hand=hand, frame=frame, places=places)


def _out(position: float) -> float:
    return float(position / max(abs(position), 1e-6) ** 0.15)


def show_decision(
    hand: ReviewedHand,
    decision: ReviewedDecision,
    what_if: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Shows a decision's review. `what_if` has extra reads to apply, by opponent."""
    panel("decision", game=hand.game, decision=decision, unit=hand.unit)
    if decision.options and hand.player:
        with st.spinner("Working out the outs and the ranges"):
            subject = Subject(hand.room, hand.hand_no, hand.player)
            insights = workspace().hands.insights(subject, hand.text, what_if or {})
        if insight := insights.get(decision.step):
            panel("insight", insight=insight)


def offer_a_second_opinion(opened: Opened) -> None:
    if not st.button("Second opinion: ask the solver", type="tertiary"):
        return
    # Numba takes seconds to load, and the rest of the replayer need not wait for it.
    from analysis.study.line_strategy import strategy_at
    from analysis.study.strategy_tables import UNDER_A_HAND, hand_strategy

    with progress_bar("Solving this pot"):
        found = strategy_at(
            opened.spot, opened.cards, opened.dead, played=opened.played, solved=True
        )
    assert found.hand
    columns, rows = hand_strategy(found.hand, found.unit)
    table("second opinion", columns, [[with_cards(str(name)), *rest] for name, *rest in rows])
    st.caption(" ".join([*found.exactness, UNDER_A_HAND]))


def jump_to(at: int) -> None:
    """Moves the replayer to a frame.

    Each jump gets a new id, so that a step that the browser sent before it cannot undo it.
    """
    st.session_state["frame"] = uuid4().hex, at


def current_frame() -> int:
    return int(st.session_state["frame"][1])


def _follow_the_browser() -> None:
    jump, at = st.session_state["stepper"].reached or (None, None)
    if jump == st.session_state["frame"][0]:
        st.session_state["frame"] = jump, at


def show_stepper(hand_no: str, steps: Sequence[str]) -> None:
    """Draws the step buttons. `steps` has each frame's value of the URL parameter `step`."""
    jump, at = st.session_state["frame"]
    data = {"hand": hand_no, "steps": steps, "jump": jump, "at": at}
    _mount(key="stepper", data=data, on_reached_change=_follow_the_browser)

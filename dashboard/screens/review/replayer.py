"""The replayer, which shows one hand on a drawn table, one action at a time."""

import streamlit as st

from analysis.opponents.read import SET_READS
from analysis.plurals import counted
from analysis.poker.hand import ENTERED, Move
from analysis.report import wording
from analysis.report.frames import frames_of, story_of
from analysis.report.lab import spot_of
from analysis.results.hands import Subject
from analysis.results.selection import TYPICAL_FAULTS
from analysis.study.spots import open_decision
from dashboard.state import addresses, clock, filters, visit
from dashboard.state.outcomes import TOP, reporting
from dashboard.state.visit import workspace
from dashboard.widgets import poker_table
from dashboard.widgets.notes import show_notes
from dashboard.widgets.panels import page_link, panel, redirect
from dashboard.widgets.poker_table import show_decision, show_table
from dashboard.widgets.text import literal

asked = st.query_params
if "hand" not in asked:
    st.info("Click a hand on any page to replay it here.")
    page_link("Find a hand →", addresses.of("hands"))
    st.stop()
if st.session_state.get("removed") == asked["hand"]:
    redirect(addresses.of("hands"))
    st.stop()
hand = workspace().hands.reviewed_hand(asked["hand"], asked.get("hero"), asked.get("room"))
replay = workspace().hands.replay_of(hand.text, hand.prizes)
frames = frames_of(replay, hand.player or replay.hand.players[0])
places = {frame.step: at for at, frame in enumerate(frames)}
decisions = {places[d.step]: d for d in hand.decisions if d.step in places}
steps = [f"end{frame.run or ''}" if frame.step is None else str(frame.step) for frame in frames]


def go_to(step: str) -> None:
    poker_table.jump_to(steps.index(step) if step in steps else 0)


first = asked.get("step", "")
link = (hand.room, hand.hand_no, hand.player, first)
if st.session_state.get("replaying") != link:
    st.session_state["replaying"] = link
    st.session_state["going on to"] = None
    go_to(first)
if address := st.session_state["going on to"]:
    # Nothing else is drawn, since a rerun of this page would take the browser back to it.
    redirect(address)
    st.stop()


def tick_off(going_to: str) -> None:
    with reporting(TOP):
        workspace().coaching.annotate(
            Subject(hand.room, hand.hand_no, str(hand.player)), ticked=True
        )
        st.session_state["going on to"] = going_to


def show_the_queue(place: int) -> None:
    """Shows the links for going through the audit's queue of hands.

    `place` is this hand's index in the queue. Once the hand is ticked off, the next has that index.
    """
    queue = TYPICAL_FAULTS._replace(ticked=False)
    total, hands = workspace().hands.list_hands(filters.selection(), queue, 2, place)
    is_queued = bool(hands) and (hands[0].room, hands[0].hand_no) == (hand.room, hand.hand_no)
    following = hands[1:] if is_queued else hands
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        onward = addresses.of("audit")
        page_link("← The queue", onward)
        if following:
            next_place = place + 1 if is_queued else place
            page_link("Next hand →", addresses.of_hand(following[0], queue=next_place))
            onward = addresses.of_hand(following[0], queue=place)
        if is_queued:
            st.button("Tick off, and go on", size="small", on_click=tick_off, args=[onward])
        st.caption(f"{counted(total, 'hand')} to go through", width="content")


def choose_a_read() -> dict[str, list[str]]:
    """Asks for a read to try on this hand, and returns it by opponent. Nothing is stored."""
    acted = [a.player for a in replay.hand.actions if a.move in (Move.CALL, Move.RAISE, Move.DRAW)]
    reads = {
        f"{player} {name.replace('-', ' ')}": {player: [name]}
        for player in dict.fromkeys([*reversed(acted), *replay.hand.players])
        for name in SET_READS
        if player in replay.hand.players and player != hand.player
    }
    chosen = st.selectbox(
        "What if",
        reads,
        index=None,
        key=f"what if {hand.room} {hand.hand_no}",
        placeholder="What if an opponent never snows, or calls down?",
        label_visibility="collapsed",
    )
    return reads[chosen] if chosen else {}


def remove() -> None:
    with reporting(TOP):
        workspace().hands.remove(None, None, None, (hand.room, hand.hand_no))
        st.session_state["removed"] = hand.hand_no


def show_what_was_assumed() -> None:
    st.caption(" ".join(["Entered from memory, and left out of rates and reads.", *hand.caveats]))
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        page_link("Correct it →", addresses.of("enter", edit=hand.hand_no))
        page_link("Enter another →", addresses.of("enter"))
        with st.popover("Remove", type="tertiary"):
            st.button("Remove this hand for good", on_click=remove)


@st.fragment
def show_the_turn() -> None:
    at = poker_table.current_frame()
    # A decision stays on view until the next one.
    latest = max((place for place in decisions if place <= at), default=None)
    grid = st.grid(2, min_column_width=430, gap="medium")
    with grid.cell():
        show_table(replay.hand, frames[at])
        poker_table.show_stepper(hand.hand_no, steps)
        panel("story", story=story_of(hand.game, frames[: at + 1]))
        if frames[at].step is None:
            result = "" if hand.net is None else f"Result: {wording.net(hand.net, hand.currency)}."
            luck = f" {wording.luck(*hand.luck, hand.unit)}" if hand.luck else ""
            st.caption(literal(result + luck))
        else:
            # This placeholder keeps the notes below in place, since the user may be typing in them.
            st.empty()
        show_notes(hand, decisions[latest] if latest is not None else None)
    with grid.cell():
        chosen = decisions[latest].step if latest is not None else None
        panel("turns", on_pick=go_to, game=hand.game, decisions=hand.decisions, chosen=chosen)
        if latest is not None:
            decision = decisions[latest]
            what_if = choose_a_read() if decision.options else {}
            if what_if:
                subject = Subject(hand.room, hand.hand_no, str(hand.player))
                with st.spinner("Pricing the hand again"):
                    again = workspace().hands.priced_again(subject, hand.text, what_if)
                st.caption(f"As if that were so. Without it, the verdict is: {decision.verdict}.")
                decision = next((d for d in again if d.step == decision.step), decision)
            show_decision(hand, decision, what_if)
            if opened := open_decision(replay.hand, frames[latest]):
                near = "this spot" if opened.cards else "the nearest spot"
                page_link(f"Explore {near} →", addresses.of("explorer", **opened.address()))
                if opened.cards and not what_if and opened.spot.has_a_second_opinion():
                    poker_table.offer_a_second_opinion(opened)
            if not replay.hand.game.deal.stud and frames[latest].seats[0].cards:
                spot = spot_of(replay.hand.game, frames[latest], decision.action)
                spot |= opened.spot.in_the_lab() if opened and opened.cards else {}
                page_link("Open this spot in the odds lab →", addresses.of("lab", **spot))
        elif decisions:
            st.caption("Step on to your first decision, or click one above.")
        else:
            st.caption("You had no decision to make in this hand, or it is not yet reviewed.")


with st.container(horizontal=True, vertical_alignment="bottom"):
    st.header(f"Hand {literal('#' + hand.hand_no)}", anchor=False, width="content")
    facts = hand.game, hand.played_at, clock.zone(), None, hand.currency
    st.caption(literal(wording.hand_caption(*facts)))
if asked.get("queue", "").isdecimal() and not visit.student():
    show_the_queue(int(asked["queue"][:9]))
if hand.dispute:
    st.warning(literal(f"The room's payout differs from ours: {hand.dispute}."))
if valued := wording.valued_in(hand):
    st.caption(literal(valued))
if hand.room == ENTERED:
    show_what_was_assumed()
show_the_turn()
with st.expander("The original text, which shows how the hand ends"):
    st.code(hand.text, language=None)

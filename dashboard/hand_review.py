"""One hand, decision by decision."""

from typing import Any

import polars as pl
import streamlit as st

from analysis.poker.games import GAMES
from analysis.poker.money import SIGNS, show_money
from analysis.report.wording import figure, moment
from analysis.review.leaks import LEAKS
from dashboard.text import badge, literal, with_four_colours, with_suits
from ingest.store.results import ReviewedHand


def show_hand(hand_no: str, hand: ReviewedHand) -> None:
    st.subheader(f"Hand #{literal(hand_no)}", anchor=False)
    unit = "" if hand.currency in SIGNS else f" {hand.currency}"
    st.caption(
        literal(
            f"{GAMES[hand.game].name}, {hand.played_at:%d %b %Y %H:%M} UTC. "
            f"Result: {show_money(hand.net, hand.currency)}{unit}."
        )
    )
    if hand.dispute:
        st.warning("The room's payout differs from ours.")
        st.text(hand.dispute)
    for decision in hand.decisions.iter_rows(named=True):
        with st.container(border=True, gap="xsmall"):
            _show_decision(decision, hand.options.filter(step=decision["step"]))
    with st.expander("The hand history"):
        st.code(hand.text, language=None)


def _show_decision(decision: dict[str, Any], options: pl.DataFrame) -> None:
    when = moment(decision["street"], decision["kind"]).capitalize()
    held = f" with {decision['cards']}" if decision["cards"] else ""
    st.markdown(
        with_four_colours(f"{badge(decision['verdict'])} {when}{held}: **{decision['action']}**")
    )
    if decision["reason"]:
        st.text(f"Not judged: {decision['reason']}.")
        return
    if decision["loss"]:
        leak = f" ({LEAKS[decision['leak']].name.lower()})" if decision["leak"] else ""
        better = "Better" if decision["leak"] else "Perhaps better"
        st.markdown(
            with_four_colours(
                f"{better}: **{decision['best_action']}**, by {figure(decision['loss'], 2)} "
                f"± {figure(decision['error'], 2)} big bets{leak}."
            )
        )
    price = f", {decision['to_call']:.3g} to call" if decision["to_call"] else ""
    with st.expander(f"Pot {decision['pot']:.3g} big bets{price}. Every option", type="compact"):
        st.dataframe(
            [
                {
                    "Option": with_suits(action),
                    "Gain, big bets": (
                        "played"
                        if action == decision["action"]
                        else f"{gain:+z.2f} ± {figure(error, 2)}"
                    ),
                    "Baseline plays it": f"{share:.0%}",
                }
                for action, share, gain, error in options.drop("text_id", "step").iter_rows()
            ]
        )

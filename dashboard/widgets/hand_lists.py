"""Hands as tiles, rows and dots, each of which opens the replayer."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import streamlit as st

from analysis.poker.games import GAMES
from analysis.report import wording
from analysis.report.charts import PICKED
from analysis.report.markup import badge, cards, link, signed, with_cards
from analysis.report.tables import Column, number
from analysis.results.hands import ListedHand, PlayedHand
from analysis.results.leaks import CostlyHand
from analysis.results.selection import TYPICAL_FAULTS, Selection
from analysis.review.decision import FAULTS
from analysis.review.patterns import fault_name
from dashboard.state import addresses, clock
from dashboard.state.visit import workspace
from dashboard.widgets.panels import panel, redirect, table, two_lines


def chart_of_hands(chart: alt.LayerChart, key: str) -> None:
    """Draws a chart in which a click on a dot opens that hand in the replayer."""
    # Under a new key the chart has nothing selected, so Back does not open the hand again.
    key = f"{key} {st.session_state.setdefault('dots clicked', 0)}"
    event: Any = st.altair_chart(chart, width="stretch", key=key, on_select="rerun")
    for dot in (event.selection.get(PICKED) or ())[:1]:
        st.session_state["dots clicked"] += 1
        whose = {"hand": dot["hand_no"], "room": dot["room"], "hero": dot["hero"]}
        redirect(addresses.of("replayer", **whose, step=dot["step"]))


def hands_to_look_at(selection: Selection, key: str) -> None:
    if hands := workspace().hands.list_hands(selection, TYPICAL_FAULTS, 3).hands:
        panel("hand_tiles", key, hands=hands)
    else:
        st.caption("There is no mistake here that we are sure of.")


def hand_list(key: str, hands: Sequence[ListedHand], decision: str) -> None:
    """Lists hands, each with one decision. `decision` is the heading of that column."""
    units = {hand.unit for hand in hands}
    # If all hands share a unit, the headings name it. Otherwise each row does.
    unit = units.pop() if len(units) == 1 else ""
    columns: list[Column | str] = [
        clock.column("Played", "whole spare"),
        Column("Seat", "and stakes", "whole roomy"),
        "Dealt",
        Column("Draws", kind="whole spare"),
        Column("Pot", unit, "number spare"),
        number("Result"),
        Column(decision, f"and its cost, in {unit}" if unit else "and its cost"),
    ]
    rows = (
        [
            _played(hand),
            two_lines(hand.seat or "", hand.stakes),
            cards(hand.dealt),
            wording.draws((hand.draws or "").split("-")),
            two_lines(f"{hand.pot:,.1f}", "" if unit else hand.unit),
            signed(wording.net(hand.net, hand.currency)),
            _worst_decision(hand, "" if unit else f" {hand.unit}"),
        ]
        for hand in hands
    )
    table(key, columns, rows, opens=True)
    st.caption("Click a hand to replay it.")


def mistake_columns() -> list[Column | str]:
    return [clock.column("Played", "whole spare"), "Holding", "The play", number("Cost")]


def mistake_row(hand: ListedHand | CostlyHand, cost: str, **address: object) -> list[object]:
    play = badge(hand.verdict) + " " + with_cards(wording.what_went_wrong(hand))
    play = two_lines(play, wording.situation(hand))
    return [_played(hand, **address), cards(hand.cards), play, two_lines(cost, hand.unit)]


def _played(hand: PlayedHand, **address: object) -> object:
    when = link(clock.when(hand.played_at), addresses.of_hand(hand, **address))
    return two_lines(when, GAMES[hand.game].name)


def _worst_decision(hand: ListedHand, unit: str) -> object:
    if hand.verdict not in FAULTS:
        return two_lines(badge(hand.verdict), wording.situation(hand))
    cost = " by the coach's ruling"
    if hand.leak:
        name = fault_name(hand.leak, hand.pattern)
        cost = f" {wording.estimate(hand.loss, digits=2)}{unit} · {name}"
    story = f"{wording.situation(hand)}. {wording.what_went_wrong(hand)}".removeprefix(". ")
    return two_lines(badge(hand.verdict) + cost, with_cards(story))

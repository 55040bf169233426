"""What a player answered in practice and in the drill, one answer a row."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from analysis.plurals import counted
from analysis.poker.games import GAMES
from analysis.report import wording
from analysis.report.markup import badge, cards, link, with_cards
from analysis.report.tables import Column
from analysis.results.practice import PracticeAnswer
from analysis.results.selection import Selection
from analysis.review.decision import FAULTS
from analysis.review.leaks import LEAKS
from analysis.study.answered_spots import describe_spot, in_the_explorer
from dashboard.state import addresses, clock
from dashboard.state.downloads import download
from dashboard.state.visit import workspace
from dashboard.widgets import figures
from dashboard.widgets.panels import table, two_lines

_PRACTICE_A_PAGE, _MOST_DRILLED = 10, 50


def _none_yet(whose: Selection, what: str) -> None:
    st.caption(f"No {what} match these filters." if whose.described() else f"No {what} yet.")


def _offer_csv(whose: Selection, name: str, label: str) -> None:
    make = partial(workspace().study.answers_csv, name, whose)
    download(label, make, f"{name}.csv", icon=":material/download:")


def show_practice_answers(whose: Selection, choice: str) -> None:
    """Lists the practice answers. `choice` is the heading of the column of actions chosen."""
    if not workspace().study.practice_answers(whose, _PRACTICE_A_PAGE).total:
        _none_yet(whose, "practice answers")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        only_faults = st.toggle("Only the mistakes")
        _offer_csv(whose, "practice", "Practice answers as CSV")
    answers = partial(workspace().study.practice_answers, whose, _PRACTICE_A_PAGE)
    total = answers(only_faults=only_faults).total
    if not total:
        st.caption("None of them is a mistake.")
        return
    with figures.paged(total, _PRACTICE_A_PAGE, f"practice {whose} {only_faults}") as skipped:
        rows = map(_practice_row, answers(skipped, only_faults=only_faults).answers)
        columns: list[Column | str] = [
            clock.column("Answered"),
            Column("The spot", "and the line so far, in big blinds"),
            "Holding",
            choice,
            "The better play",
        ]
        table("practice answers", columns, rows, opens=True, stacks=True)
        listed = counted(total, "mistake" if only_faults else "answer")
        st.caption(f"{listed}, the latest first. Click one to explore its spot.")


def _practice_row(answer: PracticeAnswer) -> list[object]:
    when, address = clock.when(answer.practised_at), in_the_explorer(answer)
    game = f"{GAMES[answer.game].name}, {answer.betting}"
    where, *story = describe_spot(answer)
    better: object = ""
    if answer.verdict in FAULTS:
        cost = f"{wording.figure(answer.loss, 2)} {answer.unit}"
        habit = f" · {LEAKS[answer.leak].name}" if answer.leak else ""
        better = two_lines(with_cards(answer.best_action), cost + habit)
    thrown = Markup("threw {}").format(cards(answer.spot.dead)) if answer.spot.dead else ""
    return [
        two_lines(link(when, addresses.of("explorer", **address)) if address else when, game),
        two_lines(where, Markup("<br>").join(story)),
        two_lines(cards(answer.cards), thrown),
        two_lines(with_cards(answer.action), badge(answer.verdict)),
        better,
    ]


def show_drill_answers(whose: Selection) -> None:
    if not (answers := workspace().study.latest_answers(whose, _MOST_DRILLED)):
        _none_yet(whose, "drill answers")
        return
    _offer_csv(whose, "drill_answers", "Drill answers as CSV")
    rows = [
        [
            link(clock.when(each.answered_at), addresses.of_hand(each)),
            cards(each.cards),
            with_cards(each.answer),
            "Right" if each.correct else with_cards(f"Wrong. Best: {each.best_action}"),
        ]
        for each in answers
    ]
    table("answers", [clock.column("Answered"), "Holding", "Their answer", ""], rows, opens=True)
    if len(answers) == _MOST_DRILLED:
        st.caption(f"These are the latest {_MOST_DRILLED}. The CSV file has them all.")

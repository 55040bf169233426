"""The player's opponents, and one of them in depth."""

import streamlit as st
from markupsafe import Markup

from analysis.opponents.read import SET_READS, latest_reads
from analysis.plurals import counted
from analysis.poker.cards import parse_cards, show_cards
from analysis.poker.games import GAMES
from analysis.report import opponents as words
from analysis.report import tables, wording
from analysis.report.markup import badge, cards, link, signed
from analysis.report.tables import Column, number
from analysis.results.opponents import HANDS_FOR_OPPONENTS, Opponent
from analysis.results.selection import Selection
from analysis.results.statistics import FEW_CHANCES
from dashboard.state import addresses, clock, filters
from dashboard.state.outcomes import confirm, reporting, show_outcome
from dashboard.state.visit import workspace
from dashboard.widgets import figures
from dashboard.widgets.panels import drawn, page_link, table, two_lines
from dashboard.widgets.text import literal

_OPPONENTS_A_PAGE = 25


def _address(opponent: Opponent) -> dict[str, str]:
    return {
        "name": opponent.opponent,
        "room": opponent.room,
        "at": f"{opponent.game} {opponent.currency}",
        "hero": opponent.player,
    }


def show_list(selection: Selection, opponents: list[Opponent]) -> None:
    st.header("Opponents", anchor=False)
    if not opponents:
        filters.no_hands()
        return
    wanted = st.text_input(
        "Find an opponent", key="opponent", width=240, live=True, bind="query-params"
    ).casefold()
    found = [opponent for opponent in opponents if wanted in opponent.opponent.casefold()]
    with figures.paged(len(found), _OPPONENTS_A_PAGE, f"opponents {selection} {wanted}") as skip:
        listed = found[skip : skip + _OPPONENTS_A_PAGE]
        columns, rows = tables.opponents(listed)
        named = [
            [
                two_lines(
                    link(
                        Markup('<span class="typed">{}</span>').format(each.opponent),
                        addresses.of("opponents", **_address(each)),
                    ),
                    each.room,
                ),
                *map(drawn, row[1:]),
                clock.when(each.last_seen),
            ]
            for each, row in zip(listed, rows, strict=True)
        ]
        table("opponents", [*columns, clock.column("Last seen", "number roomy")], named, opens=True)
    st.caption(
        f"From your own latest {HANDS_FOR_OPPONENTS:,} hands, those met most first. A star marks "
        f"fewer than {FEW_CHANCES} hands, which say little. Click one for what to do about them."
    )


def show_one(selection: Selection, opponent: Opponent) -> None:
    page_link("← All opponents", addresses.of("opponents"))
    st.header(literal(opponent.opponent), anchor=False)
    where = f"{GAMES[opponent.game].name} on {opponent.room}, {opponent.currency}"
    st.caption(literal(f"{where}. {counted(opponent.hands, 'hand')} with {opponent.player}."))
    if told := words.tendencies(opponent):
        if habits := [each for each in told if each.name]:
            rows = [[badge(h.name, "plain"), two_lines(h.sentence, h.advice)] for h in habits]
            table("habits", ["Habit", Column("What they do", "and what to do about it")], rows)
        else:
            st.info("No habit is clear yet, so play them as you would anyone.")
        with st.expander("The tendencies that are slight or unclear"):
            st.markdown("\n".join(f"- {each.sentence}" for each in told if not each.name))
        st.caption(f"From {counted(opponent.read_hands, 'hand')}. {words.METHOD}")
    else:
        st.info("There is no read of their own yet. It takes ten reviewed hands of a priced game.")
    _show_the_read(opponent)
    _show_showdowns(selection, opponent)


def _show_the_read(opponent: Opponent) -> None:
    with st.card("What you know", caption="It overrules the hands, in every game"):
        key = f"read {opponent.player} {opponent.room} {opponent.opponent} {opponent.set_reads}"

        def drop_the_opposite() -> None:
            st.session_state[key] = [*latest_reads(st.session_state[key])]

        chosen = st.pills(
            "Your read",
            [*SET_READS],
            selection_mode="multi",
            default=opponent.set_reads,
            format_func=lambda name: name.replace("-", " ").capitalize(),
            key=key,
            on_change=drop_the_opposite,
            label_visibility="collapsed",
        )

        def save() -> None:
            with reporting("read"):
                here = workspace()
                whose = Selection(opponent.player, room=opponent.room)
                here.reads.set_read(whose, opponent.opponent, st.session_state[key])
                here.start_review()
                confirm("read", "Saved. Your hands against them are being priced again.")

        is_same = sorted(chosen) == opponent.set_reads
        st.button("Save, and price their hands again", on_click=save, disabled=is_same)
        show_outcome("read")


def _show_showdowns(selection: Selection, opponent: Opponent) -> None:
    st.subheader("What they showed", anchor=False)
    if not (shown := workspace().reads.showdowns_of(selection, opponent)):
        st.caption("No showdown of theirs is on record.")
        return
    ranking = GAMES[opponent.game].ranking
    table(
        "showdowns",
        [clock.column("Played"), "Cards", Column("Draws", kind="whole"), number("Their result")],
        [
            [
                link(clock.when(hand.played_at), addresses.of_hand(hand)),
                cards(show_cards(ranking.arrange(parse_cards(hand.cards)))),
                wording.draws(hand.draws),
                signed(wording.net(hand.net, opponent.currency)),
            ]
            for hand in shown
        ],
        opens=True,
    )
    st.caption("The latest first. Click one to replay it.")


selection = filters.selection()
everyone = workspace().reads.opponents(selection)
asked = {name: st.query_params.get(name) for name in ("name", "room", "at", "hero")}
if chosen := next((each for each in everyone if _address(each) == asked), None):
    show_one(selection, chosen)
else:
    show_list(selection, everyone)

"""Walk any line, and see the whole range of the player to act."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

import streamlit as st

from analysis.errors import StandpatError
from analysis.opponents.read import SET_READS, Read
from analysis.poker.cards import show_cards
from analysis.poker.hand import Move
from analysis.poker.lines import Line, name_draw
from analysis.poker.money import in_bets
from analysis.poker.typed_table import seats_of
from analysis.report import wording
from analysis.report.markup import cards, with_cards
from analysis.results.selection import EVERYONE
from analysis.study import strategy_tables
from analysis.study.line_strategy import LineStrategy, strategy_at
from analysis.study.position import standard_choices
from analysis.study.range_groups import GroupStrategy
from analysis.study.spots import (
    BOARD,
    PRIZES,
    STRADDLES,
    LineSpot,
    Lock,
    check_priced,
    stacks_in_words,
)
from dashboard.state import addresses, filters
from dashboard.state.visit import workspace
from dashboard.widgets.game_choice import choose_betting, choose_game
from dashboard.widgets.panels import page_link, panel, table
from dashboard.widgets.progress import progress_bar
from dashboard.widgets.text import literal, show_error

_OWN = ("holding", "thrown", "holder", "lock", "locked", "opinion")
_MOST_OPPONENTS, _SOLVER = 200, "solver"
asked = st.query_params


def address(line: str, **changes: str) -> str:
    own = {name: asked.get(name, "") for name in _OWN} | changes
    own = {name: text for name, text in own.items() if text}
    return addresses.of("explorer", **spot._replace(line=line).address(), **own)


def after(letters: str) -> str:
    """Returns the URL of the line after these actions.

    The typed hand stays in the URL, unless its player discards here.
    """
    onward = spot.walk().read(letters)
    draws = line.drawing and letters != "0" and asked.get("holder") == line.to_act
    return address(onward.text, **dict.fromkeys(_OWN[:3] if draws else (), ""))


def start_again() -> None:
    for name in ("line", "stacks", "ante", "straddle", "holding", "thrown", "played"):
        st.session_state[name] = ""
    asked.pop("holder", None)


def forget_the_play() -> None:
    st.session_state["played"] = ""


def show_steps(line: Line) -> None:
    so_far, steps = spot.table(), []
    for letter, action, _ in line.steps:
        drawing = action.move is Move.DRAW
        did = name_draw(action.cards_drawn) if drawing else str(action.move)
        did = so_far.sized(action.amount)[1] if letter[1:] else did
        stage = wording.street_name(spot.game.id, action.street, drawing)
        steps.append((stage, (action.player, did, address(so_far.text))))
        so_far.take(letter)
    stages = [(name, [step for _, step in run]) for name, run in groupby(steps, lambda s: s[0])]
    if stages:
        panel("line_steps", start=address(""), stages=stages)


def show_choices(line: Line, key: str, found: LineStrategy | None = None) -> None:
    price = f"The pot is {in_bets(line.dealer.pot / line.unit, in_limit)}."
    if owed := line.owed:
        price += f" Calling {owed / line.unit:g} needs {line.call_needs:.0%}"
        price += " for chips." if line.hand.prizes_change_the_play else "."
    skips, folding = [], spot.walk()
    while not line.dealer.street and "f" in folding.choices():
        folding.take("f")
        if folding.to_act and not folding.drawing:
            skips.append((folding.to_act, address(folding.text)))
    options = (found.reply or found).options if found else []
    panel(
        "line_choices",
        key,
        prompt=f"{line.to_act} to {'draw' if line.drawing else 'act'}.",
        price=price,
        choices=[(name, after(letter)) for letter, name in standard_choices(spot).items()],
        shares={option.action: option.share for option in options},
        skips=skips[1:],
        any_size=line.handy_sizes() and line.sized(3 * line.raise_range()[0] // 2)[0],
    )


def choose_a_lock(line: Line) -> Lock | None:
    reads = {name.replace("-", " ").capitalize(): Read(set_reads=(name,)) for name in SET_READS}
    whose = filters.selection() if workspace().roster.players() else EVERYONE
    met = workspace().reads.opponent_reads(whose, game.id, _MOST_OPPONENTS)
    reads |= {f"Plays like {name}": read for name, read in met.items()}
    seats = seats_of(spot.players)
    with st.container(horizontal=True):
        chosen = filters.choose("Lock an opponent", [*reads], "lock", "All play soundly", 210)
        others = [s.action.player for s in line.steps if s.action.player != line.to_act]
        live = [p for p in (*others[::-1], *seats) if p in line.dealer.live and p != line.to_act]
        # The seat goes into the address, so that it stays the same along the line.
        if chosen and asked.get("locked") not in seats:
            st.session_state["locked"] = live[0]
        seat = filters.choose("In the seat", seats, "locked", "", 140)
    if not chosen or not seat:
        return None
    if reads[chosen].is_own:
        st.caption(f"As read from {reads[chosen].hands:,} hands of this game.")
    return Lock(line.players.index(seat), reads[chosen])


def ask_for_a_hand(line: Line) -> tuple[str, str, str]:
    holding = partial(asked.update, holder=line.to_act)
    example = "As 2h 3d Kd" if spot.game.cards == 4 else "2 3 4 7 K"
    with st.container(horizontal=True):
        held = filters.typed("A hand", "holding", example, on_change=holding, width=210)
        dead = filters.typed("Its discards", "thrown", "Kc 9h", on_change=holding, width=140)
        played = ""
        if line.drawing:
            played = filters.typed("Another hold", "played", "Cards kept", width=140)
        elif sizes := line.handy_sizes():
            played = filters.typed("Another size", "played", next(iter(sizes)), width=140)
    if (held or dead) and asked.get("holder", line.to_act) != line.to_act:
        st.caption("That hand is another seat's. Its values come back on that seat's turn.")
        return "", "", ""
    return held, dead, played if held else ""


def by_section(groups: Sequence[GroupStrategy]) -> list[tuple[str, list[GroupStrategy]]]:
    return [(name, [*run]) for name, run in groupby(groups, lambda group: group.section)]


def show_the_range(found: LineStrategy, lock: Lock | None) -> None:
    groups, holder = found.groups, str(line.to_act)
    if found.reply:
        views = ["Best reply", "Sound play"]
        view = st.segmented_control(
            "Show", views, default=views[0], required=True, label_visibility="collapsed"
        )
        groups = found.reply.groups if view == views[0] else groups
        gain = (
            f"about {in_bets(found.reply.gain, in_limit)}"
            if found.reply.gain >= 0.005
            else "nothing"
        )
        sound = ", ".join(f"{o.action} {o.share:.0%}" for o in found.options)
        st.caption(f"The best reply gains {gain} here. Sound play: {sound}.")
    elif lock and line.players[lock.seat] == holder:
        st.caption("This seat is locked, so this is how it plays, and not how it should.")
    panel(
        "range",
        groups=groups,
        sections=by_section(groups),
        with_hand=lambda hand: address(line.text, holding=hand, thrown="", holder=holder),
    )


def show_a_hand(found: LineStrategy, held: str, dead: str) -> None:
    if hand := found.hand:
        equity = f"\u2003{hand.equity:.0%} of the pot, if nobody bet or folded again"
        equity += f": {hand.halves.in_words(game)}" if hand.halves else ""
        panel("line", "equity", text=cards(hand.cards) + equity)
        columns, rows = strategy_tables.hand_strategy(hand, found.unit)
        table("values", columns, [[with_cards(str(name)), *rest] for name, *rest in rows])
        st.caption(strategy_tables.UNDER_A_HAND)
        draws = game.deal.draws_left(line.dealer.street)
        now = spot._replace(board=show_cards(spot.board_now()))
        lab = addresses.of("lab", **now.in_the_lab(), cards=held, dead=dead or None, draws=draws)
        page_link("Outs and equity in the odds lab →", lab)


def show_beside(found: LineStrategy) -> None:
    if found.others:
        panel("other_ranges", ranges=[(o.player, by_section(o.groups)) for o in found.others])
    st.caption(" ".join(note for note in found.exactness if note not in found.warnings))


st.header("Explorer", anchor=False)
with st.container(horizontal=True, vertical_alignment="bottom"):
    game = choose_game("solve", "betting", 170, on_other_betting=start_again)
    betting = choose_betting(game, "betting", on_change=start_again)
    in_limit = not betting.pot_share
    size = filters.table_size(game, "players", on_change=start_again, width=90)
    label, some_stacks = stacks_in_words(betting)
    stacks = filters.typed(label, "stacks", some_stacks, width=180)
    ante = filters.typed("Ante", "ante", "0", width=70)
    straddle = filters.typed("Straddle", "straddle", "none", width=80, help=STRADDLES)
    prizes = filters.typed("Prizes", "prizes", "none", width=100, help=PRIZES)
    example = f"Click below, or type: f f f r{'' if in_limit else 3} f c / 2 1"
    text = filters.typed("The line", "line", example, on_change=forget_the_play, width=300)
    board = (
        filters.typed("The board", "board", "Kd 7c 2c", width=150, help=BOARD)
        if game.deal.board
        else ""
    )
spot = LineSpot(game, text, size, stacks, betting, ante, straddle, prizes, board)
# Invalid stacks raise an error that ends the page. An invalid line is only cut short.
check_priced(spot)
spot.table()
try:
    spot.walk()
except StandpatError as error:
    show_error(error)
spot = spot._replace(line=(line := spot.table().follow(text)).text)
show_steps(line)
if not line.to_act:
    st.info("The hand is over. Click an action above to go back to it.")
    st.stop()
try:
    spot.board_now()
except StandpatError as error:
    st.info(literal(str(error)))
    st.stop()

picture, beside = st.columns([3, 2], gap="large")
with beside:
    held, dead, played = ask_for_a_hand(line)
    values = st.container()
    lock = choose_a_lock(line)
solved = asked.get("opinion") == _SOLVER
with picture:
    # The choices come first, so that a click need not wait for the ranges.
    with (choices := st.empty()):
        show_choices(line, "choices before the solve")
    with progress_bar("Working out the ranges"):
        try:
            found = strategy_at(spot, held, dead, lock, played=played, solved=solved)
        except StandpatError as error:
            with values:
                show_error(error)
            found = strategy_at(spot, "", "", lock, solved=solved)
    with choices:
        show_choices(line, "choices", found)
    for warning in found.warnings:
        st.warning(warning)
    show_the_range(found, lock)
    if not lock and spot.has_a_second_opinion():
        label = "Back to the networks" if solved else "Second opinion: ask the solver"
        page_link(
            f"{label} →", address(line.text, opinion="" if solved else _SOLVER, played=played)
        )
with values:
    show_a_hand(found, held, dead)
with beside:
    show_beside(found)

"""A form for a hand from memory, new or to be corrected."""

from contextlib import suppress
from datetime import date, datetime, time
from string import digits
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo

import streamlit as st

from analysis.errors import StandpatError
from analysis.poker.entry import (
    RESULTS,
    Entry,
    EntryError,
    entered_hand,
    table_of,
)
from analysis.poker.games import GAMES, Betting, find_game
from analysis.poker.hand import Move
from analysis.poker.lines import ALL_IN, LETTERS, YOU, Line, letter_for
from analysis.poker.replay import replay
from analysis.poker.typed_table import find_seat, seat_labels, seats_of
from analysis.report.frames import frames_of, story_of
from analysis.study.spots import BOARD, PRIZES, STRADDLES, stacks_in_words
from analysis.zones import today
from dashboard.state import addresses, clock, filters, visit
from dashboard.state.visit import workspace
from dashboard.widgets.keypad import ENTER, UNDO, keypad, take_keys
from dashboard.widgets.panels import panel, redirect
from dashboard.widgets.poker_table import show_table
from dashboard.widgets.tab_storage import from_before_the_reload, keep_in_the_tab
from dashboard.widgets.text import literal, show_error

_GAMES = {game.name: game for game in GAMES.values() if not game.deal.stud}
_EARLIEST = date(1971, 1, 1)
# The form's values. Unlike a widget's own state, they survive a visit to another page.
draft: dict[str, Any] = st.session_state.setdefault("draft", {})
editing = st.query_params.get("edit")


def start_from(values: dict[str, object]) -> None:
    draft.clear()
    # Widgets with new keys forget what the old ones held.
    draft.update(values, editing=editing, form=uuid4().hex)


def keep_the_draft() -> None:
    """Saves the form's values in the browser tab, so that they survive a reload.

    Today's date is not saved while the line is empty, so that a reload tomorrow shows tomorrow.
    """
    values = {name: v for name, v in draft.items() if isinstance(v, str | int | None)}
    if draft.get("day") and (draft.get("line") or draft["day"] != today(clock.zone())):
        values["day"] = draft["day"].isoformat()
    with storage:
        keep_in_the_tab("draft", values)


def restore_the_draft() -> None:
    """Restores the form after a reload, unless it already holds another hand."""
    kept = from_before_the_reload("draft")
    if kept and kept["editing"] == editing and (editing or not draft.get("line")):
        if "day" in kept:
            kept["day"] = date.fromisoformat(kept["day"])
        start_from(draft | kept)


def load(number: str) -> dict[str, object]:
    entry, played_at, _ = workspace().hands.stored_entry(number)
    line = table_of(entry._replace(player=YOU)).read(entry.line)
    rivals = [player for player in line.dealer.live if player != YOU]
    labels, takes = seat_labels(entry.players), [0, *draws_with_cards(line)]
    # The user may also have typed their cards after a draw in which they stood pat.
    draws = takes if len(takes) == len(entry.cards) else range(len(entry.cards))
    values: dict[str, object] = {f"cards {n}": c for n, c in zip(draws, entry.cards, strict=True)}
    for seat, _, cards in (text.rpartition(":") for text in entry.shown):
        rival = labels[find_seat(seat, entry.players)] if seat else rivals[0]
        values[f"shown {rival}"] = cards.strip()
    return values | {
        "game": find_game(entry.game).name,
        "players": entry.players,
        "seat": labels[find_seat(entry.seat, entry.players)],
        "line": line.text,
        "stakes": entry.stakes,
        "stacks": entry.stacks,
        "betting": line.betting.capitalize(),
        "ante": entry.ante,
        "straddle": entry.straddle,
        "prizes": entry.prizes,
        "board": entry.board,
        "result": entry.result.lower() or None,
        "day": played_at.astimezone(ZoneInfo(clock.zone())).date(),
        "played at": played_at,
    }


def draws_with_cards(line: Line) -> list[int]:
    own = [action for action in line.actions if action.player == YOU and action.move is Move.DRAW]
    return [number for number, action in enumerate(own, start=1) if action.cards_drawn]


def typed_in(label: str, name: str, **options: Any) -> str:
    """Draws a text box that is backed by the draft, and returns its text.

    The draft supplies the default value, because fast key presses can make Streamlit reset a box.
    """
    key = f"enter {draft['form']} {name}"
    draft[name] = st.text_input(label, draft.get(name, ""), key=key, **options)
    return str(draft[name])


def chosen(
    label: str, name: str, offered: list[Any], usual: Any, of: str = "", **options: Any
) -> Any:
    """Draws a select box that is backed by the draft. A change of `of` recreates the box."""
    value = draft[name] if draft.get(name) in offered else usual
    at, key = None if value is None else offered.index(value), f"enter {draft['form']} {name}{of}"
    draft[name] = st.selectbox(label, offered, at, key=key, **options)
    return draft[name]


def press(key: str, _: str) -> None:
    line = table_of(entry).follow(str(draft.get("line", "")))
    # A bet whose size is being typed, such as "r2.".
    bet = str(draft.pop("bet", ""))
    if bet and key == UNDO:
        draft["bet"] = bet[:-1]
    elif bet and key in f"{digits}.":
        draft["bet"] = bet + key
    elif key == UNDO:
        line = table_of(entry).read(" ".join(step.letter for step in line.steps[:-1]))
    elif key in line.handy_sizes():
        line.take(key)
    else:
        try:
            line.read(bet if bet[1:] else "")
        except StandpatError as error:
            draft["refused"] = error
        else:
            take_key(line, key)
    draft["line"] = line.text


def take_key(line: Line, key: str) -> None:
    letter, sizes = letter_for(key, line.choices()), line.handy_sizes()
    if sizes and key == ALL_IN:
        line.take([*sizes][-1])
    elif sizes and letter in ("b", "r"):
        draft["bet"] = letter
    elif letter:
        line.take(letter)


def retype(was: str) -> None:
    """Copies the line's box to the draft if its text has really changed.

    When keys are pressed quickly, Streamlit also reports an untouched box as changed.
    """
    if (typed := st.session_state[f"enter line {was}"]) != was:
        draft["line"] = typed


def ask_for_the_table() -> Entry:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        game = _GAMES[chosen("Game", "game", [*_GAMES], next(iter(_GAMES)), width=190)]
        kinds = {kind.capitalize(): kind for kind in Betting}
        usual = game.usual_betting.capitalize()
        if draft.get("betting of", game.id) != game.id and not editing:
            draft.pop("betting", None)
        draft["betting of"] = game.id
        betting = kinds[chosen("Betting", "betting", [*kinds], usual, game.id, width=120)]
        sizes = [*range(2, game.max_seats + 1)]
        players = chosen("Players", "players", sizes, min(6, game.max_seats), width=90)
        seats = seats_of(players)
        seat = chosen("Your seat", "seat", seats, seats[-1], width=140)
        label, example = ("Blinds", "$2/$5") if betting.pot_share else ("Stakes", "$20/$40")
        stakes = typed_in(label, "stakes", placeholder=example, width=110)
        label, example = stacks_in_words(betting)
        stacks = typed_in(label, "stacks", placeholder=example, width=200)
        ante = typed_in("Ante, in big blinds", "ante", placeholder="0", width=130)
        straddle = typed_in("Straddle", "straddle", placeholder="none", width=90, help=STRADDLES)
        prizes = typed_in("Prizes", "prizes", placeholder="none", width=110, help=PRIZES)
        day, key = draft.get("day", today(clock.zone())), f"enter {draft['form']} day"
        draft["day"] = st.date_input("Played on", day, _EARLIEST, key=key, width=148)
    table = Entry(game.id, "", players, seat.lower(), (), YOU, stakes, stacks, betting=betting)
    return table._replace(ante=ante, straddle=straddle, prizes=prizes)


def ask_for_the_line() -> Line:
    take_keys("entry_keys", press)
    line = table_of(entry).follow(text := str(draft.setdefault("line", "")))
    prompt = "The hand is over."
    if line.to_act:
        prompt = f"{line.to_act} to {'draw' if line.drawing else 'act'}"
        prompt += "" if YOU in line.dealer.live else ". You have folded, so you may stop here."
    keys = [*LETTERS.values(), *digits, UNDO]
    choices, sizes = line.choice_names(), line.handy_sizes()
    if line.betting.pot_share:
        keys += [".", ALL_IN, ENTER]
    if bet := str(draft.get("bet", "")):
        prompt = f"Type the total in big blinds, then Enter: {bet[1:] or '…'}"
    keypad("entry_keys", keys, prompt=prompt, choices=choices, sizes=sizes, can_undo=text or bet)
    if refused := draft.pop("refused", None):
        show_error(refused)
    # The box's key changes with the line. Otherwise the browser would resend the old text with each
    # key press.
    box, example = f"enter line {text}", "Or type it: f f f r f c / 2 1 / x b c"
    example = "Or type it: f f f r3 f c / 2 1 / x b4.5 c" if line.betting.pot_share else example
    st.empty().text_input(
        "The line", text, key=box, placeholder=example, on_change=retype, args=(text,)
    )
    try:
        table_of(entry).read(text)
    except StandpatError as error:
        show_error(error)
    return line


def ask_for_the_cards(line: Line) -> Entry:
    example = "A 2 3 x" if line.game.cards == 4 else "2 3 7 x x"
    with st.container(horizontal=True):
        cards = [
            typed_in(
                f"After draw {draw}" if draw else "Your cards",
                f"cards {draw}",
                placeholder=example,
                width=150,
                live=True,
            )
            for draw in (0, *draws_with_cards(line))
        ]
        board = ""
        if line.game.deal.board:
            board = typed_in(
                "The board", "board", placeholder="Kd 7c 2c", width=150, live=True, help=BOARD
            )
    st.caption(
        "Each time the whole hand. Leave out suits that you forgot, and write x for a brick."
    )
    live, shown, result = line.dealer.live, [], None
    if not line.to_act and len(live) > 1:
        with st.container(horizontal=True):
            for rival in [player for player in live if player != YOU]:
                if seen := typed_in(f"{rival} showed", f"shown {rival}", width=150, live=True):
                    shown.append(f"{rival.lower()}: {seen}")
            if YOU in live:
                result = chosen("You", "result", [*RESULTS], None, placeholder="Forgot", width=120)
    typed = str(draft["line"])
    return entry._replace(
        line=typed, cards=(*cards,), shown=(*shown,), result=result or "", board=board
    )


def save(entry: Entry, name: str | None) -> None:
    day, zone, was = draft["day"], ZoneInfo(clock.zone()), draft.get("played at")
    same_day = was.astimezone(zone).date() if isinstance(was, datetime) else today(clock.zone())
    moved = isinstance(day, date) and day != same_day and datetime.combine(day, time(12), zone)
    whose = (
        (workspace().roster.players().get(name) or workspace().roster.player_or_new(name))
        if name
        else None
    )
    room, number, hero, _ = workspace().hands.enter_hand(entry, whose, moved or None, editing)
    visit.start_review()
    kept = ("game", "betting", "ante", "players", "stakes", "day", "whose")
    st.session_state["next draft"] = {} if editing else {k: draft[k] for k in kept if k in draft}
    st.session_state["entered"] = addresses.of("replayer", hand=number, room=room, hero=hero)
    st.rerun()


storage = st.container()
if address := st.session_state.get("entered"):
    with storage:
        keep_in_the_tab("draft", {})
    # Nothing else is drawn, since a rerun of this page would take the browser back to it.
    redirect(address)
    st.stop()
if "next draft" in st.session_state or not draft or draft["editing"] != editing:
    kept = st.session_state.pop("next draft", {})
    start_from(load(editing) if editing else kept)
restore_the_draft()

st.header(f"Correct hand {literal('#' + editing)}" if editing else "Enter a hand", anchor=False)
entry = ask_for_the_table()
try:
    table_of(entry)
except EntryError as error:
    show_error(error)
    keep_the_draft()
    st.stop()
grid = st.grid(2, min_column_width=430, gap="medium")
with grid.cell():
    line = ask_for_the_line()
    typed = ask_for_the_cards(line)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = None
        if not (editing or visit.student()):
            names = [*workspace().roster.players()] or ["Hero"]
            usual = draft.get("whose") or filters.player_name() or names[0]
            offered = [*dict.fromkeys([*names, usual])]
            name = chosen("Whose hand", "whose", offered, usual, accept_new_options=True, width=170)
        saving = st.button("Save and review", type="primary", shortcut="Mod+Enter")
        if not editing:
            st.button("Start again", type="tertiary", on_click=start_from, args=[{}])
    if saving:
        try:
            entered_hand(typed, "", line.hand.played_at)
            save(typed, name)
        except StandpatError as error:
            show_error(error)
    st.caption("Hands from memory are no fair sample, so they stay out of rates and reads.")
keep_the_draft()
with grid.cell():
    hand = line.hand
    with suppress(StandpatError):
        hand = entered_hand(typed, "", hand.played_at)
    frames = frames_of(replay(hand), YOU)
    show_table(hand, frames[-1])
    panel("story", story=story_of(hand.game.id, frames))

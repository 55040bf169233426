"""A form for a hand from memory, new or to be corrected."""

from contextlib import suppress
from datetime import date, datetime, time
from string import digits
from zoneinfo import ZoneInfo

import streamlit as st

from analysis.errors import StandpatError
from analysis.poker.entry import (
    RESULTS,
    Entry,
    EntryError,
    entered_hand,
    seats_of,
    table_of,
)
from analysis.poker.games import GAMES, find_game
from analysis.poker.hand import Move
from analysis.poker.lines import LETTERS, YOU, Line, find_seat, letter_for, seat_labels
from analysis.poker.replay import replay
from analysis.report.frames import frames_of, story_of
from analysis.zones import today
from dashboard.state import addresses, clock, filters, visit
from dashboard.state.visit import workspace
from dashboard.widgets.keypad import UNDO, keypad, take_keys
from dashboard.widgets.panels import panel, redirect
from dashboard.widgets.poker_table import show_table
from dashboard.widgets.text import literal, show_error

_GAMES = {game.name: game for game in GAMES.values() if game.only_draws}
# Unlike a widget's own state, this outlasts a visit to another page.
draft: dict[str, object] = st.session_state.setdefault("draft", {})
editing = st.query_params.get("edit")


def start_from(values: dict[str, object]) -> None:
    draft.clear()
    draft.update(values, editing=editing)
    for key in [key for key in st.session_state if str(key).startswith("enter ")]:
        del st.session_state[key]


def load(number: str) -> dict[str, object]:
    entry, played_at, _ = workspace().stored_entry(number)
    line = table_of(entry._replace(player=YOU)).read(entry.line)
    rivals = [player for player in line.dealer.live if player != YOU]
    labels, takes = seat_labels(entry.players), [0, *draws_with_cards(line)]
    # A hand may have been typed again after standing pat.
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
        "result": entry.result.lower() or None,
        "day": played_at.astimezone(ZoneInfo(clock.zone())).date(),
        "played at": played_at,
    }


def draws_with_cards(line: Line) -> list[int]:
    own = [action for action in line.actions if action.player == YOU and action.move is Move.DRAW]
    return [action.street + 1 for action in own if action.cards_drawn]


def field(name: str, default: object = "", options: list[object] | None = None) -> str:
    """The key of a widget whose value is kept in the draft."""
    value = st.session_state.get(key := f"enter {name}", draft.get(name, default))
    draft[name] = value if options is None or value in options else default
    # Setting a widget that has the value already would wipe what is being typed in it.
    if key not in st.session_state or draft[name] != value:
        st.session_state[key] = draft[name]
    return key


def press(key: str, _: str) -> None:
    line = table_of(entry).follow(str(draft.get("line", "")))
    if key == UNDO:
        line = table_of(entry).read("".join(step.letter for step in line.steps[:-1]))
    elif letter := letter_for(key, line.choices()):
        line.take(letter)
    draft["line"] = line.text


def retype(was: str) -> None:
    """While keys come fast, Streamlit also reports an untouched box as changed."""
    if (typed := st.session_state[f"enter line {was}"]) != was:
        draft["line"] = typed


def ask_for_the_table() -> Entry:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        game = _GAMES[
            st.selectbox("Game", _GAMES, key=field("game", next(iter(_GAMES))), width=190)
        ]
        sizes: list[object] = [*range(2, game.max_seats + 1)]
        st.selectbox(
            "Players", sizes, key=field("players", min(6, game.max_seats), sizes), width=90
        )
        seats = seats_of(players := st.session_state["enter players"])
        seat = st.selectbox("Your seat", seats, key=field("seat", seats[-1], [*seats]), width=140)
        stakes = st.text_input("Stakes", key=field("stakes"), placeholder="$20/$40", width=110)
        stacks = st.text_input(
            "Short stacks, in big blinds", key=field("stacks"), placeholder="button 7", width=200
        )
        st.date_input("Played on", key=field("day", today(clock.zone())), width=148)
    return Entry(game.id, "", players, seat.lower(), (), YOU, stakes, stacks)


def ask_for_the_line() -> Line:
    take_keys("entry_keys", press)
    line = table_of(entry).follow(text := str(draft.setdefault("line", "")))
    prompt = "The hand is over."
    if line.to_act:
        prompt = f"{line.to_act} to {'draw' if line.drawing else 'act'}"
        prompt += "" if YOU in line.dealer.live else ". You have folded, so you may stop here."
    keys = [*LETTERS.values(), *digits, UNDO]
    keypad("entry_keys", keys, prompt=prompt, choices=line.choice_names(), can_undo=text)
    # A new box for each line, since the browser sends an old one's text again with each key.
    box, example = f"enter line {text}", "Or type it: f f f r f c / 2 1 / x b c"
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
            st.text_input(
                f"After draw {draw}" if draw else "Your cards",
                key=field(f"cards {draw}"),
                placeholder=example,
                width=150,
            )
            for draw in (0, *draws_with_cards(line))
        ]
    st.caption(
        "Each time the whole hand. Leave out suits that you forgot, and write x for a brick."
    )
    live, shown, result = line.dealer.live, [], None
    if not line.to_act and len(live) > 1:
        with st.container(horizontal=True):
            for rival in [player for player in live if player != YOU]:
                if seen := st.text_input(f"{rival} showed", key=field(f"shown {rival}"), width=150):
                    shown.append(f"{rival.lower()}: {seen}")
            if YOU in live:
                key = field("result", None)
                result = st.selectbox(
                    "You", RESULTS, None, key=key, placeholder="Forgot", width=120
                )
    typed = str(draft["line"])
    return entry._replace(line=typed, cards=(*cards,), shown=(*shown,), result=result or "")


def save(entry: Entry, name: str | None) -> None:
    day, zone, was = draft["day"], ZoneInfo(clock.zone()), draft.get("played at")
    same_day = was.astimezone(zone).date() if isinstance(was, datetime) else today(clock.zone())
    moved = isinstance(day, date) and day != same_day and datetime.combine(day, time(12), zone)
    whose = (workspace().players().get(name) or workspace().player_or_new(name)) if name else None
    room, number, hero, _ = workspace().enter_hand(entry, whose, moved or None, editing)
    visit.start(workspace().review)
    kept = ("game", "players", "stakes", "day", "whose")
    st.session_state["next draft"] = {} if editing else {k: draft[k] for k in kept if k in draft}
    st.session_state["entered"] = addresses.of("replayer", hand=number, room=room, hero=hero)
    st.rerun()


if address := st.session_state.get("entered"):
    # Nothing else is drawn, since a rerun of this page would take the browser back to it.
    redirect(address)
    st.stop()
if "next draft" in st.session_state or not draft or draft["editing"] != editing:
    kept = st.session_state.pop("next draft", {})
    start_from(load(editing) if editing else kept)

st.header(f"Correct hand {literal('#' + editing)}" if editing else "Enter a hand", anchor=False)
entry = ask_for_the_table()
try:
    table_of(entry)
except EntryError as error:
    show_error(error)
    st.stop()
grid = st.grid(2, min_column_width=430, gap="medium")
with grid.cell():
    line = ask_for_the_line()
    typed = ask_for_the_cards(line)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = None
        if not editing:
            names = [*workspace().players()] or ["Hero"]
            key = field("whose", filters.player_name() or names[0])
            offered = dict.fromkeys([*names, st.session_state[key]])
            name = st.selectbox("Whose hand", offered, key=key, accept_new_options=True, width=170)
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
with grid.cell():
    hand = line.hand
    with suppress(StandpatError):
        hand = entered_hand(typed, "", hand.played_at)
    frames = frames_of(replay(hand), YOU)
    show_table(hand, frames[-1])
    panel("story", story=story_of(hand.game.id, frames))

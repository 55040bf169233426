from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.poker.cards import parse_cards
from analysis.poker.dealer import IllegalHand
from analysis.poker.games import GAMES
from analysis.poker.replay import Replay, replay
from ingest.pipeline import audit
from ingest.rooms.outcome import Skipped
from ingest.rooms.pokerstars.cutter import cut_hands
from ingest.rooms.pokerstars.writer import write_hand
from tests.analysis.strategy.test_table import wild_hands
from tests.samples import (
    CANCELLED,
    CHASE,
    FIVE_NEW_CARDS,
    HOLDEM,
    SHOWDOWN,
    SIDE_POTS,
    SPLIT_POT,
    WALK,
    changed,
    line_of,
    replayed,
)


def test_a_cash_header():
    hand = replayed(SHOWDOWN).hand
    assert (hand.number, hand.game.id, hand.currency) == ("900000000101", "badugi", "USD")
    assert (hand.big_blind, hand.big_bet, hand.tournament) == (50, 100, None)
    assert hand.played_at == datetime(2025, 7, 4, 0, 5, 9, tzinfo=UTC)


def test_a_tournament_header_and_its_seats():
    hand = replayed(SIDE_POTS).hand
    assert (hand.currency, hand.tournament, hand.big_blind) == ("chips", "700000001", 100_00)
    assert hand.played_at == datetime(2025, 1, 11, 20, tzinfo=UTC)
    assert hand.players == ["Deep", "Shorty", "Hero", "Away", "Middle"]


def test_a_clubs_name_is_not_the_game():
    assert replayed(FIVE_NEW_CARDS).hand.game.id == "27td"
    assert replayed(HOLDEM) == Skipped("hold'em")


def test_a_cancelled_hand_is_skipped():
    assert replayed(CANCELLED) == Skipped("cancelled")


@pytest.mark.parametrize(
    ("edits", "currency"),
    [
        ([(" USD", "")], "USD"),
        ([("$", "€"), ("USD", "EUR")], "EUR"),
        ([("$", ""), (" USD", ""), ("8-max", "8-max (Play Money)")], "play money"),
        ([("Badugi Limit (", "Mixed Draw (Badugi Limit, ")], "USD"),
        ([("PokerStars Hand", "POKERSTARS GAME"), ("Badugi Limit", "BADUGI LIMIT")], "USD"),
    ],
)
def test_forms_of_a_cash_header(edits, currency):
    replay = replayed(SHOWDOWN, *edits)
    assert (replay.hand.currency, replay.net["Hero"]) == (currency, 390)


def test_a_mucked_hand_is_read_from_the_summary():
    assert replayed(SHOWDOWN).hand.shown["tri:corn"] == parse_cards("Ac 3h 6s Jd")


def test_a_cash_player_who_sits_out_is_not_dealt_in():
    idle = ("tri:corn: posts", "Seat 7: Idle ($5 in chips) is sitting out\ntri:corn: posts")
    assert "Idle" not in replayed(WALK, idle).net


@pytest.mark.parametrize(
    "name",
    [
        "Hero2",
        "Hero: calls 5",
        "Dealt to me",
        "x [Ah]",
        'a said, "b',
        "Seat 9: x",
        "(1 in chips)",
        "Игрок 七",
        "*** SUMMARY",
        "a collected $1",
    ],
)
@pytest.mark.parametrize("player", ["tri:corn", "Hero"])
def test_any_screen_name(player, name):
    [hand] = cut_hands(changed(SHOWDOWN, (player, name)).splitlines())
    replay, plain = audit(hand.lines), replayed(SHOWDOWN)
    assert replay.net[name] == plain.net[player]
    assert replay.hand.shown[name] == plain.hand.shown[player]
    assert [holding.fault for holding in replay.holdings.values()] == [None]


@pytest.mark.parametrize(
    "noise",
    [
        "a:b leaves the table",
        "river rat: sits out",
        "river rat is disconnected",
        "river rat has timed out while disconnected",
        "Stranger was removed from the table for failing to post",
        "river rat finished the tournament in 3rd place and received $1.60.",
        "Hero wins $19.90 for eliminating river rat and their own bounty increases",
        'Stranger [observer] said, "see PokerStars Hand #1: "wow""',
    ],
)
def test_noise_changes_nothing_even_inside_a_draw(noise):
    text = changed(SHOWDOWN, ("1 card [Kd]\n", f"1 card [Kd]\n{noise}\n"))
    [hand] = cut_hands(text.splitlines())
    assert audit(hand.lines).holdings == replayed(SHOWDOWN).holdings


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hero: bets $0.50", "Hero: wagers $0.50", "not understood"),
        ("Hero: bets $0.50", "Nobody: bets $0.50", "no seated player"),
        ("discards 2 cards", "discards two cards", "not understood"),
        ("[As 2h 5d Kd]", "[As 2h 5d Kx]", "'Kx'"),
        ("[As 2h 5d Kd]", "[As 2h 5d]", "not the 4 cards"),
        ("Hero ($20 in", "Hero ($" + "9" * 25 + " in", "not understood"),
        ("Seat 2: river rat ($15", "Seat 1: river rat ($15", "listed twice"),
        ("#900000000101", "#" + "9" * 25, "hand number"),
        ("2025/07/03", "2025/13/03", "not a real one"),
        ("Badugi Limit", "Badoogie Limit", "no game"),
        ("$0.50/$1.00", "$0/$0", "no stakes"),
    ],
)
def test_a_line_that_cannot_be_read_is_never_passed_over(old, new, reason):
    with pytest.raises(IllegalHand, match=reason) as refusal:
        replayed(SHOWDOWN, (old, new))
    assert refusal.value.line == line_of(SHOWDOWN, old)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_written_hands_read_back_the_same(game):
    for hand, _ in wild_hands(game, 300):
        read, dealt = audit(write_hand(hand, "P0").splitlines()), replay(hand)
        assert (read.net, read.chips, read.dispute) == (dealt.net, dealt.chips, None)
        assert read.holdings == {"P0": dealt.holdings["P0"]}
        same_but_for_hidden_cards = replace(
            read.hand, room=hand.room, text="", dealt=hand.dealt, actions=hand.actions
        )
        assert replace(same_but_for_hidden_cards, payouts=read.hand.payouts[::-1]) == hand


@settings(max_examples=1_500)
@given(st.sampled_from([SHOWDOWN, CHASE, WALK, SIDE_POTS, SPLIT_POT, FIVE_NEW_CARDS]), st.data())
def test_a_damaged_hand_is_refused_or_balances(text, data):
    lines = text.splitlines()
    for _ in range(data.draw(st.integers(1, 3))):
        at, other = (data.draw(st.integers(0, len(lines) - 1)) for _ in range(2))
        column = data.draw(st.integers(0, len(lines[at])))
        letter = data.draw(st.sampled_from(["", *"0159$.,[] :Ks٣"]))
        typo = lines[at][:column] + letter + lines[at][column + 1 :]
        lines[at : at + 1] = data.draw(st.sampled_from([[], [lines[other], lines[at]], [typo]]))
    for hand in cut_hands(lines):
        with suppress(IllegalHand):
            outcome = audit(hand.lines)
            assert (
                not isinstance(outcome, Replay) or sum(outcome.net.values()) == -outcome.hand.rake
            )


@pytest.mark.parametrize("opening", ["Zoom Hand", "Home Game", "Home Game Hand"])
def test_forms_of_the_first_words(opening):
    assert replayed(WALK, ("PokerStars Hand", f"PokerStars {opening}")).hand.pot == 50


def test_a_tournament_seat_that_leaves_no_trace_is_not_dealt_in():
    idle = ("Seat 6: Deep (1500", "Seat 1: Idle (900 in chips) is sitting out\nSeat 6: Deep (1500")
    assert replayed(SPLIT_POT, idle).hand.players == ["Away", "Deep", "Hero"]


@pytest.mark.parametrize(
    ("notice", "away"), [("has timed out", [1]), ("is sitting out", [1, 2, 3, 4, 5, 6])]
)
def test_a_time_out_covers_one_action_and_sitting_out_all(notice, away):
    hand = replayed(SPLIT_POT, ("*** FIRST DRAW ***", f"*** FIRST DRAW ***\nHero {notice}")).hand
    heros = [action for action in hand.actions if action.player == "Hero"]
    assert [at for at, action in enumerate(heros) if action.away] == away


def test_a_summary_that_stops_before_the_mucked_cards_is_refused():
    with pytest.raises(IllegalHand, match="import again"):
        replayed(SHOWDOWN[: SHOWDOWN.index("Seat 3: tri:corn (big blind)")])


def test_a_flashed_card_is_not_a_shown_hand():
    flash = ("tri:corn: mucks hand", "tri:corn: mucks hand\nriver rat: shows [9c]")
    assert set(replayed(SHOWDOWN, flash).hand.shown) == {"Hero", "tri:corn"}

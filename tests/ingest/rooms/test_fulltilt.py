from datetime import UTC, datetime

import pytest

from analysis.poker.cards import parse_cards
from analysis.poker.dealer import IllegalHand
from analysis.report.frames import frames_of
from ingest.rooms.room import Skipped
from tests.samples import (
    TILT_CASH,
    TILT_TOURNAMENT,
    TILT_UNDEALT,
    changed,
    line_of,
    replayed,
    texts_in,
)


def test_a_cash_hand():
    replay = replayed(TILT_CASH)
    hand = replay.hand
    assert (hand.room, hand.table, hand.currency) == ("Full Tilt", "Sample One", "USD")
    assert hand.played_at == datetime(2011, 2, 3, 13, 5, 9, tzinfo=UTC)
    assert replay.net == {"Shorty": -3000_00, "Hero": 4497_00, "river rat": 0, "Late": -1500_00}
    assert (replay.vpip, replay.dispute) == ({"Shorty", "Hero"}, None)
    assert hand.shown["Shorty"] == parse_cards("As 3h 4d Jd")
    assert replay.holdings["Hero"].by_street[-1] == parse_cards("Ad 2c 6s 8h")
    assert [a.cards_drawn for a in hand.actions if a.move == "draw"] == [2, 1, 1, 0, 1, 0]


def test_a_tournament_hand_with_the_later_header_and_a_tied_side_pot():
    replay = replayed(TILT_TOURNAMENT)
    hand = replay.hand
    assert (hand.game.id, hand.tournament, hand.big_blind) == ("27sd", "700000009", 40_00)
    assert hand.played_at == datetime(2013, 6, 1, 13, tzinfo=UTC)
    assert replay.net == {"Hero": -105_00, "Deep": -105_00, "Shorty": 210_00}
    assert replay.dispute is None
    assert "we pay" in replayed(TILT_TOURNAMENT, ("5s 4c 2d", "6s 4c 2d")).dispute


RUN_TWICE = """\
Full Tilt Poker Game #90000000604: Table Sample Three (6 max) - $1/$2 - No Limit 2-7 Single Draw \
- 10:00:00 ET - 2012/02/04
Seat 1: Rival ($50)
Seat 2: Hero ($50)
Rival posts the small blind of $1
Hero posts the big blind of $2
The button is in seat #1
*** HOLE CARDS ***
Dealt to Hero [2s 3s 4d 7c Qh]
Rival raises to $50, and is all in
Hero calls $48, and is all in
Players agree to Run It Twice
Rival shows [Tc 8d 6h 5c 2h]
Hero shows [2s 3s 4d 7c Qh]
*** DRAW 1 *** (Total Pot: $100, 2 Players, 2 All-In)
Hero discards 1 card [Qh]
Rival stands pat
Dealt to Hero [2s 3s 4d 7c] [8h]
*** DRAW 2 *** (Total Pot: $100, 2 Players, 2 All-In)
Dealt to Hero [2s 3s 4d 7c] [Jd]
*** SHOW DOWN 1 ***
Hero shows 8,7,4,3,2
Rival shows T,8,6,5,2
*** SHOW DOWN 2 ***
Hero shows J,7,4,3,2
Rival shows T,8,6,5,2
Hero wins pot 1 ($49) with 8,7,4,3,2
Rival wins pot 2 ($49) with T,8,6,5,2
*** SUMMARY ***
Total pot $100 | Rake $2
*** SUMMARY 1 ***
Pot 1 $49
Seat 1: Rival (small blind) showed [Tc 8d 6h 5c 2h] and lost with T,8,6,5,2
Seat 2: Hero (big blind) showed [2s 3s 4d 7c 8h] and won ($49) with 8,7,4,3,2
*** SUMMARY 2 ***
Pot 2 $49
Seat 1: Rival (small blind) showed [Tc 8d 6h 5c 2h] and won ($49) with T,8,6,5,2
Seat 2: Hero (big blind) showed [2s 3s 4d 7c Jd] and lost with J,7,4,3,2"""


def test_both_runs_of_a_hand_are_paid_checked_and_shown():
    replay = replayed(*texts_in(RUN_TWICE))
    assert (replay.net, replay.dispute) == ({"Hero": -100, "Rival": -100}, None)
    assert replay.holdings["Hero"].fault is None
    assert frames_of(replay, "Hero")[-1].caption == "Run 2. Rival wins $49 with T-8-6-5-2 low."
    assert "we pay Hero" in replayed(RUN_TWICE, ("7c Jd]", "7c 9d]")).dispute


def test_another_game_that_is_run_twice_leaves_no_stray_summary():
    holdem = changed(
        RUN_TWICE,
        ("2-7 Single Draw", "Hold'em"),
        ("$49\nSeat", "$49\nBoard: [Ah Kh Qd Jc 9s]\nSeat"),
    )
    assert texts_in(f"{holdem}\n\n{TILT_CASH}") == [holdem, TILT_CASH]


def test_hands_that_are_skipped():
    assert replayed(TILT_UNDEALT) == Skipped("cancelled")
    assert replayed(TILT_CASH, ("Badugi -", "Hold'em -")).reason == "hold'em"


def test_a_partial_hand_is_refused():
    with pytest.raises(IllegalHand, match="partial"):
        replayed(TILT_CASH, ("2011/02/03", "2011/02/03 (partial)"))


def test_fused_summary_lines_cost_nothing():
    fused = ("Seat 3: Late folded", "Seat 5: Gone Seat 3: Late folded")
    assert replayed(TILT_CASH, fused).net == replayed(TILT_CASH).net


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Hero bets $1,000", "Hero wagers $1,000"),
        ("Hero bets $1,000", "Nobody bets $1,000"),
        ("Hero shows [8h", "Hero shoes [8h"),
        ("Shorty is dealt 2", "Shorty is dealt 3"),
    ],
)
def test_a_garbled_line_is_not_taken_for_chat(old, new):
    with pytest.raises(IllegalHand) as refusal:
        replayed(TILT_CASH, (old, new))
    assert refusal.value.line == line_of(TILT_CASH, old)


@pytest.mark.parametrize("name", ["Hero folds", "a: b", "x [Ah]", "Dealt to", "Игрок (1)"])
def test_any_screen_name(name):
    assert replayed(TILT_CASH, ("Shorty", name)).net[name] == -3000_00

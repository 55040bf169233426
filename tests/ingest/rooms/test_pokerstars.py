from datetime import UTC, datetime

import pytest

from analysis.poker.cards import parse_cards
from analysis.poker.dealer import IllegalHand
from ingest.rooms.registry import read_hand
from ingest.rooms.room import Skipped
from tests.samples import (
    CANCELLED,
    CASH_OUT,
    CHASE,
    FIVE_NEW_CARDS,
    HOLDEM,
    PHENOM,
    RUN_TWICE,
    SHOWDOWN,
    SIDE_POTS,
    SINGLE_DRAW,
    SPLIT_POT,
    WALK,
    changed,
    line_of,
    replayed,
    texts_in,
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
    assert replayed(HOLDEM).reason == "hold'em"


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
        "PokerStars Hand #1",
        "Hero:",
        "> x",
        "[Ah] [Kd]",
    ],
)
@pytest.mark.parametrize("player", ["tri:corn", "Hero"])
def test_any_screen_name(player, name):
    [text] = texts_in(changed(SHOWDOWN, (player, name)))
    replay, plain = read_hand(text), replayed(SHOWDOWN)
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
    assert texts_in(text) == [text]
    assert read_hand(text).holdings == replayed(SHOWDOWN).holdings


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hero: bets $0.50", "Hero: wagers $0.50", "not understood"),
        ("Hero: bets $0.50", "Nobody: bets $0.50", "no seated player"),
        ("Hero: bets $0.50", "Hero: bets $0.50 Other leaves the table", "not understood"),
        ("Hero: bets $0.50", 'Hero: bets $0.50Other said, "hi"', "not understood"),
        ("mucked [Ac 3h 6s Jd]", "mucked [Ac 3h 6s Jd", "cut off or garbled"),
        ("discards 2 cards", "discards two cards", "not understood"),
        ("[As 2h 5d Kd]", "[As 2h 5d Kx]", "'Kx'"),
        ("[As 2h 5d Kd]", "[As 2h 5d]", "not the 4 cards"),
        ("Hero ($20 in", "Hero ($" + "9" * 25 + " in", "not understood"),
        ("Seat 2: river rat ($15", "Seat 1: river rat ($15", "listed twice"),
        ("#900000000101", "#" + "9" * 41, "hand number"),
        ("2025/07/03", "2025/13/03", "not a real one"),
        ("Badugi Limit", "Badoogie Limit", "no game"),
        ("$0.50/$1.00", "$0/$0", "no stakes"),
    ],
)
def test_a_line_that_cannot_be_read_is_never_passed_over(old, new, reason):
    with pytest.raises(IllegalHand, match=reason) as refusal:
        replayed(SHOWDOWN, (old, new))
    assert refusal.value.line == line_of(SHOWDOWN, old)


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


def test_a_single_draw_has_one_draw_and_two_betting_rounds_though_no_heading_says_so():
    hand = replayed(SINGLE_DRAW).hand
    assert (hand.game.id, hand.betting, hand.big_blind, hand.big_bet) == (
        "27sd",
        "no limit",
        10,
        None,
    )
    assert [(a.move, a.street) for a in hand.actions[5:8]] == [
        ("draw", 0),
        ("draw", 0),
        ("check", 1),
    ]


def test_a_returned_bet_is_no_outlay():
    assert replayed(SINGLE_DRAW).net == {"Hero": 485 - 250, "Shorty": -250, "Deep": -10}


def test_limit_five_card_draw_has_the_big_bet_after_its_draw():
    limit = changed(
        SINGLE_DRAW,
        ("Single Draw 2-7 Lowball No Limit ($0.05/$0.10)", "5 Card Draw Limit ($0.10/$0.20)"),
        ("$0.20 to $0.30", "$0.10 to $0.20"),
        ("calls $0.25", "calls $0.15"),
        ("bets $2.54", "bets $0.20"),
        ("calls $2.20 and is all-in\nUncalled bet ($0.34) returned to Hero", "calls $0.20"),
        ("Hero collected $4.85", "Shorty collected $0.90"),
        ("$5.10 | Rake $0.25", "$0.90 | Rake $0"),
    )
    assert (replayed(limit).net["Shorty"], replayed(limit).dispute) == (50, None)
    with pytest.raises(IllegalHand, match="stakes do not allow"):
        replayed(limit, ("bets $0.20", "bets $0.10"))


def test_a_cash_out_is_money_from_outside_the_pot():
    replay = replayed(CASH_OUT)
    assert (replay.net, replay.hand.pot, replay.dispute) == ({"Hero": 540, "Deep": 958}, 2084, None)


def test_the_room_keeps_the_pot_of_a_winner_who_cashed_out():
    replay = replayed(
        CASH_OUT,
        ("4c 5d", "4c 6d"),
        ("Deep collected $20 from pot\n", ""),
        ("and won ($20) with a straight", "and lost with"),
        (
            "lost with three of a kind, Aces (cashed out)",
            "won ($20) with three of a kind, Aces (pot not awarded as player cashed out)",
        ),
    )
    assert (replay.net, replay.dispute) == ({"Hero": 540, "Deep": -1042}, None)


def test_both_runs_of_a_hand_are_paid_and_checked():
    replay = replayed(RUN_TWICE)
    assert (replay.net, replay.dispute) == ({"Hero": -62, "Deep": -63}, None)
    assert "we pay Hero" in replayed(RUN_TWICE, ("7c Jd]", "7c 9d]")).dispute


def test_a_bounty_is_kept_apart_from_the_stack():
    hand = replayed(SIDE_POTS).hand
    assert (hand.seats[2], hand.buy_in) == ((2, "Hero", 3000_00, 250), "$5.00+$0.50 USD")


@pytest.mark.parametrize(
    ("written", "buy_in"),
    [
        ("", None),
        ("Freeroll  ", "Freeroll"),
        ("€45+€45+€10 EUR ", "€45+€45+€10 EUR"),
        ("₹136.50+₹13.50 INR ", "₹136.50+₹13.50 INR"),
        ("£5.00+£0.50 GBP ", "£5.00+£0.50 GBP"),
        ("100+9 ", "100+9"),
    ],
)
def test_forms_of_a_buy_in(written, buy_in):
    edits = ("$5.00+$0.50 USD ", written), ("(100/200)", "(100/200) [ADM ID: M5B42X]")
    replay = replayed(SIDE_POTS, *edits)
    assert (replay.hand.buy_in, replay.hand.currency) == (buy_in, "chips")
    assert replay.net == replayed(SIDE_POTS).net


@pytest.mark.parametrize(
    "stamp", ["2025/07/03 - 20:05:09 (ET)", "2025/07/04 0:5:9 UTC", "2025/07/04 2:05:09 CET"]
)
def test_forms_of_a_time(stamp):
    hand = replayed(SHOWDOWN, ("2025/07/04 2:05:09 CET [2025/07/03 20:05:09 ET]", stamp)).hand
    assert hand.played_at == datetime(2025, 7, 4, 0, 5, 9, tzinfo=UTC)


@pytest.mark.parametrize("hour", [5, 6])
def test_the_local_time_tells_new_yorks_two_half_past_ones_apart(hour):
    stamps = f"2016/11/06 {hour + 1}:30:00 CET [2016/11/06 1:30:00 ET]"
    hand = replayed(SHOWDOWN, ("2025/07/04 2:05:09 CET [2025/07/03 20:05:09 ET]", stamps)).hand
    assert hand.played_at == datetime(2016, 11, 6, hour, 30, tzinfo=UTC)


def test_chat_may_come_in_the_summary():
    [text] = texts_in(changed(WALK, ("Rake $0\n", 'Rake $0\nHero said, "gg"\n')))
    assert read_hand(text).net == replayed(WALK).net


def test_a_fold_may_show_a_card_or_come_when_a_check_was_free():
    assert replayed(CHASE, ("Hero: folds", "Hero: folds [3c]")).net == replayed(CHASE).net
    free = ("Late [x]: checks", "Late [x]: folds"), ("$0.50\nLate [x]: folds", "$0.50")
    assert replayed(SHOWDOWN, *free).net == replayed(SHOWDOWN).net


def test_an_ante_may_follow_the_blinds():
    ante = "Deep: posts the ante 10\n"
    late = (ante, ""), ("*** DEALING", f"{ante}*** DEALING")
    assert replayed(SIDE_POTS, *late).net == replayed(SIDE_POTS).net


def test_a_line_in_the_summary_is_not_passed_over_either():
    [text] = texts_in(changed(WALK, ("Rake $0\n", "Rake $0\nJackpot $5 to Hero\n")))
    with pytest.raises(IllegalHand, match=r"not understood.*Jackpot"):
        read_hand(text)


def test_another_rooms_stakes_may_be_its_blinds_and_its_draws_line_is_no_second_draw():
    replay = replayed(PHENOM)
    hand = replay.hand
    assert (hand.room, hand.number, hand.big_blind, hand.big_bet) == (
        "Phenom Poker",
        "7f3a9c01",
        100,
        200,
    )
    assert hand.played_at == datetime(2025, 5, 4, 12, 1, 40, tzinfo=UTC)
    assert [action.cards_drawn for action in hand.actions if action.move == "draw"] == [2, 1, 1, 0]
    assert replay.net == {"Hero": 280, "Rival": -300}
    assert "does not show the new cards" in replay.holdings["Hero"].fault


def test_another_rooms_stakes_may_also_be_its_bets():
    replay = replayed(PHENOM, ("Phenom Poker", "SomeClub"), ("($0.5/$1)", "($1/$2)"))
    assert (replay.hand.room, replay.hand.big_bet, replay.net["Hero"]) == ("SomeClub", 200, 280)


def test_a_draws_line_must_repeat_its_discard():
    with pytest.raises(IllegalHand, match="another number"):
        replayed(PHENOM, ("draws 2 cards", "draws 3 cards"))

import pytest

from analysis.poker.cards import parse_cards
from tests.samples import (
    CHASE,
    FIVE_NEW_CARDS,
    IMPOSSIBLE_REDEAL,
    SHOWDOWN,
    SIDE_POTS,
    SPLIT_POT,
    WALK,
    replayed,
)


@pytest.mark.parametrize(
    ("text", "net"),
    [
        (SHOWDOWN, {"Hero": 390, "river rat": -25, "tri:corn": -350, "Late [x]": -50}),
        (WALK, {"Hero": 0, "river rat": 0, "tri:corn": -25, "Late [x]": 25}),
        (CHASE, {"Hero": -250, "river rat": 250, "tri:corn": 0, "Late [x]": -25}),
        (
            SIDE_POTS,
            {"Hero": -25000, "Shorty": 49000, "Middle": 48000, "Deep": -71000, "Away": -1000},
        ),
        (SPLIT_POT, {"Hero": 700, "Deep": 800, "Away": -1500}),
        (FIVE_NEW_CARDS, {"Hero": 8000, "Rival": -8000}),
        (IMPOSSIBLE_REDEAL, {"Hero": -400, "Rival": 365}),
    ],
    ids=["showdown", "walk", "chase", "side pots", "split", "five cards", "redeal"],
)
def test_each_players_result(text, net):
    replay = replayed(text)
    assert replay.net == net
    assert replay.dispute is None


def test_a_post_or_a_check_is_not_money_put_in_by_choice():
    assert replayed(SHOWDOWN).vpip == {"Hero", "tri:corn"}


def test_a_blind_who_completes_and_folds_put_money_in_by_choice():
    assert replayed(FIVE_NEW_CARDS).vpip == {"Rival"}


def test_a_dead_small_blind_goes_in_the_pot_but_not_toward_the_call():
    replay = replayed(
        SHOWDOWN,
        ("Late [x]: posts big blind $0.50", "Late [x]: posts small & big blinds $0.75"),
        ("$7.40", "$7.65"),
        ("$7.75", "$8"),
    )
    assert (replay.net["Late [x]"], replay.net["Hero"], replay.dispute) == (-75, 415, None)


def test_the_heros_cards_are_followed_through_the_draws():
    held = replayed(SHOWDOWN).holdings["Hero"].by_street
    assert held == tuple(map(parse_cards, ["As2h5dKd", "As2h5d9s", "As2h5d7c", "As2h5d7c"]))


def test_throwing_all_five_brings_five_new_cards():
    assert replayed(FIVE_NEW_CARDS).holdings["Hero"].by_street[1] == parse_cards("2c4d7hQsQd")


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (("1 card [Kd]", "1 card [Kh]"), "Kh is thrown but was not held"),
        (("[As 2h 5d] [9s]", "[As 2h 6d] [9s]"), "cards kept"),
        (("[As 2h 5d] [7c]", "[As 2h 5d] [Kd]"), "Kd is dealt a second time"),
        (("Dealt to Hero [As 2h 5d] [9s]\n", ""), "does not show the new cards"),
        (("[As 2h 5d] [9s]", "[As 2h 5d] [9s 8s]"), "do not match the number drawn"),
        (("shows [7c As", "shows [8c As"), "not the hand drawn"),
    ],
)
def test_impossible_cards_are_unknown_and_the_money_stands(edit, fault):
    replay = replayed(SHOWDOWN, edit)
    assert fault in replay.holdings["Hero"].fault
    assert replay.net["Hero"] == 390


def test_an_earlier_discard_can_come_back_after_a_reshuffle():
    reshuffle = ("*** THIRD DRAW ***", "*** THIRD DRAW ***\nThe deck is reshuffled")
    assert replayed(CHASE, ("[Tc 9d]", "[Tc Qd]"), reshuffle).holdings["Hero"].fault is None

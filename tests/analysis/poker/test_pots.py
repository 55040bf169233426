from tests.samples import (
    CHASE,
    SHOWDOWN,
    SIDE_POTS,
    SPLIT_POT,
    replayed,
)


def test_a_mucked_winner_is_flagged_and_the_rooms_money_kept():
    replay = replayed(SHOWDOWN, ("mucked [Ac 3h 6s Jd]", "mucked [Ac 3h 6s 4d]"))
    assert replay.dispute == "we pay the pot to tri:corn ($7.40), but the room paid Hero ($7.40)"
    assert replay.net["Hero"] == 390


def test_each_side_pot_is_checked_on_its_own():
    assert "side pot 1 to Hero (960)" in replayed(SIDE_POTS, ("8c 5d 4d", "9s 5d 4d")).dispute


def test_a_side_pot_of_the_wrong_size_is_flagged():
    edits = ("collected 460", "collected 470"), ("collected 960", "collected 950")
    assert "side pot 1 holds 960" in replayed(SIDE_POTS, *edits).dispute


def test_the_odd_chip_belongs_left_of_the_button():
    edits = ("Deep collected 38", "Deep collected 37"), ("Hero collected 37", "Hero collected 38")
    assert "we pay the pot to Deep (38) and Hero (37)" in replayed(SPLIT_POT, *edits).dispute


def test_a_pot_paid_to_a_folded_player_is_flagged():
    assert "we pay" in replayed(CHASE, ("river rat collected $5", "Hero collected $5")).dispute


def test_a_card_shown_by_two_players_is_flagged():
    replay = replayed(
        SHOWDOWN, ("mucked [Ac 3h 6s Jd]", "mucked [Ac 3h 6s 5d]"), ("3h 6s", "3h Js")
    )
    assert replay.dispute == "5d is in more than one hand"

import pytest

from analysis.poker.dealer import IllegalHand
from analysis.report.wording import moment
from ingest.pipeline.importing import import_paths
from ingest.pipeline.reviewing import review_due
from tests.samples import BADEUCEY, DRAWMAHA, DRAWN_TWICE, RAZZ, ROOMS, changed, replayed, rows


@pytest.mark.parametrize(
    ("text", "game", "pot", "net"),
    [
        (BADEUCEY, "badeucey", 290, {"Hero": 22.5, "Rival": 22.5, "Third": -20, "Late": -30}),
        (DRAWN_TWICE, "27sd", 600, {"Hero": -2, "Rival": -2}),
        (DRAWMAHA, "drawmaha-27", 160, {"Hero": -1, "Rival": -1}),
        (RAZZ, "27razz", 178, {"Hero": 91, "Rival": -84, "Third": -10}),
    ],
    ids=["an unwritten dead blind", "an unwritten uncalled bet", "drawmaha", "razz"],
)
def test_each_game(text, game, pot, net):
    replay = replayed(text)
    assert (replay.hand.game.id, replay.hand.pot, replay.dispute) == (game, 100 * pot, None)
    assert replay.net == {player: 100 * won for player, won in net.items()}
    assert replay.holdings["Hero"].fault is None


@pytest.mark.parametrize(
    ("text", "edit"),
    [
        (BADEUCEY, ("2d 3h 5h 6d 8s", "2d 3h 5h 6d Ts")),
        # With the ace low, A-2-3-4 would take the badugi half from 7-4-3-2.
        (BADEUCEY, ("2d 3h 5h 6d 8s", "2d 3h 4s Ac 8s")),
        (DRAWN_TWICE, ("7d 4s]", "7d Ts]")),
        (DRAWMAHA, ("Th]", "Ts]")),
        (RAZZ, ("Td 9c]", "Td 4c]")),
    ],
    ids=["2-7 half", "ace-high badugi half", "second run", "board half", "best five of seven"],
)
def test_a_payout_that_the_cards_do_not_bear_out_is_flagged(text, edit):
    assert "we pay" in replayed(text, edit).dispute


def test_badacey_plays_the_ace_low_in_both_halves():
    badacey = ("Badeucey", "Badacey"), ("2d 3h 5h 6d 8s", "Ad 3h 5h 6d 8s")
    assert replayed(BADEUCEY, *badacey).dispute is None
    assert "we pay Rival (285)" in replayed(BADEUCEY, *badacey, ("5h 6d 8s", "5c 6s 8s")).dispute


def test_a_stud_hand_with_its_last_card_unseen_is_checked_against_every_card():
    assert replayed(RAZZ, (" Td 9c]", " Td]")).dispute is None
    beaten = ("2h 4d 7c Qd 3s 8h 4s", "Kh Kd 7c Qd Js 8h Qs")
    assert "we pay Rival" in replayed(RAZZ, (" Td 9c]", " Td]"), beaten).dispute


def test_the_older_form_of_a_draw_run_twice_keeps_its_money_and_guesses_no_draw():
    replay = replayed(
        DRAWN_TWICE,
        ("Hero discards [Ac] draws [9h] [4s]", "Dealt to Hero: [9h 4s Ac]"),
        ("Run 1: ", ""),
        ("Run 2: Hero shows [2s 4c 6d 7d 4s]\n", ""),
    )
    assert (replay.net, replay.dispute) == ({"Hero": -200, "Rival": -200}, None)
    assert [action.player for action in replay.hand.actions if action.move == "draw"] == ["Rival"]
    assert replay.holdings["Hero"].fault


def test_a_wins_line_is_not_trusted_over_the_results():
    assert replayed(RAZZ, ("wins pot (175)", "wins pot (200)")).net["Hero"] == 9100


@pytest.mark.parametrize(
    ("text", "edit", "reason"),
    [
        (BADEUCEY, ("Rival calls 40\nThird", "Rival calls 30\nThird"), "a call is 30"),
        (BADEUCEY, ("(780) -20", "(770) -20"), "does not lead"),
        (BADEUCEY, ("(780) -20", "(770) -30"), "puts in 20, but loses 30"),
        (BADEUCEY, ("Rake 5", "Rake 6"), "does not balance"),
        (BADEUCEY, ("Seat 3: Third (780) -20\n", ""), "no result for Third"),
        (BADEUCEY, ("Rival draws 1\n", ""), "Rival's turn to draw"),
        (BADEUCEY, ("Third folds", "Third wagers 40"), "not understood"),
        (BADEUCEY, ("Third folds", "Third straddles 40"), "after the betting has begun"),
        (DRAWMAHA, ("Rival checks\nHero checks\n", ""), "before its last betting round"),
        (DRAWMAHA, ("[9h 4h Jc] [Th]", "[9h 4h Js] [Th]"), "does not follow"),
        (RAZZ, ("Hero bets 40\nRival calls 40", "Hero bets 30\nRival calls 30"), "stakes"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_an_impossible_hand_is_refused(text, edit, reason):
    with pytest.raises(IllegalHand, match=reason):
        replayed(text, edit)


@pytest.mark.parametrize("name", ["Hero folds", "a: b", "x [Ah]", "X", "Игрок (1)"])
def test_any_screen_name(name):
    assert replayed(changed(BADEUCEY, ("Rival", name))).net[name] == 2250


@pytest.mark.parametrize(
    ("game", "reason"), [("Big O", "Omaha"), ("Captain", "Captain"), ("Sviten", "Sviten")]
)
def test_any_other_game_is_skipped(game, reason):
    assert replayed(BADEUCEY, ("Badeucey", game)).reason == reason


@pytest.mark.parametrize("verb", [": posts straddle", ": straddles", " straddles", ": posts blind"])
def test_a_straddler_acts_last(verb):
    replay = replayed(
        BADEUCEY,
        ("Late: posts blind 20", f"Late{verb} 40"),
        ("Late checks\nHero raises to 40", "Hero calls 40"),
        ("(570) -30", "(560) -40"),
        ("Rake 5", "Rake 15"),
    )
    assert replay.hand.actions[2][:4] == ("straddle", "Late", 0, 40_00)
    assert (replay.net["Late"], replay.hand.pot) == (-40_00, 300_00)


def test_games_without_a_baseline_are_stored_and_left_unjudged(database):
    import_paths(database, [ROOMS / "kingsclub.txt"])
    review_due(database)
    judged = "SELECT DISTINCT game, verdict <> 'unjudged' FROM decisions JOIN hands USING (hand_no)"
    assert {game for game, priced in rows(database, judged) if priced} == {
        "badeucey",
        "27sd",
        "drawmaha-27",
    }
    assert rows(database, "SELECT DISTINCT draw FROM draws WHERE hand_no = '90000703'") == [(1,)]
    last = "SELECT game, max(round) FROM decisions JOIN hands USING (room, hand_no) GROUP BY ALL"
    assert {moment(game, street, "bet") for game, street in rows(database, last)} == {
        *("after the third draw", "before the draw", "on the river", "on seventh street")
    }

"""What the odds lab takes over from a replayed spot, and from a click on its deck."""

from dataclasses import replace

import pytest

from analysis.poker.games import GAMES
from analysis.report.calculations import hand_equity
from analysis.report.frames import frames_of
from analysis.report.lab import clicked, spot_of, stock_range
from tests.samples import SHOWDOWN, replayed


@pytest.mark.parametrize(
    ("game", "cards", "draws", "new", "action", "keep", "aim"),
    [
        ("badugi", "As 2h 5d Jc", (), "", "raise", "As 2h 5d Jc", None),
        ("badugi", "As 2h 5d Jc", (1,), "Jc", "call", "As 2h 5d Jc", None),
        ("27td", "9s 7h 5d 3c 2c", (1,), "9s", "bet", "9s 7h 5d 3c 2c", None),
        # A hand that was stood pat on is held, even as a snow.
        ("27td", "Js 7h 5d 3c 2c", (1, 0), "", "bet", "Js 7h 5d 3c 2c", None),
        ("badugi", "As 2s 5d 5c", (0,), "", "bet", "As 2s 5d 5c", None),
        ("27td", "Qs 7h 5d 3c 2c", (1,), "Qs", "check", None, None),
        ("27td", "Ks 9h 5d 3c 2c", (1,), "Ks", "check", None, "9 or better"),
        ("badugi", "As 2h 5d Jc", (), "", "draw 1, keep As 2h 5d", "As 2h 5d", None),
        ("badugi", "As 2h Td Kd", (), "", "draw 1, keep As 2h Td", "As 2h Td", "T or better"),
        ("badugi", "Ks Kh Qd Qs", (), "", "draw 4", "nothing", None),
    ],
)
def test_a_spot_holds_on_to_what_the_player_does(game, cards, draws, new, action, keep, aim):
    frame = frames_of(replayed(SHOWDOWN), "Hero")[0]
    hero = replace(frame.seats[0], cards=cards, draws=draws, new_cards=new)
    spot = spot_of(GAMES[game], replace(frame, seats=(hero, *frame.seats[1:])), action)
    assert (spot.get("keep"), spot.get("aim")) == (keep, aim)


@pytest.mark.parametrize("card", ["Ac", "As", "2d", "2c", "Kc", "Kd", "9h"])
def test_a_click_never_doubles_a_bare_rank_or_leaves_a_card_in_both_places(card):
    held, dead = clicked(card, "A23", "K")
    ranks = [name[0] for name in held.split()]
    assert len(ranks) == len(set(ranks))
    assert not set(held.split()) & set(dead.split())
    assert (card in held) == (card not in ("Ac", "2d"))


@pytest.mark.parametrize("game", ["badugi", "badeucey", "archie", "duck-flush", "a5sd"])
def test_the_labs_stock_ranges_are_ranges_of_their_game(game):
    ranges = [stock_range(GAMES[game], drawn) for drawn in (0, 1)]
    assert hand_equity(GAMES[game], ranges, 1, "", 0).cards_drawn == [0, 1]

"""After a reshuffle, whether the hero's own discards can come back depends on the room."""

import pytest

from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import Betting
from analysis.poker.rake import Rake
from analysis.poker.replay import replay
from analysis.results.hand_review import HeroHand, review_hands
from analysis.review.hero_turns import hero_turns
from analysis.review.insight import insights
from tests.analysis.reviews import strategy_of
from tests.samples import CHASE, replayed

# The hero throws the 4h and 5h, draws to 3c 8d Ks, and at the last draw needs a heart.
HEARTS_THROWN = (
    ("Qd Qc", "4h 5h"),
    ("[Kc Kd]\nriver", "[Ks Kd]\nriver"),
    ("discards 2 cards [Kc Kd]", "discards 1 card [Kd]"),
    ("[3c 8d] [Jc Jd]", "[3c 8d Ks] [Jc]"),
    ("discards 2 cards [Jc Jd]", "discards 1 card [Jc]"),
    ("[3c 8d] [Tc 9d]", "[3c 8d Ks] [Tc]"),
    ("[3c 8d Ks] [Jc]\n", "[3c 8d Ks] [Jc]\nThe deck is reshuffled\n"),
)
# The Kd was thrown in the draw of the reshuffle, and stays out in every room.
ROOMS = [("PokerStars", 8, 45), ("Full Tilt", 10, 47), ("Another room", 10, 47)]


def played_on(room, **changes):
    return replay(replayed(CHASE, *HEARTS_THROWN).hand._replace(room=room, **changes))


@pytest.mark.parametrize(("room", "outs", "unseen"), ROOMS)
@pytest.mark.parametrize("betting", [Betting.LIMIT, Betting.POT_LIMIT])
def test_the_outs_follow_the_rooms_rule(room, outs, unseen, betting):
    hand = played_on(room, betting=betting)
    last_draw = max(at for at, action in enumerate(hand.hand.actions) if action.thrown)
    prospect = insights(hand, "Hero", strategy_of(hand), {})[last_draw].prospects[0]
    assert (len(prospect.outs.split()), prospect.chance) == (outs, outs / unseen)


@pytest.mark.parametrize(("room", "outs", "unseen"), ROOMS)
def test_the_odds_of_an_unpriced_hand_follow_the_rooms_rule(room, outs, unseen):
    decisions = review_hands(None, [HeroHand(played_on(room), "Hero")])[0].decisions
    last_draw = [decision for decision in decisions if decision.kind == "draw"][-1]
    assert f"{outs / unseen:.1%} of the time" in last_draw.explanation


@pytest.mark.parametrize(("room", "come_back"), [("PokerStars", False), ("Full Tilt", True)])
def test_the_networks_count_the_heros_discards_as_outs_only_where_the_room_deals_them_back(
    room, come_back
):
    turn = [turn for turn in hero_turns(played_on(room), "Hero", Rake()) if turn.action.thrown][-1]
    assert bool(turn.seen & to_mask(parse_cards("4h5h"))) != come_back
    assert (turn.table.reshuffles, turn.table.discards_return) == (1, come_back)

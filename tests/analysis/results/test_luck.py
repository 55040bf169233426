from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.poker.replay import replay
from analysis.strategy.planted_habits import SOUND
from tests.analysis.reviews import review, review_of
from tests.samples import SHOWDOWN, SIDE_POTS, WALK


def test_a_premium_is_a_lucky_deal_and_junk_an_unlucky_one_however_they_are_played():
    assert review(WALK, ("Ks Qs Js 9h", "As 2h 3d 5c")).luck.deal > 1
    assert review(WALK).luck.deal < 0
    assert review(WALK).luck[1:] == (0, 0)


def test_hitting_a_draw_is_luckier_than_making_a_king():
    king = [("[7c]", "[Kc]"), ("5d 7c", "5d Kc"), ("7c As", "Kc As")]
    seven, rough = review(SHOWDOWN).luck, review(SHOWDOWN, *king).luck
    # Each comes after a miss at the first draw.
    assert seven.draws > 0 > rough.draws
    assert (seven.deal, seven.all_in) == (rough.deal, 0)


def test_a_draw_with_no_betting_left_is_all_in_luck():
    assert review(SIDE_POTS).luck.all_in == 0
    table = SimulatedTable(
        game=GAMES["badugi"], habits={"Hero": SOUND, "A": SOUND}, stacks={"Hero": 100}
    )
    # The first call puts the hero all-in.
    lucks = [review_of(replay(hand)).luck for hand in table.deal(40)]
    assert {luck.draws for luck in lucks} == {0}
    assert min(luck.all_in for luck in lucks) < 0 < max(luck.all_in for luck in lucks)

import re

from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.poker.replay import replay
from analysis.strategy.planted_habits import CHASER
from tests.analysis.reviews import find, review, review_of
from tests.samples import PAT_ALL_THE_WAY, SHOWDOWN, WALK


def test_a_chase_is_told_its_price_its_equity_and_the_better_play():
    call = find(review(PAT_ALL_THE_WAY), 2, "bet")
    text = re.fullmatch(
        r"The price is too high: calling 1 big bet to win 4\.25 needs 19%, and drawing two against "
        r"a hand pat from the deal \(mostly \w+ to \w+(?:, with about \d+% snows)?\), you had "
        r"(\d+)%\. Folding saves (\S+) ± (\S+) big bets(?: against .*)?\.",
        call.explanation,
    )
    # 12% of draws make a badugi, and half of those win. Most of the rest beat a snow.
    assert 5 < int(text[1]) < 19
    assert text.groups()[1:] == (f"{call.loss:.2f}", f"{call.error:.2f}")


def test_outs_leave_out_the_cards_already_seen():
    assert "10 outs to a badugi" in find(review(SHOWDOWN), 1, "draw").explanation
    threw_a_club = review(SHOWDOWN, ("5d Kd]", "5d 2c]"), ("[Kd]", "[2c]"))
    assert "10 outs" in find(threw_a_club, 1, "draw").explanation
    threw_an_out = review(SHOWDOWN, ("5d Kd]", "5d Kc]"), ("[Kd]", "[Kc]"))
    assert "9 outs" in find(threw_an_out, 1, "draw").explanation


def test_a_broken_hand_is_compared_with_standing_pat():
    broke = ("stands pat on [As 2h 5d 7c]", "discards 1 card [7c]\nDealt to Hero [As 2h 5d] [6c]")
    draw = find(review(SHOWDOWN, broke, ("[7c As 2h 5d]", "[6c As 2h 5d]")), 2, "draw")
    found = re.search(
        r"standing pat wins (\d+)%, and drawing one .*? wins (\d+)%", draw.explanation
    )
    pat, drawing = map(int, found.groups())
    # Drawing loses at least when it misses and the opponent hits: four in five of one in five.
    assert drawing <= 100 - 16
    assert pat > 90
    assert "Standing pat gains" in draw.explanation


def test_a_fold_before_the_draw_is_set_beside_the_baselines_range():
    [fold] = review(WALK).decisions
    assert re.search(r"the baseline plays \d\d% of hands, and folds this one\.", fold.explanation)


def test_outs_against_a_pat_hand_are_the_cards_that_beat_it():
    one_card = ("[Jc Jd]", "[7h Jd]"), ("discards 2 cards [7h Jd]", "discards 1 card [Jd]")
    text = find(
        review(PAT_ALL_THE_WAY, *one_card, ("[3c 8d] [Tc 9d]", "[3c 8d 7h] [Tc]")), 2, "bet"
    ).explanation
    # Ten spades make a badugi of 8-7-3, but a king or a queen is behind most pat hands.
    outs = int(re.search(r"\((\d+) outs to beat a typical \S+ badugi\)", text)[1])
    assert 4 <= outs <= 8


def test_a_split_game_is_priced_and_explained_by_both_halves():
    table = SimulatedTable(game=GAMES["badeucey"], habits=dict.fromkeys("ABC", CHASER))
    reviews = [review_of(replay(hand), "A") for hand in table.deal(60)]
    text = " ".join(d.explanation for review in reviews for d in review.decisions)
    assert re.search(r"holding \S+ low and (\S+ badugi|\d-card \S+)", text, re.IGNORECASE)
    assert re.search(r"outs? to a nine or better, \d+ outs? to a badugi", text)
    assert re.search(r"you had \d+% of the pot", text)

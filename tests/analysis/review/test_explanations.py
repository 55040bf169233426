import re

from tests.analysis.review.test_reviewer import find, review
from tests.samples import CHASE, SHOWDOWN, WALK


def test_a_chase_is_told_its_price_its_equity_and_the_better_play():
    call = find(review(CHASE), 2, "bet")
    told = re.fullmatch(
        r"Calling 1 big bet to win 4\.25 needs 19%\. Drawing two against a pat hand "
        r"\(mostly \w+ to \w+\), you had (\d+)%, with bets still to come\. "
        r"Folding saves (\S+) ± (\S+) big bets\.",
        call.explanation,
    )
    assert 0 < int(told[1]) < 12
    assert told.groups()[1:] == (f"{call.loss:.2f}", f"{call.error:.2f}")


def test_outs_leave_out_the_cards_already_seen():
    assert "10 outs to a badugi" in find(review(SHOWDOWN), 1, "bet").explanation
    threw_a_club = review(SHOWDOWN, ("5d Kd]", "5d 2c]"), ("[Kd]", "[2c]"))
    assert "10 outs" in find(threw_a_club, 1, "bet").explanation
    threw_an_out = review(SHOWDOWN, ("5d Kd]", "5d Kc]"), ("[Kd]", "[Kc]"))
    assert "9 outs" in find(threw_an_out, 1, "bet").explanation


def test_a_broken_hand_is_compared_with_standing_pat():
    broke = ("stands pat on [As 2h 5d 7c]", "discards 1 card [7c]\nDealt to Hero [As 2h 5d] [6c]")
    draw = find(review(SHOWDOWN, broke, ("[7c As 2h 5d]", "[6c As 2h 5d]")), 2, "draw")
    drawing, pat = map(int, re.findall(r"(\d+)%", draw.explanation))
    # Drawing loses at least when it misses and the opponent hits: four in five of one in five.
    assert drawing <= 100 - 16
    assert pat > 90
    assert "Standing pat gains" in draw.explanation


def test_a_fold_before_the_draw_is_set_beside_the_baselines_range():
    [fold] = review(WALK).decisions
    assert re.match(
        r"Here the baseline plays \d\d% of hands, and folds this one\.", fold.explanation
    )

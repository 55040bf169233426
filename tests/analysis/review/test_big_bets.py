"""Hands of single draw, and hands without a limit. Those of a line are entered from memory."""

from datetime import UTC, datetime

import numpy as np
import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.opponents.read import Read
from analysis.poker.entry import Entry, entered_hand
from analysis.poker.games import GAMES, Betting
from analysis.poker.replay import replay
from analysis.review.decision import FAULTS, Verdict
from analysis.review.insight import insights
from analysis.strategy.planted_habits import SOUND
from tests.analysis.reviews import review, review_of, reviews_of, strategy_of
from tests.ingest.rooms.test_caps import STARS_CAP
from tests.ingest.test_verdicts_agree import SPOTS
from tests.samples import DRAWN_TWICE, SINGLE_DRAW, replayed

SERIOUS = Verdict.MISTAKE, Verdict.BLUNDER
TWO_BAD_CALLS = "r3 f f r10 f c f / 2 0 / x b23 c", "big blind", "Kc Qd 9h 8s 7d", "9h 8s 7d 3c 3d"


def entered(line, seat, *cards, game="27sd", players=6, **more):
    entry = Entry(game, line, players, seat, cards, **more)
    return replay(entered_hand(entry, "1", datetime.now(UTC)))


def decisions(*hand, **more):
    return review_of(entered(*hand, **more)).decisions


def test_calling_a_re_raise_with_a_rough_draw_and_paying_it_off_are_both_mistakes():
    entry, draw, check, last = decisions(*TWO_BAD_CALLS)
    assert (entry.leak, last.leak) == ("loose-entry", "paying-off")
    assert {entry.verdict, last.verdict} <= {*SERIOUS}
    assert draw.verdict not in FAULTS
    assert check.verdict not in FAULTS
    assert (last.pot, last.to_call) == (46.5, 23)
    assert "calling 23 big blinds to win 46.5 needs 33%" in last.explanation


@pytest.mark.skipif(not SPOTS.is_dir(), reason="../shared/cases is absent")
def test_the_same_hand_from_a_room_has_the_same_verdicts():
    from_a_room = review((SPOTS / "nl-single-draw.txt").read_text("utf-8")).decisions
    assert [d.verdict for d in from_a_room] == [d.verdict for d in decisions(*TWO_BAD_CALLS)]


def test_a_verdict_knows_nothing_of_what_came_later():
    line, *rest = TWO_BAD_CALLS
    other = decisions(line.replace("0 / x b23 c", "1 / b4.7 f"), *rest[:2], "9h 8s 7d 2c 4d")
    assert other[:2] == decisions(*TWO_BAD_CALLS)[:2]


def test_a_deep_all_in_for_the_blinds_is_off_the_chart_and_a_short_one_is_not():
    hand = "2c 3d 4h 7s Kd"
    [deep] = decisions("a f f f f f", "early", hand)
    assert (deep.action, deep.best_action) == ("raise to 100 all-in", "raise to 3")
    assert deep.off_chart
    assert next(each.cost for each in deep.charges if each.leak == "bet-sizing") > 1
    assert "risks more than it needs to" in deep.explanation
    [short] = decisions("a f f f f f", "early", hand, stacks="7")
    assert short.verdict not in FAULTS
    assert not short.off_chart


@pytest.mark.parametrize("size", [2, 2.2, 2.5, 3.5])
def test_no_ordinary_open_of_a_good_hand_is_a_fault(size):
    [opened] = decisions(f"f f r{size} f f f", "cutoff", "2c 3d 4h 7s Kd")
    assert opened.action == f"raise to {size}"
    assert opened.verdict not in FAULTS
    assert not opened.off_chart


def test_the_price_of_a_call_follows_the_very_size():
    def folding_gains(size):
        cards = "2c 3d 4h 7s Kd", "2c 3d 4h 7s 7d"
        call = decisions(f"f f f r3 f c / 1 0 / x b{size} c", "big blind", *cards)[-1]
        return next(option.sound_gain for option in call.options if option.action == "fold")

    assert np.all(np.diff([folding_gains(size) for size in (5.9, 6.4, 7.1)]) > 0)


def test_a_loss_is_graded_against_the_pot():
    small = decisions("f f f r3 f f", "big blind", "2c 3d 4h 8s Kd")[0]
    cards = "2c 3d 4h 7s Kd", "2c 3d 4h 7s Td"
    large = decisions("f f f r3 f r10 r25 c / 1 1 / x b25 f", "big blind", *cards, stacks="200")[-1]
    assert small.verdict in SERIOUS
    assert large.loss > small.loss
    assert large.verdict != Verdict.BLUNDER or large.loss > 0.2 * (large.pot + large.to_call)


def test_the_deuces_seen_make_a_raise_worth_more():
    def raising_gains(cards):
        [fold] = decisions("f f r3 f", "button", cards)
        return next(o.sound_gain for o in fold.options if o.action.startswith("raise"))

    assert raising_gains("2c 2d 2h 2s Kd") > raising_gains("Qc Qd Qh Qs Kd") + 0.1


def test_an_ante_makes_an_open_worth_more():
    def opening_gains(ante):
        [fold] = decisions("f f f", "cutoff", "2c 3d 4h 8s Kd", ante=ante, betting="no-limit")
        return fold.options[1].sound_gain

    assert opening_gains("0.4") > opening_gains("0") + 1


def test_after_a_straddle_the_next_seat_is_first_and_pays_the_straddle():
    [folded] = decisions("f", "hijack", "2c 3d 4h 5s 7d", betting="no-limit", straddle="2")
    usual = max(folded.options, key=lambda option: option.baseline_share)
    assert (folded.pot, folded.to_call, usual.action) == (3.5, 2, "raise to 6")


@pytest.mark.parametrize(
    ("straddle", "line", "seat", "pot", "to_call"),
    [("button 2", "f", "small blind", 3.5, 1.5), ("2, 4", "f f", "button", 7.5, 4)],
)
def test_the_seat_after_the_last_straddle_is_first(straddle, line, seat, pot, to_call):
    [fold] = decisions(line, seat, "2c 3d 4h 5s 7d", betting="no-limit", straddle=straddle)
    assert (fold.pot, fold.to_call, fold.leak) == (pot, to_call, "tight-entry")


def test_a_cap_is_the_stack():
    last_bet = [d for d in review(STARS_CAP).decisions if d.kind == "bet"][-1]
    assert (last_bet.action, last_bet.to_call) == ("call", 6.5)
    assert [option.action for option in last_bet.options] == ["call", "fold"]


def test_limit_single_draw_is_in_big_bets():
    [fold] = decisions("f r f", "cutoff", "Ac Ad Ah 5s 7d", game="5cd", betting="limit")
    assert (fold.pot, fold.to_call, fold.leak) == (1.75, 1, "tight-entry")
    assert "big bets" in fold.explanation


def test_a_limper_has_more_weak_hands_than_a_raiser_and_may_be_raised():
    def weak_share(first):
        hand = entered(f"{first} f f f", "button", "Ac Ad 9h 5s 7d", game="5cd", betting="pl")
        [insight] = insights(hand, "Hero", strategy_of(hand), {}).values()
        return dict(insight.ranges[0].shares).get("Weak hands", 0)

    assert weak_share("c") > weak_share("r3") + 0.1
    [raised] = decisions("c f f r4 f f f", "button", "Ac Ad 9h 5s 7d", game="5cd", betting="pl")
    assert raised.verdict not in FAULTS


def test_a_limped_pot_of_seven_is_judged_to_the_end():
    line = "c c c c c c x / 1 1 1 1 1 1 1 / b5 c f f f f f"
    cards = "2c 3d 4h 7s Kd", "2c 3d 4h 7s 5d"
    limp, draw, fold = decisions(line, "early 1", *cards, players=7, betting="no-limit")
    assert (limp.off_chart, draw.verdict, fold.verdict) == (True, "good", "blunder")


def test_a_game_never_borrows_another_bettings_strategy():
    found = review_of(entered("r3 f", "button", "2c 3d 4h 7s Kd", game="a5td", players=2))
    assert found.reason == "there is no baseline for no limit A-5 triple draw"


def test_the_all_in_before_a_hidden_draw_is_priced():
    verdicts = [d.verdict for d in review(DRAWN_TWICE).decisions if d.kind == "bet"]
    assert verdicts
    assert Verdict.UNJUDGED not in verdicts


def test_a_read_that_was_set_changes_what_a_call_is_worth_against_that_player():
    cards = "2c 3d 4h 7s Kd", "2c 3d 4h 7s Jd"
    hand = entered("f f f r3 f c / 1 1 / x b6.5 c", "big blind", *cards)

    def folding(read):
        reads = {"Button": Read(set_reads=(read,))}
        return review_of(hand, reads=reads).decisions[-1].options[1]

    never, often = folding("never-bluffs"), folding("bluffs-often")
    assert never.sound_gain == often.sound_gain
    assert never.read_gain > often.read_gain + 1


def test_the_replayer_has_outs_and_the_opponents_range():
    hand = replayed(SINGLE_DRAW)
    *_, at_the_draw, last = insights(hand, "Hero", strategy_of(hand), {}).values()
    assert at_the_draw.prospects[0].chance == pytest.approx(16 / 47)
    assert sum(share for _, share in last.ranges[0].shares) == pytest.approx(1)


def test_a_sound_player_is_seldom_faulted_and_luck_explains_some_of_the_result():
    habits, stacks = dict.fromkeys(["Hero", "A"], SOUND), {"Hero": 1_500}
    table = SimulatedTable(
        game=GAMES["27sd"], betting=Betting.NO_LIMIT, habits=habits, stacks=stacks
    )
    hands = [*map(replay, table.deal(300))]
    reviews = reviews_of(hands)
    assert sum(d.verdict in SERIOUS for each in reviews for d in each.decisions) <= 3
    won, luck = np.array(
        [(h.net["Hero"] / 100, sum(r.luck)) for h, r in zip(hands, reviews, strict=True)]
    ).T
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5
    assert (won - luck).var() < 0.85 * won.var()

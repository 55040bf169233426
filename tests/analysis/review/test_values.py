"""A review by another valuer than play-outs: one whose values are exact, with no samples."""

import numpy as np
import pytest

from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.hand import Move
from analysis.poker.rake import Rake
from analysis.results.hand_review import review_hand
from analysis.review.values import Comparison, DrawResult, Gain, Matchup
from analysis.strategy.shipped import shipped_for
from tests.analysis.reviews import find
from tests.samples import PAT_ALL_THE_WAY, replayed


class FoldingGains:
    """A fold is worth half a big bet more than any other play, and each card drawn is lucky."""

    def __init__(self, view):
        self.view = view

    def compare(self, step, options):
        values = [0.5 if option.play.move is Move.FOLD else 0.0 for option in options]
        gains = {at: value - values[0] for at, value in enumerate(values)}
        exact = {at: Gain(gain, 0.0) for at, gain in gains.items()}
        worse = [at for at, gain in gains.items() if gain < 0]
        return Comparison(exact, exact, gains, gains, worse)

    def matchup(self, step, codes, seat, *, as_read):
        return Matchup([0.07] * len(codes), np.array([to_mask(parse_cards("9s 5h 3d 2c"))]))

    def draw_result(self, step, before, hold):
        thrown = int(before.table.cards[before.seat]) & ~hold
        assert not self.view.table.cards[self.view.seat] & thrown
        return DrawResult(Gain(0.25 * thrown.bit_count(), 0.0), 0.4, 0.1)


class Baffled(FoldingGains):
    def compare(self, step, options):
        return None

    def draw_result(self, step, before, hold):
        return None


def chase_by(valuer):
    replay = replayed(PAT_ALL_THE_WAY)
    return review_hand(replay, "Hero", Rake(), shipped_for(replay.hand), new_valuer=valuer)


def test_the_verdict_the_charge_and_the_explanation_come_from_the_valuer():
    call = find(chase_by(FoldingGains), 2, "bet")
    assert (call.verdict, call.leak, call.loss, call.error) == ("mistake", "chasing", 0.5, 0)
    [folds] = [option.baseline_share for option in call.options if option.action == "fold"]
    assert [(c.leak, c.cost) for c in call.charges if c.cost] == [("chasing", 0.5 * folds)]
    assert call.explanation.endswith(
        "(mostly nines), you had 7%. Folding saves about 0.50 big bets."
    )


def test_the_luck_and_the_chance_of_a_showdown_come_from_the_valuer():
    review = chase_by(FoldingGains)
    drawn = sum(decision.cards_drawn or 0 for decision in review.decisions)
    assert (review.luck.draws, review.luck_error) == (pytest.approx(0.25 * drawn), 0)
    expected = {count.statistic: count.baseline_did for count in review.counts}
    assert (expected["went-to-showdown"], expected["won-at-showdown"]) == (0.4, 0.1)


def test_what_the_valuer_cannot_explain_is_unjudged():
    review = chase_by(Baffled)
    assert {decision.verdict for decision in review.decisions} == {"unjudged"}
    assert review.luck.draws == 0

"""The arithmetic of a verdict, on results whose true values are known."""

import numpy as np
import pytest

from analysis.poker.hand import Move
from analysis.review.decision import Decision, Play
from analysis.review.options import Option
from analysis.review.playouts import compare_by_sampling
from analysis.review.verdicts import price

CALLED = Decision(step=0, street=2, kind="bet", action="call")


def sampled(options, sample):
    return price(CALLED, options, True, compare_by_sampling(CALLED.street, options, sample))


def priced(values, shares, noise, seed=0):
    rng = np.random.default_rng(seed)
    moves = (Move.CALL, Move.FOLD, Move.RAISE)
    options = [
        Option(0, Play(m), str(m), s, regret=0 if s else 0.2)
        for m, s in zip(moves, shares, strict=True)
    ]
    return sampled(options, lambda at, n: rng.normal(values, noise, (n, 3)).T[at])


def test_charges_are_signed_and_weighted_by_the_baselines_shares():
    decision = priced([-0.5, 0, -0.9], [0, 0.5, 0.5], noise=0)
    assert (decision.best_action, decision.verdict, decision.leak) == ("fold", "mistake", "chasing")
    assert decision.loss == pytest.approx(0.5)
    taken = {charge.leak: charge.cost for charge in decision.charges if charge.took}
    assert taken == pytest.approx({"chasing": 0.25, "missed-value": -0.2})


def test_mixing_as_the_baseline_does_comes_to_zero_in_each_leak():
    call, fold = Option(0, Play(Move.CALL), "call", 0.3), Option(0, Play(Move.FOLD), "fold", 0.7)

    def costs(options, values):
        decision = sampled(options, lambda at, n: np.outer(values, np.ones(n))[at])
        return {charge.leak: charge.cost for charge in decision.charges}

    # Weighted by the shares 0.3 and 0.7, these cancel.
    assert costs([call, fold], [-1, 0]) == pytest.approx({"chasing": 0.7, "over-folding": 0})
    assert costs([fold, call], [0, -1]) == pytest.approx({"chasing": -0.3, "over-folding": 0})


def test_a_play_that_the_baseline_always_makes_is_charged_nothing():
    decision = priced([0.5, 0, 0.2], [1, 0, 0], noise=1)
    assert not any(charge.took or charge.cost for charge in decision.charges)
    assert {charge.leak for charge in decision.charges} == {"over-folding", "over-betting"}

"""The arithmetic of a verdict, on results whose true values are known."""

import numpy as np
import pytest

from analysis.poker.hand import Move
from analysis.review.decision import Decision, Play
from analysis.review.options import Option
from analysis.review.playouts import compare_by_sampling
from analysis.review.values import Comparison, Gain
from analysis.review.verdicts import price

CALLED = Decision(step=0, street=2, kind="bet", action="call")


def sampled(options, sample, sound=None):
    return price(
        CALLED, options, True, compare_by_sampling(CALLED.street, options, sample, sound or sample)
    )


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


def exactly(*values):
    return lambda at, n: np.outer(values, np.ones(n))[at]


def called(sound, read, share=0.0, error=0.05):
    """A call, given what folding gains against each opponent in a solved pot."""
    options = [
        Option(0, Play(Move.CALL), "call", share),
        Option(0, Play(Move.FOLD), "fold", 1 - share),
    ]
    both = ({0: Gain(0, 0), 1: Gain(gain, error)} for gain in (sound, read))
    return price(CALLED, options, True, Comparison(*both, [0, 1], {1: read}, []), may_tip=True)


@pytest.mark.parametrize(
    ("sound", "read", "verdict", "loss", "tip"),
    [
        (1.2, 0.4, "mistake", 0.4, None),
        (0.4, 1.2, "mistake", 0.4, None),
        (1.2, -0.1, "close", 0, None),
        (-0.1, 1.2, "close", 0, "fold"),
        (0.09, 0.09, "close", 0.09, None),
    ],
)
def test_a_fault_loses_against_both_opponents_and_a_habit_is_charged_as_read(
    sound, read, verdict, loss, tip
):
    decision = called(sound, read)
    assert (decision.verdict, decision.loss, decision.tip) == (verdict, loss, tip)
    assert sum(charge.cost for charge in decision.charges) == read


def test_a_play_that_the_baseline_never_makes_is_off_the_chart_however_cheap():
    never, seldom = called(-0.2, -0.2), called(-0.2, -0.2, share=0.02)
    assert (never.verdict, never.off_chart) == ("close", True)
    assert (seldom.verdict, seldom.off_chart) == ("good", False)


def test_a_fault_is_sure_if_it_is_twice_its_error_and_the_baseline_hardly_makes_it():
    cases = called(0.4, 0.4), called(0.4, 0.4, error=0.25), called(0.4, 0.4, share=0.1)
    assert [(d.verdict, d.sure) for d in cases] == [
        ("mistake", sure) for sure in (True, False, False)
    ]

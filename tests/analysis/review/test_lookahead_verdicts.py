"""The arithmetic of a verdict, on results whose true values are known."""

import pytest

from analysis.poker.hand import Move
from analysis.review.decision import Decision, Method, Play
from analysis.review.lookahead_verdicts import price
from analysis.review.options import Option
from analysis.review.values import Comparison, Gain

CALLED = Decision(step=0, street=2, kind="bet", action="call")


def exactly(options, values):
    gains = {at: value - values[0] for at, value in enumerate(values)}
    exact, worse = (
        {at: Gain(g, 0) for at, g in gains.items()},
        [at for at in gains if gains[at] < 0],
    )
    return price(
        CALLED, options, True, Comparison(exact, exact, gains, gains, worse, Method.SOLVED)
    )


def priced(values, shares):
    moves = (Move.CALL, Move.FOLD, Move.RAISE)
    return exactly(
        [Option(0, Play(m), str(m), s) for m, s in zip(moves, shares, strict=True)], values
    )


def test_a_play_that_the_baseline_always_makes_is_charged_nothing():
    decision = priced([0.5, 0, 0.2], [1, 0, 0])
    assert not any(charge.took or charge.cost for charge in decision.charges)
    assert {charge.leak for charge in decision.charges} == {"over-folding", "over-betting"}


def test_a_trick_is_valued_but_never_recommended():
    options = [
        Option(0, Play(Move.CALL), "call", 1),
        Option(0, Play(Move.RAISE), "raise", 0, is_trick=True),
    ]
    decision = exactly(options, [0, 2])
    assert (decision.verdict, decision.best_action) == ("good", "call")
    trick = decision.options[1]
    assert (trick.read_gain, trick.sound_gain, trick.sound_error, trick.gain) == (2, 0, 2, 0)


def test_charges_are_signed_and_weighted_by_the_baselines_shares():
    decision = priced([-0.5, 0, -0.9], [0, 0.5, 0.5])
    assert (decision.best_action, decision.verdict, decision.leak) == ("fold", "mistake", "chasing")
    assert decision.loss == pytest.approx(0.5)
    taken = {charge.leak: charge.cost for charge in decision.charges if charge.took}
    assert taken == pytest.approx({"chasing": 0.25, "missed-value": -0.2})


def test_mixing_as_the_baseline_does_comes_to_zero_in_each_leak():
    call, fold = Option(0, Play(Move.CALL), "call", 0.3), Option(0, Play(Move.FOLD), "fold", 0.7)

    def costs(options, values):
        decision = exactly(options, values)
        return {charge.leak: charge.cost for charge in decision.charges}

    # Weighted by the shares 0.3 and 0.7, these cancel.
    assert costs([call, fold], [-1, 0]) == pytest.approx({"chasing": 0.7, "over-folding": 0})
    assert costs([fold, call], [0, -1]) == pytest.approx({"chasing": -0.3, "over-folding": 0})


def called(sound, read, share=0.0, error=0.05, **more):
    """A call, given what folding gains against each opponent in a solved pot."""
    options = [
        Option(0, Play(Move.CALL), "call", share),
        Option(0, Play(Move.FOLD), "fold", 1 - share),
    ]
    both = ({0: Gain(0, 0), 1: Gain(gain, error)} for gain in (sound, read))
    return price(
        CALLED,
        options,
        True,
        Comparison(*both, [0, 1], {1: read}, [], Method.SOLVED, **more),
        may_tip=True,
    )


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


def test_an_unsettled_loss_is_graded_by_the_least_that_its_error_allows():
    losses = (0.2, 0.25, 0.45, 0.55, 1.1, 1.3)
    grades = [called(loss, loss, error=0.2, is_unsettled=True).verdict for loss in losses]
    assert grades == ["close", "inaccuracy", "inaccuracy", "mistake", "mistake", "blunder"]

import pytest

from analysis.poker.hand import Move
from analysis.review.decision import Decision, Play
from analysis.review.options import Option
from analysis.review.values import Comparison, Gain
from analysis.review.verdicts import graded


def judged(share, sound, read=None, raising=(-2, 0.3), scale=1):
    """A call on the end, with the gains of a fold and of a raise."""
    moves, shares = (Move.CALL, Move.FOLD, Move.RAISE), (share, 1 - share - 0.001, 0.001)
    options = [Option(0, Play(m), str(m), s) for m, s in zip(moves, shares, strict=True)]
    sound, read = (
        {0: Gain(0, 0), 1: Gain(*fold), 2: Gain(*raising)} for fold in (sound, read or sound)
    )
    gains = {at: found.gain for at, found in read.items()}
    worse = [at for at, gain in gains.items() if gain < 0]
    values = Comparison(sound, read, range(3), gains, worse, scale)
    return graded(Decision(0, 3, "bet", "call"), options, False, values)


@pytest.mark.parametrize(
    ("share", "sound", "read", "verdict", "loss"),
    [
        (0.01, (0.6, 0.3), None, "mistake", 0.6),
        (0.01, (0.6, 0.3), (0.4, 0.3), "mistake", 0.4),
        (0.01, (0.2, 0.1), None, "inaccuracy", 0.2),
        (0.01, (1.0, 0.9), None, "blunder", 1.0),
        # Within its error, or too small to matter.
        (0.01, (0.6, 0.7), None, "close", 0.6),
        (0.01, (0.09, 0.02), None, "close", 0.09),
        # The baseline makes it.
        (0.12, (0.6, 0.3), None, "close", 0.6),
        (0.5, (0.2, 0.3), None, "good", 0),
        # The best play is good, however rare.
        (0.001, (-0.1, 0.3), None, "good", 0),
        # A read excuses, but only so much, and never accuses.
        (0.01, (0.6, 0.3), (-0.5, 0.3), "good", 0),
        (0.01, (0.9, 0.2), (-0.5, 0.3), "mistake", 0.9),
        (0.01, (-0.1, 0.3), (1.0, 0.3), "good", 0),
    ],
)
def test_verdicts(share, sound, read, verdict, loss):
    decision = judged(share, sound, read)
    assert (decision.verdict, decision.loss) == (verdict, loss)
    assert (decision.leak == "paying-off") == (verdict not in ("good", "close"))


def test_of_a_near_tie_the_usual_play_is_named_and_a_larger_one_is_shown_as_it_is():
    decision = judged(0.01, (0.6, 0.2), raising=(0.9, 0.8))
    assert decision.best_action == "fold"
    assert decision.options[2][2:] == (0.9, 0.8) * 3
    assert judged(0.01, (0.6, 0.2), raising=(1.5, 0.8)).best_action == "raise"


def test_a_play_that_the_baseline_all_but_never_makes_is_no_chance_of_a_leak():
    charges = {charge.leak: charge for charge in judged(0.005, (0.6, 0.3)).charges}
    assert {*charges} == {"paying-off", "over-betting"}
    assert charges["paying-off"].cost == pytest.approx(0.994 * 0.6)
    assert not charges["over-betting"].took


def test_without_a_limit_a_loss_is_graded_against_the_pot():
    grades = [judged(0.01, (3, 0.5), scale=scale).verdict for scale in (1.5, 5, 20, 40)]
    assert grades == ["blunder", "mistake", "inaccuracy", "close"]


def exactly(options, values):
    gains = {at: value - values[0] for at, value in enumerate(values)}
    exact = {at: Gain(gain, 0) for at, gain in gains.items()}
    worse = [at for at, gain in gains.items() if gain < 0]
    values = Comparison(exact, exact, gains, gains, worse)
    return graded(Decision(0, 2, "bet", options[0].name), options, True, values)


def costs(options, values):
    return {charge.leak: charge.cost for charge in exactly(options, values).charges}


def test_mixing_as_the_baseline_does_comes_to_zero_in_each_leak():
    call, fold = Option(0, Play(Move.CALL), "call", 0.3), Option(0, Play(Move.FOLD), "fold", 0.7)
    # Weighted by the shares 0.3 and 0.7, these cancel.
    assert costs([call, fold], [-1, 0]) == pytest.approx({"chasing": 0.7, "over-folding": 0})
    assert costs([fold, call], [0, -1]) == pytest.approx({"chasing": -0.3, "over-folding": 0})


def test_an_odd_size_of_a_usual_bet_is_good_until_it_clearly_loses():
    own, usual = (Option(0, Play(Move.BET), f"bet {n}", s, n) for n, s in ((9, 0), (3, 1)))
    near, far = exactly([own, usual], [0, 0.05]), exactly([own, usual], [0, 0.5])
    assert (near.verdict, near.off_chart) == ("good", False)
    assert (far.verdict, far.leak, far.best_action) == ("mistake", "bet-sizing", "bet 3")
    assert costs([usual], [0]) == {"bet-sizing": 0}

import numpy as np
import pytest

from analysis.poker.hand import Move
from analysis.review.decision import Play
from analysis.review.options import Option
from tests.analysis.review.test_verdicts import exactly, priced, sampled


def test_a_trick_is_valued_but_never_recommended():
    options = [
        Option(0, Play(Move.CALL), "call", 1),
        Option(0, Play(Move.RAISE), "raise", 0, is_trick=True),
    ]
    decision = sampled(options, lambda at, n: np.outer(at, np.full(n, 2.0)))
    assert (decision.verdict, decision.best_action) == ("good", "call")
    trick = decision.options[1]
    assert (trick.read_gain, trick.sound_gain, trick.sound_error, trick.gain) == (2, 0, 2, 0)


def test_noise_alone_rarely_faults_a_play_and_costs_nothing_on_average():
    decisions = [priced([0, 0, 0], [0, 0.5, 0.5], noise=2, seed=seed) for seed in range(400)]
    assert sum(d.verdict not in ("good", "close") for d in decisions) <= 0.04 * len(decisions)
    costs = [sum(charge.cost for charge in d.charges) for d in decisions]
    assert abs(np.mean(costs)) < 3 * np.std(costs) / len(costs) ** 0.5


def test_the_error_covers_the_true_loss_19_times_in_20():
    decisions = [priced([-0.6, 0, -2], [0, 1, 0], noise=2, seed=seed) for seed in range(400)]
    assert 0.92 <= np.mean([abs(d.loss - 0.6) <= d.error for d in decisions]) <= 0.98


def test_a_narrow_mistake_is_found_again_on_other_samples():
    decisions = [priced([-0.35, 0, -2], [0.1, 0.9, 0], noise=2, seed=seed) for seed in range(400)]
    assert np.mean([d.verdict in ("inaccuracy", "mistake") for d in decisions]) >= 0.95


@pytest.mark.parametrize(("regret", "fold"), [(1, -1), (0.1, -1), (1, 1)])
def test_a_play_that_the_baseline_always_makes_gets_a_glance_and_is_no_fault(regret, fold):
    options = [
        Option(0, Play(Move.CALL), "call", 1, regret=0),
        Option(0, Play(Move.FOLD), "fold", 0),
    ]
    options[1], sizes = options[1]._replace(regret=regret), []

    def sample(played, size):
        sizes.append(size)
        return np.outer([0, fold], np.ones(size))[played]

    decision = sampled(options, sample)
    assert (sizes, decision.verdict, decision.options[1].sound_gain) == ([24], "good", -regret)


def test_a_lucky_first_look_does_not_clear_a_play_that_the_baseline_never_makes():
    options = [Option(0, Play(Move.CALL), "call", 0), Option(0, Play(Move.FOLD), "fold", 1)]
    looks = iter([[0, -0.5], [0, 0.5], [0, 0.5]])
    decision = sampled(
        options, lambda at, n: np.outer(next(looks), np.ones(n))[at], exactly(0, 0.5)
    )
    assert (decision.verdict, decision.best_action) == ("mistake", "fold")

"""Price one decision: find its best option on one set of samples, and measure it on another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.review.decision import MISTAKE_BIG_BETS, Charge, Decision, OptionValue, Verdict, grade
from analysis.review.leaks import Fork, leak_of
from analysis.review.options import Option

Results: TypeAlias = NDArray[np.float64]
# Plays every option out that many times, on samples that no earlier call has used.
Sampler: TypeAlias = Callable[[int], Results]

_Z95 = 1.96
_SCOUTING = (96, 160, 256, 512)
# The smallest loss worth the samples to find, in big bets. A play that the baseline often makes
# itself is only searched for a real mistake.
_FINE, _COARSE = 0.1, MISTAKE_BIG_BETS
_USUAL_SHARE = 0.3
_FEWEST_MEASURED, _MOST_MEASURED = 128, 2048


def _gaps(results: Results, against: int) -> tuple[list[float], list[float]]:
    """Each option's mean gain over one of them, and the half-width of its 95% interval."""
    samples = results.shape[1]
    paired = results - results[against]
    means = paired.sum(axis=1) / samples
    variances = np.maximum(np.einsum("ij,ij->i", paired, paired) / samples - means * means, 0)
    return means.tolist(), (_Z95 * np.sqrt(variances / (samples - 1))).tolist()


def _scout(sample: Sampler, rivals: list[int], precision: float) -> tuple[int, Results]:
    """The leader among the rivals, and every option's results."""
    batches = []
    for size in _SCOUTING:
        batches.append(sample(size))
        results = np.concatenate(batches, axis=1)
        leader = max(rivals, key=results.sum(axis=1).__getitem__)
        gains, errors = _gaps(results, leader)
        if max(gains[at] + errors[at] for at in rivals) < precision:
            break
    return leader, results


def _samples_to_measure(error: float, scouted: int, wanted: float) -> int:
    """Enough to bring an error seen in `scouted` samples down to the one wanted."""
    return min(max(int(scouted * (error / wanted) ** 2), _FEWEST_MEASURED), _MOST_MEASURED)


def price(
    decision: Decision, options: Sequence[Option], needs_to_improve: bool, sample: Sampler
) -> Decision:
    """The decision with its verdict and its charges. `options[0]` is the one taken."""

    def leak_between(made: Option, instead: Option) -> str:
        return leak_of(Fork(decision.street, needs_to_improve, made.play, instead.play))

    taken = options[0]
    precision = _COARSE if taken.share >= _USUAL_SHARE else _FINE
    rivals = [at for at, option in enumerate(options) if at == 0 or not option.is_trick]
    best, results = _scout(sample, rivals, precision)
    gains, errors = _gaps(results, 0)
    # The scouting samples flatter their own leader, and decided when to stop. Fresh ones do not.
    if best or any(option.share for option in options[1:]):
        wanted = max(gains[best] / 2.5, precision)
        size = _samples_to_measure(errors[best], results.shape[1], wanted)
        gains, errors = _gaps(sample(size), 0)
    if gains[best] <= 0:
        best = 0
    verdict = grade(gains[best], errors[best])

    costs: dict[str, float] = {}
    for other, gain in zip(options[1:], gains[1:], strict=True):
        if other.share:
            leak = leak_between(taken, other)
            costs[leak] = costs.get(leak, 0.0) + other.share * gain
    # Any draw can be made with the wrong cards, so a draw is also paired with itself.
    open_to = {
        leak_between(made, instead)
        for made in options
        for instead in options
        if instead.share and (made is not instead or made.play.cards_drawn)
    }
    faulted = verdict not in (Verdict.GOOD, Verdict.CLOSE)
    return replace(
        decision,
        verdict=verdict,
        best_action=options[best].name,
        loss=gains[best],
        error=errors[best],
        leak=leak_between(taken, options[best]) if faulted else None,
        options=tuple(
            OptionValue(option.name, option.share, gain, error)
            for option, gain, error in zip(options, gains, errors, strict=True)
        ),
        charges=tuple(
            Charge(leak, leak in costs, costs.get(leak, 0.0)) for leak in sorted(open_to)
        ),
    )

"""Price one decision: find its best option on one set of samples, and measure it on another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.review.decision import MISTAKE_BIG_BETS, Charge, Decision, OptionValue, Verdict, grade
from analysis.review.leaks import Fork, leak_of
from analysis.review.options import Option

Results: TypeAlias = NDArray[np.float64]
# Plays the numbered options out that many times, on samples that no earlier call has used.
Sampler: TypeAlias = Callable[[list[int], int], Results]

_Z95 = 1.96
_FIRST_LOOK = 96
_MORE_SCOUTING = (160, 256, 512)
# The smallest loss worth the samples to find, in big bets. A play that the baseline often makes
# itself is only searched for a real mistake.
_FINE, _COARSE = 0.1, MISTAKE_BIG_BETS
_USUAL_SHARE = 0.3
_FEWEST_MEASURED, _MOST_MEASURED = 128, 2048


class _Gap(NamedTuple):
    """An option's mean gain over another, and the half-width of its 95% interval."""

    gain: float
    error: float


def _gaps(played: list[int], results: Results, against: int) -> dict[int, _Gap]:
    samples = results.shape[1]
    paired = results - results[played.index(against)]
    means = paired.sum(axis=1) / samples
    variances = np.maximum(np.einsum("ij,ij->i", paired, paired) / samples - means * means, 0)
    errors = _Z95 * np.sqrt(variances / (samples - 1))
    return dict(zip(played, map(_Gap, means.tolist(), errors.tolist()), strict=True))


def _scout(
    first: Results, sample: Sampler, options: Sequence[Option], precision: float
) -> tuple[int, dict[int, _Gap], int]:
    """The leading option, each option's gap over the one taken, and the samples spent.

    An option is dropped once it cannot beat the leader by `precision`.
    """
    played = list(range(len(options)))
    results = first
    gaps: dict[int, _Gap] = {}
    for size in (0, *_MORE_SCOUTING):
        if size:
            results = np.concatenate([results, sample(played, size)], axis=1)
        gaps |= _gaps(played, results, 0)
        rivals = [at for at in played if at == 0 or not options[at].is_trick]
        leader = max(rivals, key=lambda at: gaps[at].gain)
        behind = _gaps(played, results, leader)
        contenders = [at for at in rivals if sum(behind[at]) >= precision]
        if not contenders:
            break
        kept = sorted({0, leader, *contenders})
        played, results = kept, results[[played.index(at) for at in kept]]
    return leader, gaps, results.shape[1]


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
    first_look = sample(list(range(len(options))), _FIRST_LOOK)
    best, gaps, scouted = _scout(first_look, sample, options, precision)
    charged = [at for at, option in enumerate(options) if at and option.share]
    # The scouting samples flatter their own leader, and decided when to stop. Fresh ones do not.
    if best or charged:
        wanted = max(gaps[best].gain / 2.5, precision)
        size = _samples_to_measure(gaps[best].error, scouted, wanted)
        measured = sorted({0, best, *charged})
        gaps |= _gaps(measured, sample(measured, size), 0)
    if gaps[best].gain <= 0:
        best = 0
    verdict = grade(*gaps[best])

    costs: dict[str, float] = {}
    first_totals = first_look.sum(axis=1)
    for at in charged:
        # Where the baseline mixes two plays, the better one earns credit under the leak that the
        # worse one is charged to. Mixing as the baseline does then comes to zero in each leak,
        # and not only in their total. The first look decides: it does not depend on the choice.
        credit = taken.share and first_totals[0] > first_totals[at]
        leak = leak_between(options[at], taken) if credit else leak_between(taken, options[at])
        costs[leak] = costs.get(leak, 0.0) + options[at].share * gaps[at].gain
    # Any draw can be made with the wrong cards, so a draw is also paired with itself.
    open_to = {
        leak_between(made, instead)
        for made in options
        for instead in options
        if instead.share and (made is not instead or made.play.cards_drawn)
    }
    took = {leak_between(taken, options[at]) for at in charged}
    faulted = verdict not in (Verdict.GOOD, Verdict.CLOSE)
    return replace(
        decision,
        verdict=verdict,
        best_action=options[best].name,
        loss=gaps[best].gain,
        error=gaps[best].error,
        leak=leak_between(taken, options[best]) if faulted else None,
        options=tuple(
            OptionValue(option.name, option.share, *gaps[at]) for at, option in enumerate(options)
        ),
        charges=tuple(Charge(leak, leak in took, costs.get(leak, 0.0)) for leak in sorted(open_to)),
    )

"""Price a decision: find its best option on one set of samples, and measure it on another."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.review.decision import FAULTS, MISTAKE_BIG_BETS, Charge, Decision, OptionValue, grade
from analysis.review.leaks import Fork, leak_of
from analysis.review.options import Option

Results: TypeAlias = NDArray[np.float64]
# Plays the numbered options out that many times, on samples that no earlier call has used.
Sampler: TypeAlias = Callable[[list[int], int], Results]

_Z95 = 1.96
_GLANCE, _FIRST_LOOK = 24, 96
_MORE_SCOUTING = (128, 256)
# The smallest loss worth the samples to find, in big bets. A usual play, which the baseline often
# makes or hardly regrets, is only searched for a real mistake.
_FINE, _COARSE = 0.15, MISTAKE_BIG_BETS
_USUAL_SHARE, _SLIGHT_REGRET = 0.3, 0.1
# By round, in big bets: an option with this regret in self-play is unlikely to beat a usual play
# by a mistake's margin at any table. The early pots are too small for any option to.
_HOPELESS = (0.0, 0.1, 0.3, 0.3)
_FEWEST_MEASURED, _MOST_MEASURED, _MOST_TO_CONFIRM = 128, 1024, 4096
# How many times its own error a loss is meant to be, and a mistake must be, so that other samples
# would find it too. For the same reason a loss is let go only when it is well short of a mistake.
_ERRORS_IN_A_LOSS, _ERRORS_IN_A_MISTAKE = 2.5, 2.8
_WELL_SHORT = 0.8 * MISTAKE_BIG_BETS


class Gap(NamedTuple):
    """An option's mean gain over another, and the half-width of its 95% interval."""

    gain: float
    error: float


@kernel
def _paired(results: Results, against: int) -> Results:
    """For each row: its mean gain over row `against`, and the error of that."""
    options, samples = results.shape
    gaps = np.empty((options, 2))
    for option in range(options):
        total = squares = 0.0
        for sample in range(samples):
            gain = results[option, sample] - results[against, sample]
            total, squares = total + gain, squares + gain * gain
        variance = max(squares / samples - (total / samples) ** 2, 0.0)
        gaps[option, 0], gaps[option, 1] = total / samples, _Z95 * np.sqrt(variance / (samples - 1))
    return gaps


def _gaps(played: list[int], results: Results, against: int) -> dict[int, Gap]:
    gaps = _paired(np.ascontiguousarray(results), played.index(against)).tolist()
    return dict(zip(played, map(Gap._make, gaps), strict=True))


def _is_usual(option: Option) -> bool:
    return option.share >= _USUAL_SHARE or option.regret < _SLIGHT_REGRET


def _is_routine(street: int, options: Sequence[Option]) -> bool:
    if street and any(option.share for option in options[1:]):
        return False
    rivals = (option for option in options[1:] if not option.is_trick)
    return _is_usual(options[0]) and all(rival.regret >= _HOPELESS[street] for rival in rivals)


def _better(gaps: dict[int, Gap], options: Sequence[Option], *, clearly: bool) -> int:
    """The best of the options that beat the one taken, or else 0. `clearly` is by their error."""
    better = [at for at, (gain, error) in gaps.items() if gain > error * clearly]
    better = [at for at in better if not options[at].is_trick]
    return max(better, key=lambda at: gaps[at].gain, default=0)


def _scout(
    first: Results, sample: Sampler, options: Sequence[Option], precision: float
) -> tuple[int, dict[int, Gap], int]:
    """The leading option, each option's gap over the one taken, and the samples spent.

    An option is dropped once it cannot beat the leader by `precision`.
    """
    played = list(range(len(options)))
    results = first
    gaps: dict[int, Gap] = {}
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


def _confirm(best: int, results: Results, sample: Sampler) -> Gap:
    """Add to the two rows of results until the loss is clear, or clearly small."""
    while True:
        gap = _gaps([0, best], results, 0)[best]
        errors = _ERRORS_IN_A_MISTAKE if gap.gain >= MISTAKE_BIG_BETS else 1
        settled = sum(gap) < _WELL_SHORT or gap.gain > errors * gap.error
        if settled or results.shape[1] >= _MOST_TO_CONFIRM:
            return gap
        results = np.concatenate([results, sample([0, best], results.shape[1])], axis=1)


class Weighing(NamedTuple):
    """Each dictionary has the options' gaps over the one taken, which is option 0."""

    best: int
    gaps: dict[int, Gap]
    # From samples whose number did not depend on them. Only those add up without bias.
    fair_gaps: dict[int, Gap]
    # From samples that do not depend on which option was taken.
    first_sight: dict[int, Gap]


def weigh(street: int, options: Sequence[Option], sample: Sampler) -> Weighing:
    everything = list(range(len(options)))
    routine = _is_routine(street, options)
    first_look = sample(everything, _GLANCE if routine else _FIRST_LOOK)
    gaps = _gaps(everything, first_look, 0)
    first_sight = gaps if street or routine else _gaps(everything, first_look[:, :_GLANCE], 0)
    best, size = 0, _FEWEST_MEASURED
    if not routine or _better(gaps, options, clearly=street == 0):
        precision = _COARSE if _is_usual(options[0]) else _FINE
        best, gaps, scouted = _scout(first_look, sample, options, precision)
        wanted = max(gaps[best].gain / _ERRORS_IN_A_LOSS, precision)
        size = _samples_to_measure(gaps[best].error, scouted, wanted)

    measured = sorted({0, best, *(at for at in everything if options[at].share)})
    if len(measured) == 1:
        return Weighing(0, gaps, {}, first_sight)
    # The scouting samples flatter their own leader, and decided when to stop. Fresh ones do not.
    results = sample(measured, size)
    fair_gaps = _gaps(measured, results, 0)
    gaps = gaps | fair_gaps
    if best:
        gaps[best] = _confirm(best, results[[0, measured.index(best)]], sample)
    elif best := _better(fair_gaps, options, clearly=True):
        gaps[best] = _confirm(best, sample([0, best], 2 * size), sample)
    return Weighing(best if gaps[best].gain > 0 else 0, gaps, fair_gaps, first_sight)


def price(
    decision: Decision, options: Sequence[Option], needs_to_improve: bool, sample: Sampler
) -> Decision:
    """The decision with its verdict and its charges. `options[0]` is the one taken."""

    def leak_between(made: Option, instead: Option) -> str:
        return leak_of(Fork(decision.street, needs_to_improve, made.play, instead.play))

    taken = options[0]
    best, gaps, fair_gaps, first_sight = weigh(decision.street, options, sample)
    charged = [at for at, option in enumerate(options) if at and option.share]
    verdict = grade(*gaps[best])

    costs: dict[str, float] = {}
    for at in charged:
        # Where the baseline mixes two plays, the better one earns credit under the leak that the
        # worse one is charged to. Mixing as the baseline does then comes to zero in each leak,
        # and not only in their total. The first look decides: it does not depend on the choice.
        credit = taken.share and first_sight[at].gain < 0
        leak = leak_between(options[at], taken) if credit else leak_between(taken, options[at])
        costs[leak] = costs.get(leak, 0.0) + options[at].share * fair_gaps[at].gain
    # Any draw can be made with the wrong cards, so a draw is also paired with itself.
    open_to = {
        leak_between(made, instead)
        for made in options
        for instead in options
        if instead.share and (made is not instead or made.play.cards_drawn)
    }
    took = {leak_between(taken, options[at]) for at in charged}
    faulted = verdict in FAULTS
    return decision._replace(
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

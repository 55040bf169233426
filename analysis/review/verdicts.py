"""Grade a decision from its options' values: the verdict, the leak, and the charges to habits."""

from collections.abc import Sequence
from functools import cache

from analysis.review.decision import (
    FAULTS,
    MISTAKE_BIG_BETS,
    OFF_CHART,
    OFTEN,
    SELDOM,
    Charge,
    Decision,
    Method,
    OptionValue,
    Play,
    ValuedIn,
    Verdict,
    grade,
)
from analysis.review.leaks import Fork, leak_of
from analysis.review.options import Option, share_of_its_kind
from analysis.review.values import Comparison, Gain

# These are in units of a comparison's scale. Sound strategies differ from each other by the first.
LEAST_FAULT, LEAST_TIP = 0.1, MISTAKE_BIG_BETS / 2
# A play that the baseline makes this often is never a fault.
_AT_TIMES = 0.1
# A read does not excuse a loss against sound play of this many times the least fault there.
_PAST_EXCUSE = 4


def graded(
    decision: Decision,
    options: Sequence[Option],
    needs_to_improve: bool,
    values: Comparison,
    *,
    may_tip: bool = False,
) -> Decision:
    """The decision with its verdict and its charges. `options[0]` is the one taken."""
    taken, gains = options[0], [_gain(values, at) for at in range(len(options))]
    rivals, least = [at for at in values.contenders if gains[at].gain > 0], _least_fault(values)
    clear = [at for at in rivals if _is_clear(values.sound[at], values.read[at], least)]
    of_its_kind = share_of_its_kind(taken, options)
    best = _best(clear or rivals, options, gains) if clear or of_its_kind < OFTEN else 0
    (loss, error), both = gains[best], (values.sound[best], values.read[best])
    verdict = Verdict.CLOSE if best else Verdict.GOOD
    if clear and taken.share < _AT_TIMES:
        verdict = grade(loss / values.scale)
    fork = Fork(decision.street, needs_to_improve, taken.play, options[best].play)
    is_plain = taken.share < SELDOM and share_of_its_kind(options[best], options) >= OFTEN
    tip = _tip_among(values, loss) if may_tip else None
    return decision._replace(
        verdict=verdict,
        best_action=options[best].name,
        loss=loss,
        error=error,
        method=Method.NETWORK,
        valued_in=ValuedIn.CHIPS,
        leak=leak_of(fork) if verdict in FAULTS else None,
        off_chart=decision.off_chart or of_its_kind < OFF_CHART,
        sure=verdict in FAULTS and is_plain and all(_is_a_fault(each, least) for each in both),
        tip=options[tip].name if tip else None,
        options=tuple(
            OptionValue(option.name, option.share, *gains[at], *values.sound[at], *values.read[at])
            for at, option in enumerate(options)
            if at in values.contenders
        ),
        charges=_charges_for(fork, options, values),
    )


def _best(rivals: Sequence[int], options: Sequence[Option], gains: Sequence[Gain]) -> int:
    """Returns the most usual of the plays whose gain is within the error of the largest."""
    top, error = max((gains[at] for at in rivals), default=(0, 0))
    alike = [at for at in rivals if gains[at].gain >= top - error]
    return max(alike, key=lambda at: (round(options[at].share, 2), gains[at]), default=0)


def _least_fault(values: Comparison) -> float:
    return LEAST_FAULT * values.scale


def _is_a_fault(found: Gain, least: float, times: float = 1) -> bool:
    return found.gain > times * max(found.error, least)


def _is_clear(sound: Gain, read: Gain, least: float) -> bool:
    return _is_a_fault(sound, least, 1 if _is_a_fault(read, least) else _PAST_EXCUSE)


def _gain(values: Comparison, at: int) -> Gain:
    """Returns the lower of the sound and read gains, or the sound one if no read can excuse it."""
    sound, read, least = values.sound[at], values.read[at], _least_fault(values)
    is_past_excuse = _is_a_fault(sound, least, _PAST_EXCUSE) and not _is_a_fault(read, least)
    return sound if is_past_excuse else min(sound, read)


def _tip_among(values: Comparison, loss: float) -> int | None:
    """The option that gains only because of how these opponents play."""
    sound, read = values.sound, values.read
    exploits = [
        at
        for at in values.contenders
        if read[at].is_clear
        and not sound[at].is_clear
        and read[at].gain >= max(sound[at].gain, loss) + LEAST_TIP * values.scale
    ]
    return max(exploits, key=read.__getitem__, default=None)


def _charges_for(fork: Fork, options: Sequence[Option], values: Comparison) -> tuple[Charge, ...]:
    """Charges the decision's cost to leaks.

    An option that the baseline all but never takes adds its cost, but does not count as an
    opportunity for a leak.
    """

    def leak_between(made: Option, instead: Option) -> str:
        return leak_of(Fork(fork.street, fork.needs_to_improve, made.play, instead.play))

    taken, costs = options[0], dict[str, float]()
    charged = [at for at, option in enumerate(options) if at and option.share]
    for at in charged:
        # Where the baseline mixes two plays, the better one earns credit under the leak that the
        # worse one is charged to. Mixing as the baseline does then comes to zero in each leak,
        # and not only in their total.
        credit = taken.share and at in values.worse
        leak = leak_between(options[at], taken) if credit else leak_between(taken, options[at])
        costs[leak] = costs.get(leak, 0.0) + options[at].share * values.unbiased_gains[at]
    plays = tuple((option.play, option.share > OFF_CHART, bool(option.size)) for option in options)
    took = {leak_between(taken, options[at]) for at in charged if options[at].share > OFF_CHART}
    open_to = _leaks_open(fork.street, fork.needs_to_improve, plays)
    return tuple(Charge(leak, leak in took, costs.get(leak, 0.0)) for leak in open_to)


@cache
def _leaks_open(
    street: int, needs_to_improve: bool, plays: tuple[tuple[Play, bool, bool], ...]
) -> list[str]:
    """Returns the leaks that can show.

    Each play has flags: the baseline makes it, and it is sized.
    """
    # A draw can be made with the wrong cards, and a bet in the wrong size, so each is also paired
    # with itself.
    return sorted(
        {
            leak_of(Fork(street, needs_to_improve, made, instead))
            for one, (made, _, is_sized) in enumerate(plays)
            for other, (instead, is_made, _) in enumerate(plays)
            if is_made and (one != other or made.cards_drawn or is_sized)
        }
    )

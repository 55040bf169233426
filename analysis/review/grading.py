"""The verdict on a decision that the networks have valued."""

from collections.abc import Sequence

from analysis.review.decision import (
    FAULTS,
    OFTEN,
    SELDOM,
    STRAY,
    Decision,
    OptionValue,
    Verdict,
    grade,
)
from analysis.review.leaks import Fork, leak_of
from analysis.review.options import Option
from analysis.review.values import Comparison, Gain
from analysis.review.verdicts import ERRORS_IN_A_SURE_LOSS, LEAST_FAULT, charges_for, tip_among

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
    rivals = [at for at in values.contenders if gains[at].gain > 0]
    clear = [at for at in rivals if _is_a_fault(values.sound[at]) and _is_a_fault(gains[at])]
    # The gain that is surest names the better play. The largest one is often only the noisiest.
    best = max(
        clear if clear or taken.share >= OFTEN else rivals,
        key=lambda at: gains[at].gain - gains[at].error,
        default=0,
    )
    (loss, error), both = gains[best], (values.sound[best], values.read[best])
    verdict = Verdict.CLOSE if best else Verdict.GOOD
    if clear and taken.share < _AT_TIMES:
        verdict = grade(loss, error)
    fork = Fork(decision.street, needs_to_improve, taken.play, options[best].play)
    is_plain = taken.share < SELDOM and options[best].share >= OFTEN
    is_large = all(gain >= ERRORS_IN_A_SURE_LOSS * its_error for gain, its_error in both)
    tip = tip_among(values, loss) if may_tip else None
    return decision._replace(
        verdict=verdict,
        best_action=options[best].name,
        loss=loss,
        error=error,
        method=values.method,
        leak=leak_of(fork) if verdict in FAULTS else None,
        off_chart=decision.off_chart or taken.share < STRAY,
        sure=verdict in FAULTS and is_plain and is_large,
        tip=options[tip].name if tip else None,
        options=tuple(
            OptionValue(option.name, option.share, *gains[at], *values.sound[at], *values.read[at])
            for at, option in enumerate(options)
            if at in values.contenders
        ),
        charges=charges_for(fork, options, values, least_share=STRAY),
    )


def _is_a_fault(found: Gain, times: float = 1) -> bool:
    return found.gain > times * max(found.error, LEAST_FAULT)


def _gain(values: Comparison, at: int) -> Gain:
    """The lower of the two, unless a read would excuse what is past excuse."""
    sound, read = values.sound[at], values.read[at]
    return sound if _is_a_fault(sound, _PAST_EXCUSE) and not _is_a_fault(read) else min(sound, read)

"""Grade a decision from its options' values: the verdict, the leak, and the charges to habits."""

from collections.abc import Sequence
from functools import cache

from analysis.review.decision import (
    FAULTS,
    MISTAKE_BIG_BETS,
    OFTEN,
    SELDOM,
    STRAY,
    Charge,
    Decision,
    OptionValue,
    Play,
    Verdict,
    grade,
)
from analysis.review.leaks import Fork, leak_of
from analysis.review.options import Option, share_of_its_kind
from analysis.review.values import Comparison, Gain

# In big bets. Sound strategies differ among themselves by the first.
LEAST_FAULT, _LEAST_TIP = 0.1, MISTAKE_BIG_BETS / 2
# How many times its error a loss must be, against both opponents, to be set as a lesson.
ERRORS_IN_A_SURE_LOSS = 2


def price(
    decision: Decision,
    options: Sequence[Option],
    needs_to_improve: bool,
    values: Comparison,
    *,
    may_tip: bool = False,
) -> Decision:
    """The decision with its verdict and its charges. `options[0]` is the one taken."""
    taken, (best, at_fault) = options[0], _best(options, values)
    loss, error = _lower(values, best)
    has_a_chart = any(option.share and not option.is_trick for option in options)
    off_chart = decision.off_chart or (share_of_its_kind(taken, options) < STRAY and has_a_chart)
    verdict = Verdict.CLOSE if best or off_chart else Verdict.GOOD
    if at_fault and loss >= LEAST_FAULT * values.scale:
        verdict = grade(loss / values.scale, error / values.scale, leniently=values.is_unsettled)
    both = values.sound[best], values.read[best]
    is_plain = taken.share < SELDOM and share_of_its_kind(options[best], options) >= OFTEN
    fork = Fork(decision.street, needs_to_improve, taken.play, options[best].play)
    tip = tip_among(values, loss) if may_tip and not values.is_unsettled else None
    return decision._replace(
        verdict=verdict,
        best_action=options[best].name,
        loss=loss,
        error=error,
        method=values.method,
        leak=leak_of(fork) if verdict in FAULTS else None,
        off_chart=off_chart,
        sure=verdict in FAULTS
        and is_plain
        and all(g >= ERRORS_IN_A_SURE_LOSS * e for g, e in both),
        tip=options[tip].name if tip else None,
        options=tuple(
            _shown(option, values.sound[at], values.read[at], both)
            for at, option in enumerate(options)
        ),
        charges=charges_for(fork, options, values),
    )


def _lower(values: Comparison, at: int) -> Gain:
    return min(values.sound[at], values.read[at])


def _best(options: Sequence[Option], values: Comparison) -> tuple[int, bool]:
    """The option to name, and whether it is a fault to pass it up.

    A fault loses against both opponents, and by the hand's class as well as by its very cards.
    """
    sound, often = values.sound, options[0].share >= OFTEN
    by_class = values.by_class or {at: found.gain for at, found in sound.items()}
    rivals = [at for at in values.contenders if at and not options[at].is_trick]
    clear = [at for at in rivals if sound[at].is_clear and values.read[at].is_clear]
    faults = [at for at in clear if by_class[at] > sound[at].error and not often]
    if often:
        least = _LEAST_TIP * values.scale
        better = [at for at in clear if sound[at].gain > max(least, by_class[at] + least / 2)]
    else:
        better = faults or [at for at in rivals if _lower(values, at).gain > 0]
    if not better:
        return 0, False
    # Among plays that cannot be told apart, the usual one is the one to learn.
    top, error = max(_lower(values, at) for at in better)
    alike = [at for at in better if _lower(values, at).gain >= top - error]
    return max(
        alike, key=lambda at: (options[at].share, options[at].is_natural, _lower(values, at))
    ), bool(faults)


def tip_among(values: Comparison, loss: float) -> int | None:
    """The option that gains only because of how these opponents play."""
    sound, read = values.sound, values.read
    exploits = [
        at
        for at in values.contenders
        if read[at].is_clear
        and not sound[at].is_clear
        and read[at].gain >= max(sound[at].gain, loss) + _LEAST_TIP * values.scale
    ]
    return max(exploits, key=read.__getitem__, default=None)


def _shown(option: Option, sound: Gain, read: Gain, best: tuple[Gain, Gain]) -> OptionValue:
    """No option is worth more than the best one, whose sound and read gains are given.

    What a rarer play seems to gain over it is the model's error, or a gain that a sound opponent
    would take back. So it is moved from the value into the error.
    """

    def capped(found: Gain, most: float) -> Gain:
        return found if found.gain <= most else Gain(most, found.error + found.gain - most)

    if option.is_trick:
        sound = capped(sound, best[0].gain)
    if sound <= read:
        sound = capped(sound, min(best).gain)
    else:
        read = capped(read, min(best).gain)
    return OptionValue(option.name, option.share, *min(sound, read), *sound, *read)


def charges_for(
    fork: Fork, options: Sequence[Option], values: Comparison, least_share: float = 0
) -> tuple[Charge, ...]:
    """An option with no more than `least_share` has its cost, but makes no chance of a leak."""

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
    plays = tuple((option.play, option.share > least_share) for option in options)
    took = {leak_between(taken, options[at]) for at in charged if options[at].share > least_share}
    open_to = _leaks_open(fork.street, fork.needs_to_improve, plays)
    return tuple(Charge(leak, leak in took, costs.get(leak, 0.0)) for leak in open_to)


@cache
def _leaks_open(
    street: int, needs_to_improve: bool, plays: tuple[tuple[Play, bool], ...]
) -> list[str]:
    """`plays` has whether the baseline makes each."""
    # Any draw can be made with the wrong cards, so a draw is also paired with itself.
    return sorted(
        {
            leak_of(Fork(street, needs_to_improve, made, instead))
            for one, (made, _) in enumerate(plays)
            for other, (instead, is_made) in enumerate(plays)
            if is_made and (one != other or made.cards_drawn)
        }
    )

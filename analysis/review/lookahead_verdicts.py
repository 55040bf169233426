"""The verdict on a decision that a look-ahead has valued, which holds only near its own play."""

from collections.abc import Collection, Sequence

from analysis.opponents.read import Read
from analysis.poker.hand import Move
from analysis.review.case import Case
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
from analysis.review.judging import FindMatchup, case_for, ready_to_grade, worded
from analysis.review.leaks import Fork, leak_of
from analysis.review.options import Option, share_of_its_kind
from analysis.review.spot import Spot
from analysis.review.values import Comparison, Gain
from analysis.review.verdicts import (
    LEAST_FAULT,
    LEAST_TIP,
    charges_for,
    tip_among,
)

# What a solve's classes can miss an equity by.
_EQUITY_ERROR = 0.04
# How many times its error a loss must be, against both opponents, to be set as a lesson.
_ERRORS_IN_A_SURE_LOSS = 2


def conclude(
    unjudged: Decision,
    spot: Spot,
    options: Sequence[Option],
    values: Comparison,
    matchup: FindMatchup,
    reads: Collection[Read],
    *,
    entered_weak: bool,
) -> Decision:
    """The verdict and the words for `options[0]`. `reads` are of the opponents in the pot."""
    decision = ready_to_grade(unjudged, spot, options[0], reads, entered_weak=entered_weak)
    may_tip = any(read.is_firm for read in reads)
    decision = price(decision, options, spot.needs_to_improve, values, may_tip=may_tip)
    case = case_for(decision, spot, options, values, matchup)
    if decision.leak and _defies_the_odds(case):
        return unjudged._replace(reason="its value rests on later play that the model is unsure of")
    return worded(decision, spot, options, case)


def _defies_the_odds(case: Case) -> bool:
    """On the end, a call is worth its equity and no more, and as much if it closes the betting."""
    spot, moves = case.spot, (case.right.play.move, case.wrong.play.move)
    if spot.street < spot.game.draws or case.equity is None:
        return False
    if moves == (Move.CALL, Move.FOLD):
        return case.equity < spot.needs - _EQUITY_ERROR * (case.equity > spot.needs / 2)
    closes = moves == (Move.FOLD, Move.CALL) and not spot.behind
    return closes and case.equity > spot.needs + _EQUITY_ERROR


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
    if at_fault and loss >= LEAST_FAULT * values.scale and loss > error:
        # Where the values are unsettled, the grade goes by the least loss that the error allows.
        verdict = grade((loss - error * values.is_unsettled) / values.scale)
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
        and all(g >= _ERRORS_IN_A_SURE_LOSS * e for g, e in both),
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
        least = LEAST_TIP * values.scale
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

"""Builds a decision's explanation: first the reasons, and then what the play gained or lost."""

from collections.abc import Iterator, Sequence

from analysis.poker.hand import Move
from analysis.poker.money import unit_of
from analysis.review.case import Case
from analysis.review.decision import FAULTS, OFF_CHART, OFTEN, Decision, OptionValue
from analysis.review.options import Option, share_of_its_kind

# If the gains against sound and read opponents differ by more big bets than this, both are given.
_APART = 0.1


def explain(decision: Decision, case: Case, options: Sequence[Option], reasons: list[str]) -> str:
    """Returns the explanation of a decision. `options[0]` is the one taken."""
    values = {value.action: value for value in decision.options}
    if case.right is not options[0]:
        conclusion = [_what_it_lost(decision, case, values[case.right.name])]
    else:
        conclusion = [*_beside_the_others(case, options, values[case.wrong.name])]
    if not reasons and case.equity is not None and decision.kind == "bet":
        reasons = [case.standing, case.price] if case.spot.to_call else [case.standing]
    sentences = [*reasons, *conclusion]
    if decision.off_chart and decision.verdict not in FAULTS:
        sentences.insert(0, _off_the_chart(case, options))
    for tip in (option for option in options if option.name == decision.tip):
        gains = _gains(case, tip, values[tip.name].read_gain, values[tip.name].read_error)
        sentences.append(
            f"a tip, from {decision.read_from}: against them {gains}, though not against sound play"
        )
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences or [_how_often(options)])


def _how_often(options: Sequence[Option]) -> str:
    share = share_of_its_kind(options[0], options)
    return f"the baseline does this {'every time' if share > 0.995 else f'{share:.0%} of the time'}"


def _off_the_chart(case: Case, options: Sequence[Option]) -> str:
    taken = options[0]
    if share_of_its_kind(taken, options) >= OFF_CHART:
        return "off the chart: the baseline would not have entered with this hand"
    return f"off the chart: {case.doing(taken)} is not the baseline's play here"


def _beside_the_others(case: Case, options: Sequence[Option], rival: OptionValue) -> Iterator[str]:
    """Yields a sentence that compares a play with the others, when none was found to beat it."""
    taken, *others = options
    usual = max(others, key=lambda option: option.share, default=taken)
    if share_of_its_kind(taken, options) < OFTEN:
        yield "no other play is clearly better against both sound play and your opponents"
    elif taken.share < OFTEN:
        size = max((option for option in options if option.size), key=lambda option: option.share)
        yield f"the baseline prefers {case.doing(size)}, which is not clearly better"
    elif usual is not taken and usual.share >= OFTEN:
        yield f"the baseline mixes this with {case.doing(usual)}"
    elif case.wrong is not taken and rival.sound_gain < -max(2 * rival.sound_error, 0.005):
        cost = _amount(case, rival.sound_gain, rival.sound_error)
        is_alike = rival.read_gain < rival.sound_gain + max(rival.sound_error, _APART * case.scale)
        against = "" if is_alike else " against sound play"
        yield f"{case.doing(case.wrong)} would cost {cost}{against}"


def _what_it_lost(decision: Decision, case: Case, best: OptionValue) -> str:
    gains = _gains(case, case.right, best.gain, best.error)
    them = "your opponents as read"
    if decision.verdict in FAULTS:
        if abs(best.sound_gain - best.read_gain) < _APART * case.scale:
            return gains
        if best.read_gain < best.gain:
            return f"{gains} against sound play, which is too much for a read to excuse"
        lower, higher = ("sound play", them)[:: 1 if best.sound_gain < best.read_gain else -1]
        most = max(best.sound_gain, best.read_gain)
        return f"{gains} against {lower}, and {most:.2f} against {higher}"
    if best.sound_gain > best.sound_error and best.read_gain <= best.read_error:
        sound = _gains(case, case.right, best.sound_gain, best.sound_error)
        return f"against sound play {sound}, but not clearly against {them}"
    if best.gain > best.error:
        return f"{gains}, which is too little or too unsure to call a fault"
    if best.gain >= 0.005:
        amount = _amount(case, best.gain, best.error)
        return f"{case.doing(case.right)} may gain {amount}, which is too unsure to call a fault"
    return "no clear loss was found here"


def _gains(case: Case, option: Option, gain: float, error: float) -> str:
    verb = "saves" if option.play.move is Move.FOLD else "gains"
    return f"{case.doing(option)} {verb} {_amount(case, gain, error)}"


def _amount(case: Case, value: float, error: float) -> str:
    unit = unit_of(case.spot.in_limit)
    # Samples that all agree may only have missed a rare result, so they claim no error of zero.
    if error < 0.005:
        return f"about {abs(value):.2f} {unit}"
    return f"{abs(value):.2f} ± {error:.2f} {unit}"

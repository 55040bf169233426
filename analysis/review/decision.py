"""The records of a review. Amounts are in big bets in limit, and otherwise in big blinds."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from analysis.poker.hand import Move

MISTAKE_BIG_BETS = 0.3
BLUNDER_BIG_BETS = 1.0
# A play with this share is the baseline's usual one.
USUALLY = 0.5
# A play that the baseline makes this often is never a fault.
OFTEN = 0.2
# A fault is marked as sure only if the baseline's share of the play is below this.
SELDOM = 0.05
# A play with a smaller share is off the chart: the baseline never has this hand after it.
OFF_CHART = 0.01
ROOM_ACTED = "the room acted: the player was away or timed out"


class Verdict(StrEnum):
    GOOD = "good"
    CLOSE = "close"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    UNJUDGED = "unjudged"


class Method(StrEnum):
    """Where a decision's values came from."""

    NETWORK = "network"
    SOLVED = "solved"


class ValuedIn(StrEnum):
    CHIPS = "chips"
    PRIZES = "prizes"


# The faults are in order, from the mildest to the worst.
FAULTS = (Verdict.INACCURACY, Verdict.MISTAKE, Verdict.BLUNDER)


def grade(loss: float) -> Verdict:
    """Returns the verdict for a fault that loses that many big bets."""
    if loss < MISTAKE_BIG_BETS:
        return Verdict.INACCURACY
    return Verdict.MISTAKE if loss < BLUNDER_BIG_BETS else Verdict.BLUNDER


class Play(NamedTuple):
    move: Move
    cards_drawn: int = 0


class OptionValue(NamedTuple):
    action: str
    baseline_share: float
    # The gain over the action taken, and the half-width of its 95% interval. It is usually the
    # lower of the next two gains (see `verdicts._gain`).
    gain: float
    error: float
    # The gains against sound opponents, and against these as they are read. A stored review that
    # lacks them has None.
    sound_gain: float
    sound_error: float
    read_gain: float
    read_error: float


class Charge(NamedTuple):
    """A chance to show a leak. The cost is signed: passing the chance up can earn credit."""

    leak: str
    took: bool
    cost: float
    pattern: str | None = None
    # What to do instead, where the baseline has one plain answer.
    rule: str | None = None


class Decision(NamedTuple):
    # The action's place among all the hand's actions.
    step: int
    street: int
    kind: str
    action: str
    cards: str | None = None
    pot: float | None = None
    to_call: float | None = None
    verdict: Verdict = Verdict.UNJUDGED
    # Why it is unjudged.
    reason: str | None = None
    best_action: str | None = None
    loss: float | None = None
    # The half-width of the loss's 95% interval.
    error: float | None = None
    method: Method | None = None
    # If it is valued in prizes, a big bet stands for the prize money that one is worth to this
    # player in an all-in, and `prize_loss` has the loss in that money.
    valued_in: ValuedIn | None = None
    prize_loss: float | None = None
    leak: str | None = None
    pattern: str | None = None
    explanation: str | None = None
    # The ids of the rules that the explanation gives.
    reasons: tuple[str, ...] = ()
    # The baseline all but never makes the play, whatever it costs here.
    off_chart: bool = False
    # True for a fault that is plain enough, and far enough beyond its error, to show a student.
    sure: bool = False
    # The evidence behind the read of the opponents, and any option that gains only by that read.
    read_from: str | None = None
    tip: str | None = None
    # This is only a label. Unlike everything else here, it depends on what the hero did next.
    snow: bool = False
    options: tuple[OptionValue, ...] = ()
    charges: tuple[Charge, ...] = ()
    # The share of the pot won if nobody bet or folded again. Not worked out for every decision.
    equity: float | None = None
    # What the hand would draw next, if the hero is still drawing.
    cards_needed: int | None = None
    # At a draw: the cards taken, and the number that the baseline most often takes.
    cards_drawn: int | None = None
    usual_draw: int | None = None
    # A `Holding`; at a bet, a `Faced`; and the fewest cards of an opponent's latest draw.
    holding: str | None = None
    faced: str | None = None
    their_draw: int | None = None
    # Facing a raise before the first draw: the seat that it came from.
    raiser: str | None = None
    # At a bet, the baseline's most usual move.
    usual_move: str | None = None
    # How often the baseline folds, and how often it bets or raises. At a draw, these are how often
    # it takes fewer cards than usual, and more.
    share_below: float | None = None
    share_above: float | None = None
    # What the baseline does here, with the share of each play.
    usual: tuple[tuple[Play, float], ...] = ()


class Luck(NamedTuple):
    """What the cards gave. Each part averages zero in the long run, however well one plays."""

    deal: float = 0.0
    draws: float = 0.0
    all_in: float = 0.0


class Count(NamedTuple):
    """A hand's part in one statistic: the hero's rate is `did` over `chances`."""

    statistic: str
    street: int
    did: float
    chances: float
    # The same two counts for the baseline in the hero's place, which are 0 if it is not priced.
    baseline_did: float = 0.0
    baseline_chances: float = 0.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    decisions: tuple[Decision, ...]
    # Why nothing in the hand could be judged. Such a hand stays out of every cost.
    reason: str | None = None
    # The opponents whose reads it depends on.
    opponents: tuple[str, ...] = ()
    luck: Luck = Luck()  # noqa: RUF009
    # The half-width of the 95% interval of the luck's sum, from sampling alone.
    luck_error: float = 0.0
    seat: str | None = None
    counts: tuple[Count, ...] = ()
    # The hero's starting hand, its group, and the cards taken at each draw, such as "2-1-0".
    dealt: str | None = None
    start_group: str | None = None
    draws: str = ""

"""All that a review asks about what plays are worth."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from analysis.review.case import TheirRange
from analysis.review.halves import Halves

# Without a limit: the least scale in big blinds, and its share of a larger pot.
_LEAST_SCALE, _OF_THE_POT = 1.5, 0.2


class Gain(NamedTuple):
    """In big bets, with the half-width of its 95% interval, which is 0 for an exact value."""

    gain: float
    error: float

    @property
    def is_clear(self) -> bool:
        return self.gain > self.error


class Comparison(NamedTuple):
    """Options by their index, each against the one taken, which is option 0."""

    # Against sound opponents, and against these as they are read.
    sound: Mapping[int, Gain]
    read: Mapping[int, Gain]
    # The options that a player would weigh.
    contenders: Collection[int]
    # As read, for the other options that the baseline plays. Habits add up these, so none may be
    # biased.
    unbiased_gains: Mapping[int, float]
    # The options that lose. Near a tie, which of two loses must not depend on which was taken.
    worse: Collection[int]
    # As `scale_of` gives it.
    scale: float = 1.0


class Matchup(NamedTuple):
    # For each option asked about, the share of the pot won if nobody bet or folded again.
    equities: Sequence[float]
    their_range: TheirRange | None = None
    # For each of those options that is a bet or raise, the chance that everyone folds to it.
    folds: Sequence[float] = ()
    # With a board: each of the equities by half.
    halves: Sequence[Halves] = ()


def scale_of(pot: float, in_limit: bool) -> float:
    """What stands for a big bet in thresholds. `pot` has the call in it."""
    return 1.0 if in_limit else max(_LEAST_SCALE, _OF_THE_POT * pot)

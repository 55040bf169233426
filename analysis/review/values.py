"""The records in which a review gets the values of plays."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from analysis.review.case import TheirRange
from analysis.review.halves import Halves

# In big-bet games the scale is the larger of this many big blinds and this share of the pot.
_LEAST_SCALE, _OF_THE_POT = 1.5, 0.2


class Gain(NamedTuple):
    """A gain in big bets, with the half-width of its 95% interval (0 for an exact value)."""

    gain: float
    error: float

    @property
    def is_clear(self) -> bool:
        return self.gain > self.error


class Comparison(NamedTuple):
    """Each option's gain over the one taken, keyed by its index. The one taken is option 0."""

    # The gains against sound opponents, and against these as they are read.
    sound: Mapping[int, Gain]
    read: Mapping[int, Gain]
    # The options that a player would weigh.
    contenders: Collection[int]
    # The gains against the opponents as read, for the other options that the baseline plays. A
    # leak's cost is a sum of these, so none may be biased.
    unbiased_gains: Mapping[int, float]
    # The options that lose. Near a tie, which of two loses must not depend on which was taken.
    worse: Collection[int]
    # The amount that stands for a big bet in thresholds (see `scale_of`).
    scale: float = 1.0


class Matchup(NamedTuple):
    # For each option asked about, the share of the pot won if nobody bet or folded again.
    equities: Sequence[float]
    their_range: TheirRange | None = None
    # For each of those options that is a bet or raise, the chance that everyone folds to it.
    folds: Sequence[float] = ()
    # In a game with a board, this splits each of the equities into its two halves.
    halves: Sequence[Halves] = ()


def scale_of(pot: float, in_limit: bool) -> float:
    """Returns the amount that stands for a big bet in thresholds. `pot` includes the call."""
    return 1.0 if in_limit else max(_LEAST_SCALE, _OF_THE_POT * pot)

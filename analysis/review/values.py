"""All that a review asks about what plays are worth. The networks answer it, or a look-ahead."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from analysis.kernels.ranking_tables import Masks
from analysis.review.case import TheirRange
from analysis.review.decision import Method
from analysis.strategy.lines import Replies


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
    method: Method
    # The sound gains of the hand's class, without the very cards seen. Only a solve has them.
    by_class: Mapping[int, float] | None = None
    # Another sound opponent could well give other values, so the loss is graded leniently.
    is_unsettled: bool = False
    # What stands for a big bet in every threshold. Without a limit it grows with the pot.
    scale: float = 1.0


class Matchup(NamedTuple):
    # For each option asked about, the share of the pot won if nobody bet or folded again.
    equities: Sequence[float]
    # Equally likely hands, which may repeat, that stand for one opponent's range.
    hands: Masks | None = None
    replies: Replies | None = None
    # Between two sizes: those to the second.
    other_replies: Replies | None = None
    # In place of `hands`.
    their_range: TheirRange | None = None

"""All that a review asks about what plays are worth. A solve answers it, or play-outs do."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from analysis.kernels.ranking_tables import Masks
from analysis.review.case import TheirRange
from analysis.review.decision import Method
from analysis.review.hero_view import HeroView
from analysis.review.options import Option
from analysis.strategy.solver.hand_values import Replies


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
    # The options that were measured well enough to be called better.
    contenders: Collection[int]
    # As read, for the other options that the baseline plays. Habits add up these, so none may be
    # biased.
    unbiased_gains: Mapping[int, float]
    # The options that lose. Near a tie, which of two loses must not depend on which was taken.
    worse: Collection[int]
    method: Method = Method.SELF_PLAY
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


class DrawResult(NamedTuple):
    """What a draw did for the hero, who plays on by the baseline against sound opponents."""

    # The hand's value just after the draw, less its value just before.
    luck: Gain
    # The chances of a showdown, and of taking money from one. Only the first draw needs them.
    showdown: float
    winning_showdown: float


class Valuer(Protocol):
    """Values one hand, at the point that its `HeroView` has reached.

    `step` numbers the hero's action. An answer is None if an opponent's line cannot be explained.
    """

    def compare(self, step: int, options: Sequence[Option]) -> Comparison | None: ...

    def matchup(
        self, step: int, codes: Sequence[int], seat: int | None, *, as_read: bool
    ) -> Matchup | None:
        """Of the options with those codes, and with the hands of the opponent in that seat."""

    def draw_result(self, step: int, before: HeroView, hold: int) -> DrawResult | None:
        """Asked just after the hero's draw."""


NewValuer: TypeAlias = Callable[[HeroView], Valuer]

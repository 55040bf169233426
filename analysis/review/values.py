"""All that a review asks about what plays are worth. A solve answers it, or play-outs do."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from analysis.kernels.ranking_tables import Masks
from analysis.review.decision import Method
from analysis.review.hero_view import HeroView
from analysis.review.options import Option


class Gain(NamedTuple):
    """In big bets, with the half-width of its 95% interval, which is 0 for an exact value."""

    gain: float
    error: float


class Comparison(NamedTuple):
    """Options by their index, each against the one taken, which is option 0."""

    # Never a trick, and 0 unless another option gains.
    best: int
    gains: Mapping[int, Gain]
    # For the other options that the baseline plays. Habits add up these, so none may be biased.
    unbiased_gains: Mapping[int, float]
    # The options that lose. Near a tie, which of two loses must not depend on which was taken.
    worse: Collection[int]
    method: Method = Method.SELF_PLAY
    # The best option gains only by the very cards seen, so passing it up is no fault.
    is_tip: bool = False
    # Another sound opponent could well give other values, so the loss is graded leniently.
    is_unsettled: bool = False


class DrawResult(NamedTuple):
    """What a draw did for the hero, who is assumed to play on by the baseline."""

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

    def equities(self, step: int, options: Sequence[int]) -> Sequence[float] | None:
        """By `Option.code`: the share of the pot won if nobody bet or folded again."""

    def range_of(self, step: int, seat: int) -> Masks | None:
        """Equally likely hands, which may repeat, that stand for the opponent's range."""

    def draw_result(self, step: int, before: HeroView, hold: int) -> DrawResult | None:
        """Asked just after the hero's draw."""


NewValuer: TypeAlias = Callable[[HeroView], Valuer]

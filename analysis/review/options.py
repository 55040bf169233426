"""The options that a decision is weighed among."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.review.decision import Play

# Sizes that are further apart than this many times are different plays.
_NEAR = 3


class Option(NamedTuple):
    # For the kernels: FOLD, CALL or RAISE, or the cards kept.
    code: int
    play: Play
    name: str
    share: float
    # Of a bet or raise whose size is the player's to choose: what it puts in, in big blinds.
    size: float = 0.0


def share_of_its_kind(option: Option, options: Sequence[Option]) -> float:
    """For a bet or raise, that of all the sizes near it."""
    if not option.size:
        return option.share
    return sum(each.share for each in options if 1 / _NEAR <= each.size / option.size <= _NEAR)


def usual_option(options: Sequence[Option]) -> Option:
    sized = sum([option.share for option in options if option.size])
    return max(options, key=lambda option: (sized if option.size else option.share, option.share))

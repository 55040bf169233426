"""The options that a decision is weighed among."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.review.decision import Play


class Option(NamedTuple):
    # For the kernels: FOLD, CALL or RAISE, or the cards kept.
    code: int
    play: Play
    name: str
    share: float
    # A play that a look-ahead hardly makes. What it seems to gain only exploits the solve, so it is
    # priced but never recommended.
    is_trick: bool = False
    # The draw that gives the hand its best chance at a showdown.
    is_natural: bool = False
    # Of a bet or raise whose size is the player's to choose: what it puts in, in big blinds.
    size: float = 0.0


def share_of_its_kind(option: Option, options: Sequence[Option]) -> float:
    """For a bet or raise, that of all its sizes."""
    return sum(each.share for each in options if each.size) if option.size else option.share


def usual_option(options: Sequence[Option]) -> Option:
    sized = sum([option.share for option in options if option.size])
    return max(options, key=lambda option: (sized if option.size else option.share, option.share))

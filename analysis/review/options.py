"""The options that a decision is weighed among."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.poker.hand import Move
from analysis.review.decision import Play

_BOLD = (Move.BET, Move.RAISE)
# Sizes that are further apart than this many times are different plays.
_NEAR = 3


class Option(NamedTuple):
    # The code is what the kernels take: FOLD, CALL or RAISE, or the cards kept.
    code: int
    play: Play
    name: str
    share: float
    # In a big-bet game, this is what a bet or raise puts in, in big blinds.
    size: float = 0.0


def share_of_its_kind(option: Option, options: Sequence[Option]) -> float:
    """Returns the option's share or, for a sized bet, the total share of all the sizes near it."""
    if not option.size:
        return option.share
    return sum(each.share for each in options if 1 / _NEAR <= each.size / option.size <= _NEAR)


def usual_option(options: Sequence[Option]) -> Option:
    sized = sum([option.share for option in options if option.size])
    return max(options, key=lambda option: (sized if option.size else option.share, option.share))


def shares_beside(usual: Option, options: Sequence[Option]) -> tuple[float, float]:
    """Returns the shares of folding and of betting or raising.

    At a draw, they are the shares of taking fewer cards than usual, and more.
    """
    below = above = 0.0
    for _, (move, drawn), _, share, _ in options:
        if move is Move.FOLD or drawn < usual.play.cards_drawn:
            below += share
        elif move in _BOLD or drawn > usual.play.cards_drawn:
            above += share
    return below, above

"""The kind of hand that a decision was made with, and the action that it faced.

Habits are looked for among the decisions that share these. This does not load Numba.
"""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING

from analysis.poker.cards import RANKS
from analysis.poker.games import Game
from analysis.poker.starting_hands import MADE, group_in_round, section_of

if TYPE_CHECKING:
    from analysis.review.spot import Spot


class Holding(StrEnum):
    """A kind of hand. In a game with several ways to win, no hand or draw counts as rough.

    With a board, a strong hand is made for both halves, and a rough one for one.
    """

    STRONG = "strong"
    ROUGH = "rough"
    ONE_CARD = "smooth-draw"
    ROUGH_DRAW = "rough-draw"
    TWO_CARDS = "two-card"
    LONG_DRAW = "long-draw"
    # A busted hand is not made, though it stood pat or has no draw left.
    BUSTED = "busted"


class Faced(StrEnum):
    FIRST_IN = "first-in"
    LIMP = "limp"
    NO_BET = "no-bet"
    BET = "bet"
    RAISE = "raise"
    RE_RAISE = "re-raise"


def has_one_low(game: Game) -> bool:
    return len(game.ways_to_win) == 1 and game.only_lows


def rough_from(game: Game, *, made: bool) -> int:
    """The lowest top card of a rough hand, or of a rough draw of one card, in a game of one low."""
    if game.ranking.suits_must_differ:
        return RANKS.index("T" if made else "8")
    return RANKS.index("8" if game.ranking.ace_is_low else "9") + (game.draws == 1)


def holding_of(spot: Spot) -> Holding:
    game, needed = spot.game, spot.cards_needed
    is_final = not needed or spot.my_draw == 0
    if made := _made(spot, is_final):
        return made
    if is_final:
        return Holding.BUSTED
    if needed > 1:
        return Holding.TWO_CARDS if needed == 2 else Holding.LONG_DRAW
    is_rough = has_one_low(game) and spot.ranks(spot.hold)[0] >= rough_from(game, made=False)
    return Holding.ROUGH_DRAW if is_rough else Holding.ONE_CARD


def _made(spot: Spot, is_final: bool) -> Holding | None:
    game, cards = spot.game, spot.cards
    if game.deal.board:
        return (None, Holding.ROUGH, Holding.STRONG)[sum(spot.made(cards))]
    if len(game.ways_to_win) > 1:
        return Holding.STRONG if is_final and spot.is_pat else None
    if not game.only_lows:
        return (None, Holding.ROUGH, Holding.STRONG)[min(-game.ranking.value(cards)[0], 2)]
    if not spot.is_pat:
        return None
    if not is_final and section_of(game, group_in_round(game, cards, spot.street), 0) != MADE:
        return None
    return Holding.ROUGH if spot.ranks(cards)[0] >= rough_from(game, made=True) else Holding.STRONG


def faced_at(spot: Spot) -> Faced:
    """Returns the action that the player faces. The spot must be in a betting round."""
    if spot.street:
        return (Faced.NO_BET, Faced.BET, Faced.RAISE, Faced.RE_RAISE)[min(spot.bets, 3)]
    if spot.first_in:
        return Faced.FIRST_IN
    return (Faced.LIMP, Faced.LIMP, Faced.RAISE, Faced.RE_RAISE)[min(spot.bets, 3)]

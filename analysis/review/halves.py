"""The two halves of a Drawmaha hand: which of them it has made, and its share of each."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.omaha import omaha_standings, standing_of, standings_of
from analysis.kernels.ranking_tables import Masks
from analysis.poker.cards import Cards, from_mask, to_mask
from analysis.poker.games import OMAHA, Game

# The worst standing that counts as made. Such a hand is the best about four times in ten.
MADE_IN_OMAHA = 100
# A hand with a smaller share of a half than this is not playing for that half.
_LITTLE = 0.15


class Halves(NamedTuple):
    """The shares of the draw half and the Omaha half that are won if nobody bets or folds again."""

    own: float
    omaha: float

    @classmethod
    def of(cls, equity: float, omaha: float) -> "Halves":
        own = min(max(2 * equity - omaha, 0.0), 1.0)
        return cls(own, 2 * equity - own)

    @property
    def is_one_way(self) -> bool:
        return min(self) < _LITTLE and max(self) > 2 * _LITTLE

    def in_words(self, game: Game) -> str:
        """
        >>> from analysis.poker.games import GAMES
        >>> Halves.of(0.5, 0.3).in_words(GAMES["drawmaha-27"])
        '70% of the 2-7 half and 30% of the Omaha half'
        """
        own = "hand's own" if game.ranking is game.sides[1].ranking else game.sides[0].short_name
        return f"{self.own:.0%} of the {own} half and {self.omaha:.0%} of the Omaha half"


def omaha_standing(cards: Cards, board: Cards) -> int:
    return standing_of(omaha_standings(), to_mask(cards), to_mask(board))


def made_halves(game: Game, cards: Cards, board: Cards) -> tuple[bool, bool]:
    """Returns whether the cards, which may be a hold, are made for the draw half and for Omaha."""
    own = game.sides[0]
    can_be_ranked = len(cards) == game.cards or (len(cards) == 4 and own.ranking.suits_must_differ)
    is_good = can_be_ranked and own.value(cards) <= own.good[0]
    return is_good, bool(board) and omaha_standing(cards, board) <= MADE_IN_OMAHA


def omaha_kinds(hands: Masks, board: int) -> list[tuple[tuple[int, ...], str]]:
    """For each hand: its standing, and the name of its kind."""
    standings = standings_of(omaha_standings(), hands, np.full_like(hands, board)).tolist()
    names = {
        standing: OMAHA.ranking.family(OMAHA.value(from_mask(hand), from_mask(board)))
        for standing, hand in dict(zip(standings, hands.tolist(), strict=True)).items()
    }
    return [((standing,), names[standing]) for standing in standings]

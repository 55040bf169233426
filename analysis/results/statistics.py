"""The statistics, each with its definition."""

from collections.abc import Callable
from dataclasses import dataclass
from math import copysign, sqrt
from typing import NamedTuple

from analysis.margins import Z95
from analysis.poker.hand import BIG_BLIND, BUTTON, CUTOFF, SEATS, SMALL_BLIND, Move
from analysis.results.units import Rated
from analysis.review.decision import Play

_STEALING = (CUTOFF, BUTTON, SMALL_BLIND)


class DecisionFacts(NamedTuple):
    """What a statistic needs to know of one of the hero's decisions."""

    street: int
    drawing: bool
    seat: str
    # The seats of those who have put money in by choice before the first draw, the hero's included.
    entered: tuple[str, ...]
    # Bets and raises in this round, the blinds not counted.
    bets: int
    has_acted: bool
    # Cards taken at the latest draw: by the hero, by the opponent who took fewest, by the bettor.
    my_draw: int | None
    their_draw: int | None
    bettors_draw: int | None
    # True at a draw if the hero is known to hold a hand that could stand pat.
    made: bool

    @property
    def entering(self) -> bool:
        return self.street == 0 and not self.drawing and not self.has_acted

    @property
    def first_in(self) -> bool:
        return self.entering and not self.entered and self.seat != BIG_BLIND

    @property
    def facing_a_steal(self) -> bool:
        one_raiser = self.entering and self.bets == len(self.entered) == 1
        return one_raiser and self.entered[0] in _STEALING and self.seat in SEATS[-2:]

    @property
    def drew_fewer(self) -> bool:
        known = self.my_draw is not None and self.their_draw is not None
        return known and (self.my_draw or 0) < (self.their_draw or 0)


def share_interval(share: float, chances: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds up for few chances and for shares of 0 or 1.

    >>> [round(bound, 3) for bound in share_interval(0, 10)]
    [0.0, 0.278]
    """
    pull = Z95**2 / chances
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + side * reach) / (1 + pull) for side in (-1, 1))
    return max(low, 0.0), min(high, 1.0)


def _raises(play: Play) -> bool:
    return play.move in (Move.BET, Move.RAISE)


@dataclass(frozen=True, kw_only=True)
class Statistic:
    id: str
    name: str
    definition: str
    # Which decisions are chances, and what a play counts for. None if it counts how a hand turned
    # out, and not what was chosen.
    chance: Callable[[DecisionFacts], bool] | None = None
    counts: Callable[[Play], float] = _raises
    is_share: bool = True
    # Whether it is worth showing street by street.
    by_street: bool = False
    # Whether its streets are the draws, and not the betting rounds.
    at_draws: bool = False


STATISTICS = {
    statistic.id: statistic
    for statistic in (
        Statistic(
            id="vpip",
            name="VPIP",
            definition="Your first decision of the hand was to put money in: a call or a raise. "
            "A walk in the big blind is not counted.",
            chance=lambda m: m.entering,
            counts=lambda play: play.move is Move.CALL or _raises(play),
        ),
        Statistic(
            id="raise-first-in",
            name="Raise first in",
            definition="You raised, when nobody had yet called or raised.",
            chance=lambda m: m.first_in,
        ),
        Statistic(
            id="three-bet",
            name="Three-bet",
            definition="You re-raised before the first draw, when facing exactly one raise.",
            chance=lambda m: m.street == 0 and not m.drawing and m.bets == 1,
        ),
        Statistic(
            id="steal",
            name="Steal",
            definition="You raised first in from the cutoff, the button or the small blind.",
            chance=lambda m: m.first_in and m.seat in _STEALING,
        ),
        Statistic(
            id="defence",
            name="Blind defence",
            definition="You called or re-raised from a blind, when a steal was the only money in.",
            chance=lambda m: m.facing_a_steal,
            counts=lambda play: play.move is not Move.FOLD,
        ),
        Statistic(
            id="aggression",
            name="Aggression",
            definition="You bet or raised, out of all your checks, calls, folds, bets and raises "
            "after a draw.",
            chance=lambda m: m.street > 0 and not m.drawing,
            by_street=True,
        ),
        Statistic(
            id="went-to-showdown",
            name="Went to showdown",
            definition="You reached a showdown, out of the hands in which you made the first draw.",
        ),
        Statistic(
            id="won-at-showdown",
            name="Won at showdown",
            definition="You took all or part of a pot, out of your showdowns.",
        ),
        Statistic(
            id="cards-drawn",
            name="Cards drawn",
            definition="The average number of cards that you took at a draw. Standing pat is 0.",
            chance=lambda m: m.drawing,
            counts=lambda play: play.cards_drawn,
            is_share=False,
            by_street=True,
            at_draws=True,
        ),
        Statistic(
            id="pat",
            name="Stood pat",
            definition="You took no card, out of all your draws.",
            chance=lambda m: m.drawing,
            counts=lambda play: play.cards_drawn == 0,
            by_street=True,
            at_draws=True,
        ),
        Statistic(
            id="break",
            name="Broke a made hand",
            definition="You drew, when holding a badugi, a queen low or better in 2-7, a jack low "
            "or better in A-5, or a straight or better in five-card draw. In a split game, a hand "
            "made for either half counts, and any that qualifies.",
            chance=lambda m: m.made,
            counts=lambda play: play.cards_drawn > 0,
            by_street=True,
            at_draws=True,
        ),
        Statistic(
            id="improvement",
            name="Draws that hit",
            definition="A draw of one or two cards made a good hand: a badugi, a nine or better in "
            "2-7, an eight or better in A-5, or for high two pair or better, if that qualifies. In "
            "Badeucey and Badacey only the five-card low counts. Beside it is not the baseline but "
            "the exact chance, from the cards that you had not seen. The difference is luck.",
            by_street=True,
            at_draws=True,
        ),
        Statistic(
            id="fold-to-pat",
            name="Fold to a pat hand",
            definition="You folded, when facing a bet or raise from a player who had stood pat.",
            chance=lambda m: not m.drawing and m.bettors_draw == 0,
            counts=lambda play: play.move is Move.FOLD,
            by_street=True,
        ),
        Statistic(
            id="bet-after-drawing-fewer",
            name="Bet after drawing fewer",
            definition="You bet, when nobody had yet and you had drawn fewer than every opponent.",
            chance=lambda m: not m.drawing and m.bets == 0 and m.drew_fewer,
            by_street=True,
        ),
    )
}
# A figure of fewer chances than this is mostly noise, and is starred.
FEW_CHANCES = 30


@dataclass(frozen=True, kw_only=True)
class Figure:
    """A share from 0 to 1, or a number of cards. None where there has been no chance yet."""

    chances: int = 0
    value: float | None = None
    # The 95% interval.
    low: float | None = None
    high: float | None = None
    # What the baseline would have done with the same cards in the same spots.
    baseline: float | None = None


@dataclass(frozen=True, kw_only=True)
class PlayerStatistic(Figure):
    id: str
    name: str
    definition: str
    by_seat: dict[str, Figure]
    # The keys are "1" to "3": the draw, or the draw before the betting round.
    by_street: dict[str, Figure]

    def shown(self, value: float | None) -> str:
        if value is None:
            return "-"
        return f"{value:.0%}" if STATISTICS[self.id].is_share else f"{value:.2f}"

    def shown_interval(self) -> str:
        low, high = self.shown(self.low), self.shown(self.high)
        return "" if self.low is None else f"{low.removesuffix('%')} to {high}"


@dataclass(frozen=True, kw_only=True)
class StatisticsReport(Rated):
    player: str | None
    game: str | None
    hands: int
    # Hands of a game or betting that is not priced are left out, unless the filter chooses it.
    other_hands: int
    unreviewed_hands: int
    simulated: bool
    statistics: list[PlayerStatistic]


@dataclass(frozen=True, kw_only=True)
class StartingHands:
    game: str
    name: str
    # The rates are in big bets if this is true, and otherwise in big blinds.
    in_limit: bool
    hands: int
    # The share in which the player put money in by choice.
    played: float
    # The mean result of one hand, and the half-width of its 95% interval.
    result: float
    result_error: float | None
    # The loss to mistakes in all of these hands, or None if none of them is priced.
    lost: float | None


class SeatHands(NamedTuple):
    """One kind of starting hand in one seat."""

    game: str
    in_limit: bool
    name: str
    seat: str
    hands: int
    # The share that was played, by the player and by the baseline in the same spots.
    played: float
    baseline: float
    # The mean result of one hand.
    result: float

    @property
    def apart(self) -> float:
        """How much more often than the baseline it was played, less what chance would give."""
        chance = 2 * sqrt(self.baseline * (1 - self.baseline) / self.hands)
        gap = self.played - self.baseline
        return copysign(max(abs(gap) - chance, 0), gap)

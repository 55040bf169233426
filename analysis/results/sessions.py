"""A player's results by session and in all, split into luck and skill."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from analysis.results.selection import Selection
from analysis.results.tournaments import Outcome, Return
from analysis.results.units import InUnit, Rated
from analysis.results.unjudged import Unjudged

BREAK_MINUTES = 30


class GameResult(NamedTuple):
    # The id of a draw game, or the name of another.
    game: str
    hands: int
    net: Decimal


@dataclass(frozen=True, kw_only=True)
class Session(InUnit, Outcome):
    """One tournament, or hands in one currency with no break of over BREAK_MINUTES.

    Filters choose among a session's hands, and never split it. The `Outcome` is a tournament's.
    """

    # The time of its first hand, whatever the filters. `start` and `end` are of the chosen hands.
    began: datetime
    start: datetime
    end: datetime
    currency: str
    # These two count only the draw games.
    games: list[str]
    hands: int
    # `net` covers every game, and the next two cover the games that are not reviewed.
    net: Decimal
    other_hands: int
    other_net: Decimal
    by_game: list[GameResult]
    # A hand of another game is damaged, or was skipped by an earlier release and not read since.
    may_be_partial: bool
    # The part of `net` that was luck.
    net_luck: Decimal
    net_luck_error: Decimal | None
    # Hands of that time that were rejected, and so are missing from every figure.
    rejected_hands: int
    # When a review last changed what was said of one of its hands.
    repriced_at: datetime | None
    # These two are set only for a tournament.
    tournament: str | None
    room: str | None
    # The priced hands in the other unit, which count only toward the figures in money.
    other_unit_hands: int
    unjudged: Unjudged = field(default_factory=Unjudged)
    # The rest is of the priced hands in the session's own unit, and None if there are none.
    priced_hands: int
    result: float | None
    luck: float | None
    luck_error: float | None
    deal_luck: float | None
    draw_luck: float | None
    all_in_luck: float | None
    # The result without the luck.
    adjusted: float | None
    # What the decisions lost to the baseline's, and the half-width of its 95% interval.
    loss: float | None
    loss_error: float | None

    def of(self, selection: Selection) -> Selection:
        """The selection's hands that are in this session."""
        return selection._replace(
            since=self.start,
            until=self.end,
            currency=self.currency,
            in_tournament=self.tournament is not None,
            tournament=self.tournament,
            room=self.room or selection.room,
        )


@dataclass(frozen=True, kw_only=True)
class Total:
    """All sessions in one currency. Rates are of the priced hands in the report's unit."""

    currency: str
    # Chips are of play money if that is what their tournaments cost.
    play_money: bool
    hands: int
    net: Decimal
    other_hands: int
    other_net: Decimal
    by_game: list[GameResult]
    net_luck: Decimal
    net_luck_error: Decimal | None
    # Bets grow in a tournament, so a win rate says little of its hands.
    tournaments: int
    returns: list[Return]
    unjudged: Unjudged
    priced_hands: int
    win_rate: float | None
    win_rate_error: float | None
    adjusted_win_rate: float | None
    adjusted_win_rate_error: float | None
    loss_per_100: float | None
    loss_per_100_error: float | None
    # These cover all big-bet hands, priced or not, and the rate is in big blinds per 100.
    big_blind_hands: int
    big_blind_win_rate: float | None
    big_blind_win_rate_error: float | None


@dataclass(frozen=True, kw_only=True)
class SessionsReport(Rated):
    player: str | None
    game: str | None
    simulated: bool
    unreviewed_hands: int
    # The player's rejected hands in the chosen days. No other filter can apply to them.
    rejected_hands: int
    totals: list[Total]
    sessions: list[Session]

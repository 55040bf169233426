"""Whose hands to look at, and which."""

from datetime import date, datetime, time
from typing import NamedTuple

from analysis.poker.games import GAMES, Betting
from analysis.poker.money import PLAY_MONEY
from analysis.review.decision import FAULTS
from analysis.zones import as_stored, in_zone

# As a filter, this selects any betting but limit.
BIG_BLINDS = "big blinds"


class Selection(NamedTuple):
    # A screen name or a student's name. None selects everyone, whose costs must never be pooled.
    player: str | None
    game: str | None = None
    is_student: bool = False
    # Leave out the rooms in which the screen name is a student's.
    only_unfiled: bool = False
    # A Betting, or BIG_BLINDS.
    betting: str | None = None
    # This filters nothing. It fixes the unit of rates, which the hands otherwise decide.
    rates_in_limit: bool | None = None
    stakes: str | None = None
    in_tournament: bool | None = None
    # These bound the number of players dealt in.
    fewest_players: int | None = None
    most_players: int | None = None
    seat: str | None = None
    # The stack before the hand, in the hand's unit, must be at least the first and under the
    # second.
    least_depth: float | None = None
    under_depth: float | None = None
    # A `Stage` of a tournament.
    stage: str | None = None
    # These times are in UTC, and both ends are included.
    since: datetime | None = None
    until: datetime | None = None
    currency: str | None = None
    room: str | None = None
    tournament: str | None = None
    # Hands from memory are no fair sample, so a rate has them only when they are asked for.
    with_entered: bool = False
    # True selects only play money, and False none. By default a list has both, and a rate has play
    # money only if that is all there is.
    play_money: bool | None = None
    # The zone that times are shown in, and the one whose midnight starts a day that is asked for.
    zone: str = "UTC"
    zone_of_days: str = "UTC"

    def between(self, first: date | None, last: date | None) -> "Selection":
        """Returns the selection limited to those whole days, both included."""
        return self._replace(
            since=as_stored(first, time.min, self.zone_of_days) if first else None,
            until=as_stored(last, time.max, self.zone_of_days) if last else None,
        )

    def of(self, whose: "Selection") -> "Selection":
        """Returns the same filters, applied to the player of another selection."""
        return self._replace(
            player=whose.player, is_student=whose.is_student, only_unfiled=whose.only_unfiled
        )

    def only_in(self, in_limit: bool) -> "Selection":
        """The hands that count in that unit, for a list that stands beside a rate."""
        return self._replace(betting=self.betting or (Betting.LIMIT if in_limit else BIG_BLINDS))

    def described(self) -> list[str]:
        """The filters, in words.

        >>> Selection("Hero", "27td", fewest_players=3, most_players=4).described()
        ['2-7 triple draw', '3 to 4 players']
        """
        sizes = sorted({self.fewest_players, self.most_players} - {None}, key=str)
        size = " to ".join(map(str, sizes)) + (" or more" if self.most_players is None else "")
        words = (
            self.game and GAMES[self.game].name,
            "half pot, pot limit and no limit" if self.betting == BIG_BLINDS else self.betting,
            self.stakes,
            self.play_money and PLAY_MONEY,
            {True: "tournaments", False: "cash games", None: None}[self.in_tournament],
            sizes and f"{size} players",
            self.seat,
            self.least_depth and f"stacks of {self.least_depth:g} or more",
            self.under_depth and f"stacks under {self.under_depth:g}",
            self.stage,
            self.with_entered and "imported and entered hands",
            self.since and f"from {self._day(self.since)}",
            self.until and f"to {self._day(self.until)}",
        )
        return [word for word in words if isinstance(word, str)]

    def _day(self, stored: datetime) -> str:
        day, shown = in_zone(stored, self.zone_of_days), in_zone(stored, self.zone)
        return f"{day:%d %b %Y}" if day.utcoffset() == shown.utcoffset() else f"{day:%d %b %Y %Z}"


class PlayMoney(NamedTuple):
    """Whether a player's selected hands are all for play money, and else how many are left out."""

    play_money: bool = False
    play_money_hands: int = 0


class Picked(NamedTuple):
    """Among a selection's hands: only those with these numbers, or with this tag."""

    numbers: tuple[str, ...] = ()
    tag: str | None = None


EVERYONE, ALL_HANDS = Selection(None), Picked()


class Choices(NamedTuple):
    """What the filters can be set to."""

    games: list[str]
    bettings: list[str]
    stakes: list[str]
    # The number of hands from memory.
    entered: int
    has_play_money: bool
    has_tournaments: bool


class OffChart(NamedTuple):
    """Selects the hands that were played too loosely, or else too tightly."""

    loose: bool
    # If true, hands are compared with the baseline's chart, even if the coach has one.
    baseline: bool = False


class Search(NamedTuple):
    # Cards of the starting hand, with or without suits, or else a part of the hand's number.
    cards: str = ""
    # The start of the draws, such as "2 1 pat".
    draws: str = ""
    start_group: str | None = None
    # With either of these, a hand is listed by that decision and not by its worst.
    leak: str | None = None
    off_chart: OffChart | None = None
    # The verdicts that the listed decision may have.
    verdicts: tuple[str, ...] = ()
    # The pot is in big bets in limit, and otherwise in big blinds.
    least_pot: float | None = None
    ticked: bool | None = None
    # This keeps only sure faults, and lists a hand by its most typical one. The order "typical"
    # needs it.
    only_sure: bool = False
    order: str = "newest"


WORST_FIRST = Search(verdicts=tuple(map(str, FAULTS)), order="worst")
TYPICAL_FAULTS = Search(only_sure=True, order="typical")

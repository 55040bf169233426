"""Limit hands count in big bets, and all others in big blinds. No figure mixes the two."""

from dataclasses import dataclass, field

from analysis.poker.money import unit_of
from analysis.results.unjudged import Unjudged


def rate_unit(in_limit: bool) -> str:
    return f"{unit_of(in_limit)} per 100 hands"


@dataclass(frozen=True, kw_only=True)
class InUnit:
    """A record whose amounts are all in one unit."""

    in_limit: bool
    unit: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "unit", unit_of(self.in_limit))


@dataclass(frozen=True, kw_only=True)
class Rated(InUnit):
    """A report on many hands, whose `unit` is that of its rates."""

    # The number of priced hands that are left out for being in the other unit.
    other_unit_hands: int
    # Whether its hands are of play money, and else the play-money hands that it leaves out.
    play_money: bool = False
    play_money_hands: int = 0
    unjudged: Unjudged = field(default_factory=Unjudged)

    def __post_init__(self) -> None:
        object.__setattr__(self, "unit", rate_unit(self.in_limit))

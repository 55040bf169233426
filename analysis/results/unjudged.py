"""The decisions that have no price, and the money in their hands."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple, Self


class UnjudgedSums(NamedTuple):
    """The sums over the hands in one currency. Money is in hundredths."""

    currency: str
    decisions: int
    hands: int
    unpriced_hands: int
    net: int
    won_and_lost: int
    won_and_lost_in_all: int


@dataclass(frozen=True, kw_only=True)
class UnjudgedMoney:
    currency: str
    # The wins plus the losses of those hands, and their share of the same for all the hands.
    won_and_lost: Decimal
    share: float
    # The wins less the losses.
    net: Decimal


@dataclass(frozen=True, kw_only=True)
class Unjudged:
    decisions: int = 0
    # The hands that have such a decision, and those of them in which nothing was judged.
    hands: int = 0
    unpriced_hands: int = 0
    money: list[UnjudgedMoney] = field(default_factory=list)

    @property
    def highest_share(self) -> float:
        """The largest share of any one currency's money that is in unjudged hands."""
        return max((each.share for each in self.money), default=0.0)

    @classmethod
    def of(cls, *currencies: UnjudgedSums) -> Self:
        some = sorted((each for each in currencies if each.hands), key=lambda each: -each.hands)
        return cls(
            decisions=sum(each.decisions for each in some),
            hands=sum(each.hands for each in some),
            unpriced_hands=sum(each.unpriced_hands for each in some),
            money=[
                UnjudgedMoney(
                    currency=each.currency,
                    won_and_lost=Decimal(each.won_and_lost).scaleb(-2),
                    share=each.won_and_lost / max(each.won_and_lost_in_all, 1),
                    net=Decimal(each.net).scaleb(-2),
                )
                for each in some
            ],
        )

"""A tournament's result in money, the return over many, and what one pays."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple


class Stage(StrEnum):
    """A stage of a tournament. A hand has the last of these that is known to apply."""

    EARLY = "early"
    LAST_TABLE = "last table"
    BUBBLE = "bubble"
    IN_THE_MONEY = "in the money"
    HEADS_UP = "heads-up"


class PrizeSource(StrEnum):
    SUMMARY = "summary"
    TYPED = "typed"
    ALIKE = "typed for all like it"


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """The result of a whole tournament, whatever the filters. What is not known is None."""

    buy_in: str | None = None
    place: int | None = None
    # The prize as the room wrote it.
    prize: str | None = None
    # The player's own entries, re-entries included.
    entries: int | None = None
    # The cost of those entries, and of rebuys and add-ons.
    paid: Decimal | None = None
    paid_in: str | None = None
    bounties: Decimal | None = None
    # The prize and the bounties.
    won: Decimal | None = None
    won_in: str | None = None
    # The profit is also None if the entry and the winnings are in different currencies.
    profit: Decimal | None = None


class Return(NamedTuple):
    """The totals of the tournaments whose profit is known, in one currency."""

    currency: str
    tournaments: int
    paid: Decimal
    won: Decimal
    profit: Decimal
    # The profit over what was paid.
    roi: float | None


def returns_of(outcomes: Sequence[Outcome]) -> list[Return]:
    """Returns the totals for each currency, the one with the most tournaments first."""
    known, found = [each for each in outcomes if each.profit is not None], []
    for currency in sorted({str(each.won_in) for each in known}):
        theirs = [each for each in known if each.won_in == currency]
        paid = sum((each.paid or Decimal(0) for each in theirs), Decimal(0))
        won = sum((each.won or Decimal(0) for each in theirs), Decimal(0))
        roi = float(won / paid - 1) if paid else None
        found.append(Return(currency, len(theirs), paid, won, won - paid, roi))
    return sorted(found, key=lambda each: -each.tournaments)


@dataclass(frozen=True, kw_only=True)
class Payouts:
    tournament: str
    room: str
    # The prizes run from first place down. If they are not known, this is empty and has no source.
    prizes: list[Decimal]
    currency: str | None
    source: PrizeSource | None
    entrants: int | None
    has_bounties: bool
    # The draw hands that were played with everyone who was left at the table.
    last_table_hands: int

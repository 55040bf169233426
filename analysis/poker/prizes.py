"""What a tournament pays, and lists of amounts as people type them."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.poker.money import SIGNS

# These stand in for a currency.
TICKETS, PERCENT = "tickets", "%"
MOST_PRIZES = 10_000

_SIGNS = "".join(SIGNS.values())
_UNIT = re.compile(rf"[{_SIGNS}%]|\b[A-Za-z]{{3}}$")
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_NUMBER = re.compile(r"\d{1,12}(?:\.\d{1,2})?|\.\d{1,2}")


class Prizes(NamedTuple):
    # The amounts are in hundredths, from first place down.
    amounts: tuple[int, ...]
    # The currency is empty if it is not known.
    currency: str = ""

    def for_the_last(self, players: int) -> tuple[int, ...]:
        return (*self.amounts, *[0] * players)[:players]

    def are_at_stake(self, players: int) -> bool:
        """Returns False if everyone who is left will get the same prize."""
        return len({*self.for_the_last(players)}) > 1

    def change_the_play(self, players: int) -> bool:
        """Returns False if all places but first pay the same, as every chip then has one value."""
        return len({*self.for_the_last(players)[1:]}) > 1

    def in_money(self, hundredths: float) -> str:
        """
        >>> [Prizes((), unit).in_money(41.6) for unit in ("USD", "FPP", PERCENT, "")]
        ['$0.42', '0.42 FPP', '0.42% of the prize pool', '0.42']
        """
        digits = f"{hundredths / 100:,.2f}".removesuffix(".00")
        if self.currency == PERCENT:
            return f"{digits}% of the prize pool"
        sign = SIGNS.get(self.currency)
        return f"{sign}{digits}" if sign else f"{digits} {self.currency}".rstrip()

    def __str__(self) -> str:
        """Returns the prizes as text that `read_prizes` can parse."""
        sign = SIGNS.get(self.currency, "")
        form = "{}%" if self.currency == PERCENT else f"{sign}{{}}"
        amounts = (str(Decimal(each).scaleb(-2)).removesuffix(".00") for each in self.amounts)
        return ", ".join(map(form.format, amounts))


def read_amounts(text: str, example: str) -> list[int]:
    """Parses amounts into hundredths. A comma marks thousands only if it is not the separator.

    >>> read_amounts("500,300", ""), read_amounts("$1,500, $900.50", "")
    ([50000, 30000], [150000, 90050])
    """
    bare = _UNIT.sub(" ", unicodedata.normalize("NFKC", text).strip())
    words = [word.strip(",") for word in re.split(r"[\s;/]+", bare) if word.strip(",")]
    is_grouped = len(words) > 1 or bare != text.strip()
    numbers = [
        number
        for word in words
        for number in (
            [word.replace(",", "")] if is_grouped and _GROUPED.fullmatch(word) else word.split(",")
        )
    ]
    if not numbers or not all(map(_NUMBER.fullmatch, numbers)):
        raise StandpatError(
            f"'{text:.60}' is not a list of amounts. Give numbers of up to 12 digits and two "
            f"decimals, such as {example}."
        )
    return [int(100 * Decimal(number)) for number in numbers]


def read_prizes(text: str) -> Prizes | None:
    """Parses a list of prizes, or returns None for empty text."""
    if not text.strip():
        return None
    amounts = read_amounts(text, "50,30,20")
    if len(amounts) > MOST_PRIZES:
        raise StandpatError(f"Give at most {MOST_PRIZES:,} prizes.")
    if amounts != sorted(amounts, reverse=True) or not amounts[0]:
        raise StandpatError(
            f"In '{text:.60}', first place must pay something, and no later place more than an "
            "earlier one. Give the prizes from first place down, such as 50,30,20."
        )
    found = _UNIT.search(text.strip())
    unit = found[0] if found else ""
    currency = next((code for code, sign in SIGNS.items() if sign == unit), unit.upper())
    return Prizes(tuple(filter(None, amounts)), currency)

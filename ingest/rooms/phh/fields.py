"""The fields of a PHH hand, each checked for its type as it is asked for."""

import re
import tomllib
from datetime import UTC, datetime, time, tzinfo
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from analysis.poker.dealer import IllegalHand
from ingest.files.limits import AMOUNT_DIGITS
from ingest.rooms.phh.cutter import QUOTE
from ingest.rooms.times import PLACES_BY_LABEL, zone_of

Kind = TypeVar("Kind")

# What `inf`, an unknown stack, stands for.
ENDLESS = 10**AMOUNT_DIGITS * 100
# The parser's memory grows with the square of a dotted key's length.
_MOST_DOTS_IN_A_LINE = 200


def to_hundredths(value: object) -> int | None:
    """None unless it is an amount."""
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        return None
    exact = Decimal(value)
    if not exact.is_finite():
        return ENDLESS if exact.is_infinite() and not exact.is_signed() else None
    if exact.adjusted() >= AMOUNT_DIGITS:
        return None
    # A writer that works in floating point leaves such as 0.30000000000000004.
    chips = round(exact * 100)
    return chips if abs(exact * 100 - chips) < Decimal("1e-4") else None


class Fields:
    def __init__(self, text: str) -> None:
        self._text = text
        try:
            if any(line.count(".") > _MOST_DOTS_IN_A_LINE for line in text.split("\n")):
                raise RecursionError
            self.values: dict[str, Any] = tomllib.loads(text, parse_float=Decimal)
        except RecursionError:
            raise IllegalHand("this PHH hand is nested too deeply") from None
        except (ValueError, InvalidOperation) as error:
            reason, _, place = str(error).partition(" (at ")
            line = int(found[1]) - 1 if (found := re.match(r"line (\d+)", place)) else 0
            raise IllegalHand(f"this PHH hand is not valid TOML: {reason:.120}", line) from None

    def line_of(self, key: str) -> int:
        found = re.search(rf"^{QUOTE}{key}{QUOTE}\s*=", self._text, re.MULTILINE)
        return self._text.count("\n", 0, found.start()) if found else 0

    def wrong(self, key: str, wanted: str) -> IllegalHand:
        fault = "must be" if key in self.values else "is missing; it must be"
        return IllegalHand(f"the PHH field {key} {fault} {wanted}", self.line_of(key))

    def optional(self, key: str, kind: type[Kind], wanted: str) -> Kind | None:
        value = self.values.get(key)
        if value is not None and type(value) is not kind:
            raise self.wrong(key, wanted)
        return value

    def words(self, key: str) -> str | None:
        """Text, or a whole number as text."""
        value = self.values.get(key)
        return str(value) if type(value) is int else self.optional(key, str, "text")

    def listed(self, key: str, kind: type[Kind], wanted: str, count: int = 0) -> list[Kind]:
        values = self.values.get(key)
        fits = isinstance(values, list) and all(type(value) is kind for value in values)
        if not values or not fits or len(values) != (count or len(values)):
            raise self.wrong(key, f"a list of {wanted}")
        return list(values)

    def amount(self, key: str) -> int:
        chips = to_hundredths(self.values.get(key))
        if chips is None or not 0 < chips < ENDLESS:
            raise self.wrong(key, f"an amount of up to {AMOUNT_DIGITS} digits and 2 decimals")
        return chips

    def amounts(self, key: str, count: int = 0, least: int = 0) -> list[int]:
        values = self.values.get(key)
        found = [to_hundredths(value) for value in values] if isinstance(values, list) else [None]
        chips = [amount for amount in found if amount is not None and amount >= least]
        if not len(chips) == len(found) == (count or len(found)):
            each = f"one amount for each player, of up to {AMOUNT_DIGITS} digits and 2 decimals"
            raise self.wrong(key, f"a list of {each}")
        return chips

    def played_at(self) -> datetime:
        """A hand with no date is put at the start of 1970."""
        year, month, day = (self.optional(k, int, "a number") for k in ("year", "month", "day"))
        clock = self.optional("time", time, "a time such as 20:15:00") or time()
        try:
            date = datetime(year or 1970, month or 1, day or 1, tzinfo=UTC)
            return datetime.combine(date, clock, self._zone()).astimezone(UTC)
        except (ValueError, OverflowError):
            raise self.wrong("day", "part of a real date") from None

    def _zone(self) -> tzinfo:
        if not (name := self.words("time_zone")):
            return zone_of(self.words("time_zone_abbreviation") or "UTC")
        try:
            return ZoneInfo(name)
        except (KeyError, ValueError, OSError, TypeError, ImportError, RecursionError):
            if name in PLACES_BY_LABEL:
                return zone_of(name)
            raise self.wrong("time_zone", "a zone such as America/Toronto") from None

"""Times are stored in UTC, with no zone attached. People read them in their own."""

from datetime import UTC, date, datetime, time
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from analysis.errors import StandpatError


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def in_zone(stored: datetime, zone: str) -> datetime:
    """
    >>> f"{in_zone(datetime.fromisoformat('2025-07-04 00:05'), 'America/Chicago'):%d %b %H:%M}"
    '03 Jul 19:05'
    """
    return stored.replace(tzinfo=UTC).astimezone(ZoneInfo(zone))


def today(zone: str) -> date:
    return in_zone(utc_now(), zone).date()


def as_stored(day: date, at: time, zone: str) -> datetime:
    # In the first and last years that Python has, a zone's offset could overflow.
    day = min(max(day, date(2, 1, 1)), date(9998, 12, 31))
    return datetime.combine(day, at, ZoneInfo(zone)).astimezone(UTC).replace(tzinfo=None)


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


@cache
def all_zones() -> list[str]:
    """The zones named after places, and UTC."""
    places = [zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")]
    return ["UTC", *sorted(places)]


def find_zone(typed: str) -> str:
    """Finds a time zone by its name or its city, in any letter case.

    >>> find_zone("new york"), find_zone("europe/berlin"), find_zone("utc")
    ('America/New_York', 'Europe/Berlin', 'UTC')
    """
    known = {city_of(zone).lower(): zone for zone in all_zones()}
    known |= {zone.lower().replace("_", " "): zone for zone in available_timezones()}
    wanted = typed.strip().lower().replace("_", " ")
    if wanted in known:
        return known[wanted]
    near = get_close_matches(wanted, known, 1, cutoff=0.8)
    advice = f"Did you mean {known[near[0]]}?" if near else "Give one such as America/New_York."
    raise StandpatError(f"There is no time zone '{typed}'. {advice}")

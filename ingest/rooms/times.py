"""How rooms write dates, times and zones."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from analysis.poker.dealer import IllegalHand

EASTERN = ZoneInfo("America/New_York")
# Rooms write CET in June too, so a label stands for a place and not for an offset.
# They write China's time as CCT, which leaves CST for Chicago.
_LABELS = {
    "UTC": "UTC GMT",
    "Pacific/Honolulu": "HT HST",
    "America/Anchorage": "AKT AKST AKDT",
    "America/Los_Angeles": "PT PST PDT",
    "America/Denver": "MT MST MDT",
    "America/Chicago": "CT CST CDT",
    "America/New_York": "ET EST EDT",
    "America/Halifax": "AT AST ADT",
    "America/St_Johns": "NT NST NDT",
    "America/Argentina/Buenos_Aires": "ART",
    "America/Sao_Paulo": "BRT BRST",
    "Europe/Lisbon": "WET WEST BST",
    "Europe/Paris": "CET CEST MEZ MESZ",
    "Europe/Athens": "EET EEST",
    "Europe/Moscow": "MSK MSD",
    "Asia/Kolkata": "IST",
    "Asia/Shanghai": "CCT",
    "Asia/Hong_Kong": "HKT",
    "Asia/Singapore": "SGT",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWT AWST",
    "Australia/Adelaide": "ACT ACST ACDT",
    "Australia/Sydney": "AET AEST AEDT",
    "Pacific/Auckland": "NZT NZST NZDT",
}
PLACES_BY_LABEL = {label: place for place, labels in _LABELS.items() for label in labels.split()}
# Not from `calendar`, whose names follow the user's language.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

DATE = r"(?P<Y>\d{4})[/-](?P<m>\d\d?)[/-](?P<d>\d\d?)"
WORDED_DATE = rf"(?:\w+,? )?(?P<m>{'|'.join(_MONTHS)})[a-z]*\.? (?P<d>\d\d?),? (?P<Y>\d{{4}})"
# A time without seconds needs a zone after it, to show that it was not cut short.
TIME = r"(?P<H>\d\d?):(?P<M>\d\d?)(?::(?P<S>\d\d?)|(?= \(?[A-Z]))"


def zone_of(label: str) -> tzinfo:
    if label not in PLACES_BY_LABEL:
        raise IllegalHand(
            f"the time is in {label:.20}, a zone that standpat does not know. Have the client "
            "write ET or UTC"
        )
    return ZoneInfo(PLACES_BY_LABEL[label])


def in_utc(stamps: Sequence[re.Match[str]]) -> datetime:
    """The time of a header, from its matches of a date, TIME and a group `zone`, which may be None.

    Of two stamps, one in ET or UTC is the surer, since a player can set any zone.
    """
    if not stamps:
        raise IllegalHand(
            "the header has no time such as 2024/01/31 20:15:00 ET. If a mail program has broken "
            "long lines in two, ask for the file as an attachment"
        )
    other, stamp = stamps[0], stamps[-1]
    if other["zone"] in ("ET", "UTC") and stamp["zone"] != "ET":
        other, stamp = stamp, other
    played_at = _moment(stamp)
    # Once a year New York has the hour from one to two twice, and then the local time tells.
    if other is not stamp and stamp["H"] in ("1", "01"):
        later = played_at.astimezone(EASTERN).replace(fold=1).astimezone(UTC)
        with suppress(IllegalHand):
            return later if _moment(other) == later else played_at
    return played_at


def _moment(stamp: re.Match[str]) -> datetime:
    zone = zone_of(stamp["zone"]) if stamp["zone"] else UTC
    month = _MONTHS.index(stamp["m"]) + 1 if stamp["m"] in _MONTHS else int(stamp["m"])
    year, day, hour, minute = map(int, stamp.group("Y", "d", "H", "M"))
    second = int(stamp["S"] or 0)
    try:
        return datetime(year, month, day, hour, minute, second, 0, zone).astimezone(UTC)
    except (ValueError, OverflowError):
        raise IllegalHand(f"the header's time, {stamp[0]}, is not a real one") from None

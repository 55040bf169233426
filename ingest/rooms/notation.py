"""How rooms write amounts, games, stakes, deals and times."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from analysis.poker.dealer import IllegalHand
from analysis.poker.games import GAMES, Betting, Game
from analysis.poker.money import PLAY_MONEY, SIGNS
from ingest.files.limits import AMOUNT_DIGITS, HAND_NUMBER_CHARACTERS

SUMMARY = "*** SUMMARY ***"
RESHUFFLE = "The deck is reshuffled"
# Stands for the cap when a header says that there is one, but not its amount.
UNSTATED_CAP = 0

# Unicode's currency signs, and the yuan's and yen's own letters.
_SYMBOL = r"[$¢-¥֏؋৳฿៛\u20a0-\u20c0﷼\uff04￠￡￥￦元円]"
SIGN = rf"[A-Z]{{0,3}}{_SYMBOL}|[A-Z]{{2,4}}|Rs\.?|Rp|kr\.?|zł"
_GROUPED = rf"[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,{AMOUNT_DIGITS // 3 - 1}}}"
_IN_FULL = rf"(?:[0-9]{{1,{AMOUNT_DIGITS}}}|{_GROUPED})(?:\.[0-9]{{1,2}})?"
_ZEROS = {"K": 3, "k": 3, "M": 6, "B": 9}
_SHORTENED = r"(?:[0-9]{1,3},?)?[0-9]{1,3}(?:\.[0-9]{1,5})?[KkM]|[0-9]{1,3}(?:\.[0-9]{1,5})?B"
AMOUNT = rf"(?:(?:{SIGN}) ?)?(?:{_IN_FULL}|{_SHORTENED})(?: ?{_SYMBOL})?"
_AMOUNT_PARTS = re.compile(rf"(\D*)([0-9,.]+)([{''.join(_ZEROS)}]?)(.*)")
POINTS = "FPP|FTP|SC|StarsCoin"
_MONEY = re.compile(rf"({AMOUNT}(?:[+/]{AMOUNT})*) ?({POINTS}|[A-Z]{{3}}T?)?")
BETTING = r"(?i:(?:(?:fixed|(?:half[ -]|1/2[ -])?pot|no)[ -])?limit|[fpn]l|hpl)"
CARDS = r"\[([^\[\]]*)\]"
SEAT_NUMBER = r"([0-9]{1,2})"
CARD = "(?:10|[2-9TJQKA])[cdhs]"
# Matches a hero's deal. An opponent's line in stud has one card, or starts with a hidden one.
_DEALT = re.compile(rf"^Dealt to (.+) \[{CARD}(?: {CARD}){{2,}}\]$", re.MULTILINE)

_NAMES = {
    "badugi": ("Badugi",),
    "27td": ("Triple Draw 2-7 Lowball", "2-7 Triple Draw"),
    "a5td": ("Triple Draw A-5 Lowball", "A-5 Triple Draw"),
    "badeucey": ("Badeucey", "Badeucy"),
    "badacey": ("Badacey", "Badacy"),
    "27sd": ("Single Draw 2-7 Lowball", "2-7 Single Draw"),
    "a5sd": ("Single Draw A-5 Lowball", "A-5 Single Draw"),
    "5cd": ("5 Card Draw", "Five Card Draw"),
    "drawmaha": ("Drawmaha",),
    "drawmaha-27": ("2-7 Drawmaha",),
    "drawmaha-a5": ("A-5 Drawmaha",),
    "drawmaha-badugi": ("Badugi Drawmaha",),
    "27razz": ("2-7 Razz",),
    "archie": ("Archie",),
    "duck-flush": ("Duck Flush",),
    "badugi-hilo": ("Badugi High-Low", "Badugi Hi/Lo"),
    "razzdugi": ("Razzdugi",),
}
GAMES_BY_NAME = {name.lower(): GAMES[game] for game, names in _NAMES.items() for name in names}
# Matches the names of the pure draw games, which have neither a board nor open cards.
DRAW_GAME = "|".join(re.escape(name) for name, game in GAMES_BY_NAME.items() if game.only_draws)

CURRENCY_BY_SIGN = {
    **{sign: code for code, sign in SIGNS.items()},
    **dict.fromkeys("¥￥元", "CNY"),
    **{"Rs": "INR", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD"},
    **{"R$": "BRL", "₽": "RUB", "₩": "KRW", "円": "JPY", "₮": "USDT", "₿": "BTC"},
}
_BETTING_BY_INITIAL = {
    **dict.fromkeys("h1", Betting.HALF_POT),
    "p": Betting.POT_LIMIT,
    "n": Betting.NO_LIMIT,
}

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
# These are not taken from `calendar`, whose names depend on the user's locale.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

DATE = r"(?P<Y>\d{4})[/-](?P<m>\d\d?)[/-](?P<d>\d\d?)"
WORDED_DATE = rf"(?:\w+,? )?(?P<m>{'|'.join(_MONTHS)})[a-z]*\.? (?P<d>\d\d?),? (?P<Y>\d{{4}})"
# A time without seconds needs a zone after it, to show that it was not cut short.
TIME = r"(?P<H>\d\d?):(?P<M>\d\d?)(?::(?P<S>\d\d?)|(?= \(?[A-Z]))"


class Terms(NamedTuple):
    """The facts in a header that stay the same from hand to hand. Each is a field of `Hand`."""

    game: Game
    betting: Betting
    currency: str
    tournament: str | None
    big_blind: int
    big_bet: int | None
    buy_in: str | None = None
    cap: int | None = None


class Header(NamedTuple):
    room: str
    number: str
    played_at: datetime
    terms: Terms


@lru_cache(65_536)
def hundredths(amount: str) -> int:
    """Converts text that matches AMOUNT to hundredths."""
    _, digits, scale, _ = _parts(amount)
    return int(Decimal(digits.replace(",", "")).scaleb(2 + _ZEROS.get(scale, 0)))


def _parts(amount: str) -> list[str]:
    """Splits an amount into currency prefix, digits, multiplier (K, M or B) and suffix."""
    return _AMOUNT_PARTS.split(amount)[1:5]


def betting_of(words: str) -> Betting:
    """Returns the kind of betting that is named by text that matches BETTING."""
    return _BETTING_BY_INITIAL.get(words[0].lower(), Betting.LIMIT)


def name_of(game: Game) -> str:
    """Returns the game's name as PokerStars writes it."""
    return _NAMES[game.id][0]


def currency_of(amount: str) -> str:
    """Returns an amount's currency code. An unknown sign is returned as it is written."""
    before, _, _, after = _parts(amount)
    sign = (before or after).strip(". ")
    return CURRENCY_BY_SIGN.get(sign, sign or PLAY_MONEY)


class Money(NamedTuple):
    # In hundredths.
    amount: int
    currency: str


def money_in(words: str) -> Money | None:
    """Parses a buy-in or a prize. Returns None for one that is not money, such as a ticket.

    >>> money_in("$3.20+$0.30 USD"), money_in("100+9"), money_in("350 SC"), money_in("a ticket")
    (Money(amount=350, currency='USD'), Money(amount=10900, currency='play money'), \
Money(amount=35000, currency='SC'), None)
    """
    # A rupee prize has been seen with a space before its decimals.
    if not (found := _MONEY.fullmatch(words.replace(" .", "."))):
        return None
    parts = re.split("[+/]", found[1])
    return Money(sum(map(hundredths, parts)), found[2] or currency_of(parts[0]))


def bet_sizes(stakes: re.Match[str] | None, betting: Betting) -> tuple[int, int | None]:
    """Returns the big blind and the big bet, which is None except in limit.

    A header's stakes are the two bet sizes in limit, and otherwise the blinds.
    """
    if not stakes or not 0 < hundredths(stakes[1]) <= hundredths(stakes[2]):
        raise IllegalHand("the header has no stakes such as $1/$2")
    low, high = hundredths(stakes[1]), hundredths(stakes[2])
    return (low, high) if betting is Betting.LIMIT else (high, None)


def hand_number(text: str) -> str:
    if not 0 < len(text) <= HAND_NUMBER_CHARACTERS:
        raise IllegalHand(f"the hand number is not 1 to {HAND_NUMBER_CHARACTERS} characters long")
    return text


def heroes_dealt_to(text: str, after_name: str = "") -> list[str]:
    """The players whose starting cards the text shows, even if it is damaged."""
    heroes: list[str] = []
    for name in (found.removesuffix(after_name) for found in _DEALT.findall(text)):
        # After a draw, the cards kept come between the name and the new ones.
        if not any(name == hero or name.startswith(f"{hero} [") for hero in heroes):
            heroes.append(name)
    return heroes


def zone_of(label: str) -> tzinfo:
    if label not in PLACES_BY_LABEL:
        raise IllegalHand(
            f"the time is in {label:.20}, a zone that standpat does not know. Have the client "
            "write ET or UTC"
        )
    return ZoneInfo(PLACES_BY_LABEL[label])


def in_utc(stamps: Sequence[re.Match[str]]) -> datetime:
    """Returns a header's time in UTC.

    Each stamp is a match of a date, TIME and an optional group `zone`. Of two stamps, one in ET or
    UTC is preferred, since a player can set the other to any zone.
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
    # When daylight saving ends, 1:00 to 2:00 comes twice in New York. The other stamp tells which
    # of the two is meant.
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

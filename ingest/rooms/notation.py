"""How rooms write amounts, games and stakes."""

import re
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from analysis.poker.dealer import IllegalHand
from analysis.poker.games import GAMES, Betting, Game
from analysis.poker.money import PLAY_MONEY, SIGNS
from ingest.files.limits import AMOUNT_DIGITS, HAND_NUMBER_CHARACTERS
from ingest.rooms.room import Skipped

SUMMARY = "*** SUMMARY ***"
RESHUFFLE = "The deck is reshuffled"

# Unicode's currency signs, and the yuan's and yen's own letters.
_SYMBOL = r"[$¢-¥֏؋৳฿៛\u20a0-\u20c0﷼\uff04￠￡￥￦元円]"
SIGN = rf"[A-Z]{{0,3}}{_SYMBOL}|[A-Z]{{2,4}}|Rs\.?|Rp|kr\.?|zł"
_GROUPED = rf"[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,{AMOUNT_DIGITS // 3 - 1}}}"
_IN_FULL = rf"(?:[0-9]{{1,{AMOUNT_DIGITS}}}|{_GROUPED})(?:\.[0-9]{{1,2}})?"
_ZEROS = {"K": 3, "k": 3, "M": 6, "B": 9}
_SHORTENED = r"(?:[0-9]{1,3},?)?[0-9]{1,3}(?:\.[0-9]{1,5})?[KkM]|[0-9]{1,3}(?:\.[0-9]{1,5})?B"
AMOUNT = rf"(?:(?:{SIGN}) ?)?(?:{_IN_FULL}|{_SHORTENED})(?: ?{_SYMBOL})?"
_AMOUNT_PARTS = re.compile(rf"(\D*)([0-9,.]+)([{''.join(_ZEROS)}]?)(.*)")
BETTING = r"(?i:(?:fixed[ -]|pot[ -]|no[ -])?limit|[fpn]l)"
CARDS = r"\[([^\[\]]*)\]"
SEAT_NUMBER = r"([0-9]{1,2})"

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
# A pattern for the games of rooms that deal neither a board nor open cards in them.
DRAW_GAME = "|".join(name for name, game in GAMES_BY_NAME.items() if game.only_draws)

_OTHER_GAMES = {
    **{name: name for name in ("hold'em", "stud", "razz", "fusion", "pineapple")},
    **{name.lower(): name for name in ("Omaha", "Courchevel", "Irish")},
    "holdem": "hold'em",
    "big o": "Omaha",
}
_OTHER_GAME = re.compile(rf"\b(?:{'|'.join(_OTHER_GAMES)})\b", re.IGNORECASE | re.ASCII)
CURRENCY_BY_SIGN = {
    **{sign: code for code, sign in SIGNS.items()},
    **dict.fromkeys("¥￥元", "CNY"),
    **{"Rs": "INR", "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD"},
    **{"R$": "BRL", "₽": "RUB", "₩": "KRW", "円": "JPY", "₮": "USDT", "₿": "BTC"},
}
_BETTING_BY_INITIAL = {"p": Betting.POT_LIMIT, "n": Betting.NO_LIMIT}


class Terms(NamedTuple):
    """What a header says that holds for hand after hand."""

    game: Game
    betting: Betting
    currency: str
    tournament: str | None
    big_blind: int
    big_bet: int | None
    buy_in: str | None = None


class Header(NamedTuple):
    room: str
    number: str
    played_at: datetime
    terms: Terms


@lru_cache(65_536)
def hundredths(amount: str) -> int:
    """The value of text that matches AMOUNT."""
    _, digits, scale, _ = _parts(amount)
    return int(Decimal(digits.replace(",", "")).scaleb(2 + _ZEROS.get(scale, 0)))


def _parts(amount: str) -> list[str]:
    """The sign before, the digits, the letter for thousands or more, and the sign after."""
    return _AMOUNT_PARTS.split(amount)[1:5]


def betting_of(words: str) -> Betting:
    """For text that matches BETTING."""
    return _BETTING_BY_INITIAL.get(words[0].lower(), Betting.LIMIT)


def name_of(game: Game) -> str:
    """As PokerStars has it."""
    return _NAMES[game.id][0]


def well_known_game(words: str) -> str | None:
    """The family of a game that is not ours."""
    return _OTHER_GAMES[other[0].lower()] if (other := _OTHER_GAME.search(words)) else None


def another_game(words: str) -> Skipped:
    """For a header that names none of our games. Raises IllegalHand if it names no other."""
    if other := well_known_game(words):
        return Skipped(other)
    raise IllegalHand(f"the header names no game that standpat knows: {words:.120}")


def currency_of(amount: str) -> str:
    """A code, or a sign that has no code here, is itself the currency's name."""
    before, _, _, after = _parts(amount)
    sign = (before or after).strip(". ")
    return CURRENCY_BY_SIGN.get(sign, sign or PLAY_MONEY)


def bet_sizes(stakes: re.Match[str] | None, betting: Betting) -> tuple[int, int | None]:
    """The big blind and the big bet. In limit the stakes are the two bets; else, the blinds."""
    if not stakes or not 0 < hundredths(stakes[1]) <= hundredths(stakes[2]):
        raise IllegalHand("the header has no stakes such as $1/$2")
    low, high = hundredths(stakes[1]), hundredths(stakes[2])
    return (low, high) if betting is Betting.LIMIT else (high, None)


def hand_number(text: str) -> str:
    if not 0 < len(text) <= HAND_NUMBER_CHARACTERS:
        raise IllegalHand(f"the hand number is not 1 to {HAND_NUMBER_CHARACTERS} characters long")
    return text

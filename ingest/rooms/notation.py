"""How rooms write amounts, games and stakes."""

import re
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from analysis.poker.dealer import IllegalHand
from analysis.poker.games import GAMES, Game
from analysis.poker.hand import Betting
from analysis.poker.money import PLAY_MONEY, SIGNS
from ingest.limits import AMOUNT_DIGITS, HAND_NUMBER_CHARACTERS
from ingest.rooms.outcome import Skipped

SUMMARY = "*** SUMMARY ***"
RESHUFFLE = "The deck is reshuffled"

_GROUPED = rf"[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,{AMOUNT_DIGITS // 3 - 1}}}"
AMOUNT = (
    rf"[{''.join(SIGNS.values())}]?(?:[0-9]{{1,{AMOUNT_DIGITS}}}|{_GROUPED})(?:\.[0-9]{{1,2}})?"
)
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
}
_OTHER_GAME = re.compile(rf"\b(?:{'|'.join(_OTHER_GAMES)})\b", re.IGNORECASE | re.ASCII)
CURRENCY_BY_SIGN = {sign: code for code, sign in SIGNS.items()}
_ALL_SIGNS = "".join(SIGNS.values())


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
    whole, _, part = amount.lstrip(_ALL_SIGNS).replace(",", "").partition(".")
    return int(whole + part.ljust(2, "0"))


def name_of(game: Game) -> str:
    """As PokerStars has it."""
    return _NAMES[game.id][0]


def another_game(words: str) -> Skipped:
    """For a header that names none of our games. Raises IllegalHand if it names no other."""
    if other := _OTHER_GAME.search(words):
        return Skipped(_OTHER_GAMES[other[0].lower()])
    raise IllegalHand(f"the header names no game that standpat knows: {words:.120}")


def currency_of(amount: str) -> str:
    return CURRENCY_BY_SIGN.get(amount[0], PLAY_MONEY)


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

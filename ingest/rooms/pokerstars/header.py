"""The first line of a hand: its number, game, stakes and time."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from analysis.poker.dealer import IllegalHand
from analysis.poker.games import GAMES, Game
from analysis.poker.hand import Betting
from analysis.poker.money import CHIPS, PLAY_MONEY, SIGNS
from ingest.rooms.outcome import Skipped
from ingest.rooms.pokerstars.cutter import HEADER

GAME_NAMES = {"Badugi": GAMES["badugi"], "Triple Draw 2-7 Lowball": GAMES["27td"]}
# The room's zone labels ignore summer time, so only its ET stamp can be trusted.
EASTERN = ZoneInfo("America/New_York")

_SIGN = f"[{''.join(SIGNS.values())}]?"
# Twelve digits keep every sum of amounts inside a 64-bit column.
AMOUNT = rf"{_SIGN}(?:\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,12}})(?:\.\d{{1,2}})?"

_OPENING = re.compile(HEADER.pattern + r"(\d{1,20}): +(?:\{.*\} +)?(.*)", re.IGNORECASE | re.ASCII)
_GAME = re.compile(rf"({'|'.join(GAME_NAMES)}) ({'|'.join(Betting)})\b", re.IGNORECASE | re.ASCII)
_OTHER_GAMES = {
    **{name: name for name in ("hold'em", "stud", "razz", "fusion")},
    "omaha": "Omaha",
    "courchevel": "Courchevel",
    "single draw 2-7": "2-7 single draw",
    "5 card draw": "five-card draw",
}
_OTHER_GAME = re.compile("|".join(_OTHER_GAMES), re.IGNORECASE | re.ASCII)
_STAKES = re.compile(rf"[( ]({AMOUNT})/({AMOUNT})(?: ([A-Z]{{3}}))?(?:\)| - )")
_TOURNAMENT = re.compile(r"Tournament #(\d+)", re.IGNORECASE)
_TIME = re.compile(r"(\d{4})/(\d\d?)/(\d\d?)(?: -)? (\d\d?):(\d\d?):(\d\d?) \(?(ET|UTC)\b")
_GAMES_BY_NAME = {name.lower(): game for name, game in GAME_NAMES.items()}
_CURRENCY_BY_SIGN = {sign: code for code, sign in SIGNS.items()}
_NOT_DIGITS = str.maketrans("", "", "".join(SIGNS.values()) + ",")


class Header(NamedTuple):
    number: str
    game: Game
    betting: Betting
    played_at: datetime
    currency: str
    tournament: str | None
    big_blind: int
    big_bet: int | None


@lru_cache(4096)
def hundredths(amount: str) -> int:
    """The value of text that matches AMOUNT."""
    whole, _, part = amount.translate(_NOT_DIGITS).partition(".")
    return int(whole + part.ljust(2, "0"))


def read_header(line: str) -> Header | Skipped:
    if not HEADER.match(line):
        raise IllegalHand(
            "this part of a hand has no PokerStars header. Only PokerStars histories in English "
            "can be read; if this is one, its first line is lost"
        )
    if not (opening := _OPENING.match(line)):
        raise IllegalHand("the header has no hand number of 1 to 20 digits")
    number, rest = opening.groups()
    if not (game := _GAME.search(rest)):
        if other := _OTHER_GAME.search(rest):
            return Skipped(_OTHER_GAMES[other[0].lower()])
        raise IllegalHand("the header names no game that standpat knows")
    stakes = _STAKES.search(rest, game.end())
    if not stakes or not 0 < hundredths(stakes[1]) <= hundredths(stakes[2]):
        raise IllegalHand("the header has no stakes such as ($1/$2 USD)")
    low, high = hundredths(stakes[1]), hundredths(stakes[2])
    betting = Betting(game[2].lower())
    tournament = _TOURNAMENT.search(rest)
    cash = stakes[3] or _CURRENCY_BY_SIGN.get(stakes[1][0], PLAY_MONEY)
    return Header(
        number=number,
        game=_GAMES_BY_NAME[game[1].lower()],
        betting=betting,
        played_at=_read_time(rest),
        currency=CHIPS if tournament else cash,
        tournament=tournament[1] if tournament else None,
        # In limit the stakes are the two bet sizes; otherwise they are the blinds.
        big_blind=low if betting is Betting.LIMIT else high,
        big_bet=high if betting is Betting.LIMIT else None,
    )


def _read_time(header: str) -> datetime:
    if not (stamp := _TIME.search(header)):
        raise IllegalHand("the header has no time such as 2024/01/31 20:15:00 ET")
    year, month, day, hour, minute, second = map(int, stamp.groups()[:6])
    zone = EASTERN if stamp[7] == "ET" else UTC
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=zone).astimezone(UTC)
    except (ValueError, OverflowError):
        raise IllegalHand(f"the header's time, {stamp[0]}, is not a real one") from None

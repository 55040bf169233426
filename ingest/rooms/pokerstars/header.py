"""The first line of a hand: its room, number, game, stakes and time."""

import re
from datetime import datetime
from functools import lru_cache

from analysis.poker.dealer import IllegalHand
from analysis.poker.money import CHIPS
from ingest.rooms.notation import (
    AMOUNT,
    BETTING,
    DRAW_GAME,
    GAMES_BY_NAME,
    Header,
    Terms,
    another_game,
    bet_sizes,
    betting_of,
    currency_of,
    hand_number,
    hundredths,
)
from ingest.rooms.pokerstars import ROOM
from ingest.rooms.room import Skipped
from ingest.rooms.times import DATE, TIME, in_utc

_AFTER_THE_NAME = r" (?:Zoom |Home |Home Game )?(?:Hand|Game) (?:#|(?=[0-9]))([0-9a-z-]*):"
_WORD = r"[\w.&'!+-]{1,30}"
# These names are known even in mid-line. Any other counts only at the start of one.
OPENING = re.compile(
    rf"(PokerStars(?:\.[a-z]{{2,3}})?|Phenom Poker|PPPoker){_AFTER_THE_NAME}", re.I | re.ASCII
)
ANY_OPENING = re.compile(rf"(?=[^\W_])({_WORD}(?: {_WORD}){{0,20}}?){_AFTER_THE_NAME}", re.I)

_CLUB = re.compile(r" *(?:\{.*\} +)?")
_GAME = re.compile(rf"({DRAW_GAME}) ({BETTING})\b", re.I | re.ASCII)
_STAKES = re.compile(rf"[( ]({AMOUNT})/({AMOUNT})(?: ([A-Z]{{2,4}}))?(?:\)| - )")
_TOURNAMENT = re.compile(
    rf"(?i:Tournament) #([\w-]+)"
    rf"(?:, +((?:{AMOUNT}(?:\+{AMOUNT})+(?= )|\S+\+\S+|(?i:Freeroll))(?: [A-Z]{{3}}T?\b)?))?"
)
_TERMS_END = re.compile(r" - \d{4}[/-]")
_TIME = re.compile(rf"{DATE}(?: -)? {TIME}(?: \(?(?P<zone>[A-Z]+))?", re.ASCII)
_BLIND = re.compile(rf": posts (small|big) blind ({AMOUNT})$", re.MULTILINE)


def read_header(text: str) -> Header | Skipped:
    """From the text of a hand that starts with ANY_OPENING."""
    line = text.partition("\n")[0]
    opening = ANY_OPENING.match(line)
    if not opening:
        raise IllegalHand("the header is not understood")
    room = ROOM if opening[1].lower().startswith("pokerstars") else opening[1]
    end = _TERMS_END.search(line, opening.end())
    terms = _read_terms(line[opening.end() : end.start() + 3 if end else None])
    if isinstance(terms, Skipped):
        return terms
    if room != ROOM and terms.big_bet:
        terms = _by_the_blinds(terms, terms.big_bet, text)
    played_at = read_time(line, end.start() if end else 0)
    return Header(room, hand_number(opening[2]), played_at, terms)


def read_time(line: str, at: int = 0) -> datetime:
    return in_utc([*_TIME.finditer(line, at)][:2])


@lru_cache(1024)
def _read_terms(words: str) -> Terms | Skipped:
    words = _CLUB.sub("", words, count=1)
    if not (game := _GAME.search(words)):
        return another_game(words)
    betting, stakes = betting_of(game[2]), _STAKES.search(words, game.end())
    sizes, tournament = bet_sizes(stakes, betting), _TOURNAMENT.search(words)
    cash = stakes[3] or currency_of(stakes[1]) if stakes else CHIPS
    number, buy_in = tournament.groups() if tournament else (None, None)
    currency = CHIPS if tournament else cash
    return Terms(GAMES_BY_NAME[game[1].lower()], betting, currency, number, *sizes, buy_in)


def _by_the_blinds(terms: Terms, high: int, text: str) -> Terms:
    """Another room's pair may be the blinds even in limit. The posts tell which."""
    # The first of each: a later big blind may be a straddle.
    posts = {blind: hundredths(amount) for blind, amount in _BLIND.findall(text)[::-1]}
    if posts.get("big") == high or posts == {"small": terms.big_blind}:
        return terms._replace(big_blind=high, big_bet=2 * high)
    return terms

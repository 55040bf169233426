"""Read the text of one Full Tilt hand."""

import re
from collections.abc import Iterator
from datetime import datetime

from analysis.poker.dealer import IllegalHand
from analysis.poker.games import Betting
from analysis.poker.hand import Hand, Move, Payout
from analysis.poker.money import CHIPS
from ingest.rooms.notation import (
    AMOUNT,
    BETTING,
    CARDS,
    DATE,
    DRAW_GAME,
    GAMES_BY_NAME,
    RESHUFFLE,
    SEAT_NUMBER,
    TIME,
    UNSTATED_CAP,
    WORDED_DATE,
    Header,
    Terms,
    bet_sizes,
    betting_of,
    currency_of,
    hand_number,
    heroes_dealt_to,
    hundredths,
    in_utc,
)
from ingest.rooms.other_games import Heading, Ledger, OtherGame, another_game, hero_of, skip
from ingest.rooms.room import OtherHand, Room, Skipped
from ingest.rooms.sheet import Play, PlayerLine, TotalledSheet, discard, wagering

NAME = "Full Tilt"
_OPENING = re.compile(r"Full ?Tilt ?Poker Game (?:#|(?=[0-9]))([0-9]*):")

# A cap table has "$60 Cap No Limit", "$60 No Limit" or, in the later header, only "CAP NL".
_GAME = re.compile(
    rf" - (?:(?P<cap>{AMOUNT}) )?(?P<capped>(?i:cap) )?(?P<betting>{BETTING}) "
    rf"(?P<name>(?i:{DRAW_GAME})) - ",
    re.ASCII,
)
_STAKES = re.compile(rf" - ({AMOUNT})/({AMOUNT})(?: Ante {AMOUNT})? - ")
_TABLE = re.compile(r" (?:.* \((\d+)\), )?(?:Table )?(.*?)(?: \([^()]*\))? - ")
_TIMES = [
    re.compile(rf"{TIME} (?P<zone>[A-Z]+) - {date}", re.ASCII) for date in (DATE, WORDED_DATE)
]

_SEAT = re.compile(rf"Seat {SEAT_NUMBER}: (.+) \(({AMOUNT})\)(, is sitting out)?")
_BUTTON = re.compile(rf"The button is in seat #{SEAT_NUMBER}")
_HEADING = re.compile(r"\*\*\* ([A-Z ]+)(?: ([1-9]))? \*\*\*(?: \((?:Total )?Pot: [^()]*\))?")
_RETURN = re.compile(rf"Uncalled bet of ({AMOUNT}) returned to (.+)")
_WAGERS = {
    "antes": Move.ANTE,
    "posts the small blind of": Move.SMALL_BLIND,
    "posts the big blind of": Move.BIG_BLIND,
    "posts a dead small blind of": Move.DEAD_BLIND,
    "posts": Move.BIG_BLIND,
    "calls": Move.CALL,
    "bets": Move.BET,
    "raises to": Move.RAISE,
}
_ALL_IN = "(, and is (?:all in|capped))?"
# "adds" is only a notice, since added chips are not in play until the next hand.
_NOTICE = re.compile(
    rf"(?<=.) (?:has \d+ seconds (?:left to act|to reconnect)|has requested TIME|adds {AMOUNT}"
    r"|stands up|sits down|has been disconnected|has reconnected|is feeling \w+"
    r"|(?P<away>is sitting out)|(?P<late>has timed out)|(?P<back>has returned))$"
)
_ANNOUNCEMENT = re.compile(
    r"Time has expired|The blinds are now \S+|\d+ seconds left to act|Players agree to Run It \w+"
)


_LEDGER = Ledger(
    seat=re.compile(
        rf"^Seat \d\d?: (?P<player>.+) \((?P<amount>{AMOUNT})\)(?:, is sitting out)?$", re.MULTILINE
    ),
    wager=re.compile(
        rf"(?P<player>.+) (?P<verb>{'|'.join(_WAGERS)}|brings in for|completes it to|straddles) "
        rf"(?P<amount>{AMOUNT}){_ALL_IN}"
    ),
    returned=re.compile(
        rf"^Uncalled bet of (?P<amount>{AMOUNT}) returned to (?P<player>.+)$", re.MULTILINE
    ),
    collected=re.compile(
        rf"^(?P<player>.+) (?:wins|ties for) [a-z ]*pot[ #\d]* \((?P<amount>{AMOUNT})\)",
        re.MULTILINE,
    ),
)


def _read(text: str) -> Hand | Skipped:
    line = text.partition("\n")[0]
    _, number, words = _OPENING.split(line, 1)
    if not (game := _GAME.search(words)):
        # Skip the table's name, which comes first and may contain the name of a game.
        other = another_game(words.partition(" - ")[2] or words)
        return skip(other, lambda: _other_hands(other, number, words, text))
    if line.endswith("(partial)"):
        raise IllegalHand("Full Tilt marked this hand as partial, and left out its play")
    header = Header(NAME, hand_number(number), _read_time(words), _read_terms(game, words))
    if "*** HOLE CARDS ***" not in text and re.search(r"\nTotal pot \D?0 ", text):
        return Skipped("cancelled")
    sheet = _Sheet(header, text)
    sheet.read_lines()
    table = _TABLE.match(words)
    sheet.table = table[2] if table else ""
    return sheet.hand()


def _other_hands(game: OtherGame, number: str, words: str, text: str) -> Iterator[OtherHand]:
    if hero := hero_of(text):
        stakes = _read_stakes(words, game.betting)
        heading = Heading(NAME, hand_number(number), _read_time(words), game, *stakes)
        yield _LEDGER.read(heading, hero, text)


def _read_terms(game: re.Match[str], words: str) -> Terms:
    betting = betting_of(game["betting"])
    cap = hundredths(game["cap"]) if game["cap"] else UNSTATED_CAP if game["capped"] else None
    played = GAMES_BY_NAME[game["name"].lower()]
    return Terms(played, betting, *_read_stakes(words, betting), cap=cap)


def _read_stakes(words: str, betting: Betting) -> tuple[str, str | None, int, int | None]:
    """The currency, any tournament's number, and the sizes of the bets."""
    stakes, table = _STAKES.search(words), _TABLE.match(words)
    sizes, tournament = bet_sizes(stakes, betting), table[1] if table else None
    return currency_of(stakes[1]) if stakes and not tournament else CHIPS, tournament, *sizes


def _read_time(text: str) -> datetime:
    line = text.partition("\n")[0]
    return in_utc([stamp for form in _TIMES for stamp in form.finditer(line)])


class _Sheet(TotalledSheet):
    def read_play(self, line: str) -> None:
        if self.read_player_line(line, _LINES_OF_A_RERUN if self.run else _PLAYER_LINES):
            return
        if not self.actions and (seat := _SEAT.fullmatch(line)):
            self.seat(*seat.group(1, 2, 3))
            self.note_presence(seat[2], seat[4] and "away")
        elif (heading := _HEADING.fullmatch(line)) and self._read_heading(*heading.groups()):
            return
        elif self.button < 0 and (button := _BUTTON.fullmatch(line)):
            self.button = int(button[1])
        elif (back := _RETURN.fullmatch(line)) and back[2] in self.seats:
            self.play(back[2], Play(Move.RETURN, hundredths(back[1])))
        elif line == RESHUFFLE:
            self.play("", Play(Move.RESHUFFLE))
        elif not self.read_noise(line):
            self.read_forced_play(line)

    def _read_heading(self, heading: str, run: str | None) -> bool:
        """In a hand that is run twice, the headings after the all-in end in the run's number."""
        self.come_to_run(int(run or 1) - 1)
        return (self.run > 0 and heading.endswith("DRAW")) or self.read_heading(heading)

    def read_noise(self, line: str) -> bool:
        if (notice := _NOTICE.search(line)) and self.could_be_a_name(line[: notice.start()]):
            self.note_presence(line[: notice.start()], notice.lastgroup)
            return True
        # Chat is `name: words`, but a garbled action may hold a colon too.
        name, colon, _ = line.partition(": ")
        chat = colon and self.could_be_a_name(name) and not line.startswith(("Seat ", "*** "))
        seated = any(line.startswith(f"{player}:") for player in self.seats)
        return bool(chat or seated or _ANNOUNCEMENT.fullmatch(line) or self.is_a_notice(line))

    def _discards(self, player: str, count: str | None, cards: str | None) -> None:
        if count:
            # All-in hands may be turned up before the draw.
            self.shown.pop(player, None)
        self.play(player, discard(count, cards))

    def _wins(self, player: str, amount: str) -> None:
        self.payouts.append(Payout(player, None, hundredths(amount)))


_POT = r"(?:the )?(?:main |side )?pot(?: #?\d){0,2}"
_BETTING_LINES: tuple[PlayerLine, ...] = (
    (re.compile(r"(.+) (folds|checks)"), _Sheet.passes),
    (re.compile(rf"(.+) ({'|'.join(_WAGERS)}) ({AMOUNT}){_ALL_IN}"), wagering(_WAGERS)),
)
_DRAW_LINES: tuple[PlayerLine, ...] = (
    (
        re.compile(rf"(.+) (?:discards ([1-9]) cards?|stands pat(?: on)?)(?: {CARDS})?"),
        _Sheet._discards,
    ),
    (re.compile(r"(.+) is dealt ([1-9]) cards?"), _Sheet.repeats_draw),
    (re.compile(rf"Dealt to (.+) {CARDS}"), _Sheet.is_dealt),
    (re.compile(rf"Dealt to (.+) {CARDS} {CARDS}"), _Sheet.is_dealt),
)
_SHOWDOWN_LINES: tuple[PlayerLine, ...] = (
    (re.compile(rf"(.+) shows {CARDS}(?: .*)?"), _Sheet.shows),
    (re.compile(r"(.+) mucks"), _Sheet.mucks),
    (re.compile(rf"(.+) (?:wins|ties for) {_POT} \(({AMOUNT})\)(?: with .*)?"), _Sheet._wins),
    # A numbered showdown may give only the hand's name. Its cards are then in the summary.
    (re.compile(r"(.+) shows [^\[\]]+"), _Sheet.says_nothing_new),
)
_PLAYER_LINES = (*_BETTING_LINES, *_DRAW_LINES, *_SHOWDOWN_LINES)
# The draw lines of a later run are ignored. Its cards are read from the showdown instead.
_LINES_OF_A_RERUN = (
    *((form, _Sheet.says_nothing_new) for form, _ in _DRAW_LINES),
    *_SHOWDOWN_LINES,
)

ROOM = Room(
    NAME,
    _OPENING,
    _read,
    _read_time,
    heroes_dealt_to,
    other_numbers=(r"Game \d+:",),
    needs_date_or_game=True,
    other_names=("Full Tilt Poker",),
)

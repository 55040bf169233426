"""Read the text of one hand in PokerStars' layout."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from analysis.poker.cards import parse_cards
from analysis.poker.dealer import IllegalHand
from analysis.poker.games import Betting
from analysis.poker.hand import Hand, Move, Payout
from analysis.poker.money import CHIPS, CLUB_CHIPS, PLAY_MONEY
from ingest.rooms.notation import (
    AMOUNT,
    BETTING,
    CARDS,
    DATE,
    DRAW_GAME,
    GAMES_BY_NAME,
    POINTS,
    RESHUFFLE,
    SEAT_NUMBER,
    TIME,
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
from ingest.rooms.sheet import Play, PlayerLine, TotalledSheet, discard

NAME = "PokerStars"

_AFTER_THE_NAME = r" (?:Zoom |Home |Home Game )?(?:Hand|Game) (?:#|(?=[0-9]))([0-9a-z-]*):"
_WORD = r"[\w.&'!+-]{1,30}"
_IN_FRENCH = "Main PokerStars n°"
_FRENCH_OPENING = re.compile(rf"{_IN_FRENCH}(\d+) ?:")
_FRENCH_COLON = re.compile(r" :(?= [a-z][^:\n]*$)", re.MULTILINE)
# These rooms are recognised even in mid-line. Any other is recognised only at a line's start.
_OPENING = re.compile(
    rf"(?i:(PokerStars(?:\.[a-z]{{2,3}})?|Phenom Poker|PPPoker){_AFTER_THE_NAME})"
    rf"|{_FRENCH_OPENING.pattern}",
    re.ASCII,
)
_ANY_OPENING = re.compile(rf"(?=[^\W_])({_WORD}(?: {_WORD}){{0,20}}?){_AFTER_THE_NAME}", re.I)

_CLUB = re.compile(r" *(?:\{.*\} +)?")
_GAME = re.compile(rf"({DRAW_GAME}) ({BETTING})\b", re.I | re.ASCII)
_STAKES = re.compile(
    rf"[( ]({AMOUNT})/({AMOUNT})(?: [-\u2013] (?P<cap>{AMOUNT}) (?i:cap)(?: [-\u2013])?)?"
    r"(?: +(?P<code>[A-Z]{2,4})?)?(?:\)| - )"
)
_TOURNAMENT = re.compile(
    rf"(?i:Tournament) #([\w-]+)"
    rf"(?:, +((?:{AMOUNT}(?:\+{AMOUNT})+(?= )|\S+\+\S+|(?i:Freeroll))(?: [A-Z]{{3}}T?\b)?"
    rf"|{AMOUNT} ?(?:{POINTS})\b))?"
)
_REAL_MONEY = re.compile(r"^Table .*'[^'\n]*(?i:real money)", re.MULTILINE)
_TERMS_END = re.compile(r" - \d{4}[/-]")
_TIME = re.compile(rf"{DATE}(?: -)? {TIME}(?: \(?(?P<zone>[A-Z]+))?", re.ASCII)
_BLIND = re.compile(rf": posts (small|big) blind ({AMOUNT})$", re.MULTILINE)

WAGERS = {
    "posts the ante": Move.ANTE,
    "posts small blind": Move.SMALL_BLIND,
    "posts big blind": Move.BIG_BLIND,
    "posts straddle": Move.STRADDLE,
    "calls": Move.CALL,
    "bets": Move.BET,
}

_ALL_IN = rf"( and (?:is all-in|has reached the (?:{AMOUNT} )?cap))?"
_PASS = re.compile(rf"(folds|checks)(?: {CARDS})?")
_WAGER = re.compile(rf"({'|'.join(WAGERS)}|raises {AMOUNT} to) ({AMOUNT}){_ALL_IN}")
_DISCARD = re.compile(rf"(?:discards ([1-9]) cards?|stands pat(?: on)?)(?: {CARDS})?")
_TABLE = re.compile(rf"Table (?:ID )?'(.*)'([^']*) Seat #{SEAT_NUMBER} is the button")
_SEAT = re.compile(
    rf"Seat {SEAT_NUMBER}: (.+) \(({AMOUNT}) (?i:in chips)(?:, (?:({AMOUNT}) bounty|[^()]*))?\)"
    r"( is sitting out)?( out of hand.*)?"
)
_DEALT = re.compile(rf"Dealt to (.+?) {CARDS}(?: {CARDS})?")
_RETURN = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to (.+)")
_RUN = re.compile(r"\*\*\* (?:(FIRST)|SECOND|THIRD) SHOW ?DOWN \*\*\*")
_NOTICE = re.compile(
    r"(?<=.):? (?:joins the table at seat #\d+|leaves the table|is (?:dis)?connected"
    r"|doesn't show hand|will be allowed to play after the button|was removed from the table.*"
    r"|finished the tournament.*|wins (?:the tournament|an entry|a '|the .+ bounty).*"
    r"|splits? the .+ bounty for eliminating .+"
    r"|wins .{1,30} for (?:eliminating|splitting).*|re-buys and receives .*|takes the add-on.*"
    r"|(?P<away>sits out|is sitting out)|(?P<late>has timed out.*)|(?P<back>has returned))$"
)
_MISSED = r"(?:a |the )?miss(?:ed|ing) (?:small |big )?blinds?"
_DEAD = r"(?:(?:a )?dead (?:small )?blind|small blind \(dead\))"

_LEDGER = Ledger(
    seat=re.compile(
        rf"^Seat \d\d?: (?P<player>.+) \((?P<amount>{AMOUNT}) (?i:in chips)[^()\n]*\)"
        r"(?: is sitting out)?$",
        re.MULTILINE,
    ),
    wager=re.compile(
        rf"(?P<player>.+): (?P<verb>posts [a-z &()]+|calls|bets|brings[ -]in (?:for|low|high)"
        rf"|(?:raises {AMOUNT}|raises|completes(?: it)?) to|straddles?) "
        rf"(?P<amount>{AMOUNT}){_ALL_IN}"
    ),
    returned=re.compile(
        rf"^Uncalled bet \((?P<amount>{AMOUNT})\) returned to (?P<player>.+)$", re.MULTILINE
    ),
    collected=re.compile(
        rf"^(?P<player>.+) collected (?P<amount>{AMOUNT}) from [a-z ]*pot[-\d]*$", re.MULTILINE
    ),
    cashed_out=re.compile(
        rf"^(?P<player>.+) cashed out the hand for (?P<amount>{AMOUNT})(?: \|.*)?$", re.MULTILINE
    ),
)


def _read(text: str) -> Hand | Skipped:
    """Raises IllegalHand at the first line that cannot be read and may have moved chips."""
    if text.startswith(_IN_FRENCH):
        hand = _read(_from_french(text))
        return hand._replace(text=text) if isinstance(hand, Hand) else hand
    line = text.partition("\n")[0]
    if not (opening := _ANY_OPENING.match(line)):
        raise IllegalHand("the header is not understood")
    room, end = _room_named(opening[1]), _TERMS_END.search(line, opening.end())
    words = _CLUB.sub("", line[opening.end() : end.start() + 3 if end else None], count=1)
    terms, is_cancelled = _read_terms(words), "\nHand cancelled\n" in f"{text}\n"

    def heading() -> tuple[str, str, datetime]:
        return room, hand_number(opening[2]), _read_time(line, end.start() if end else 0)

    if isinstance(terms, OtherGame):
        if is_cancelled or not (hero := hero_of(text)):
            return Skipped(terms.family)
        game = terms
        return skip(game, lambda: [_other_hand(heading(), game, words, hero, text)])
    if is_cancelled:
        return Skipped("cancelled")
    if room != NAME and terms.big_bet:
        terms = _by_the_blinds(terms, terms.big_bet, text)
    sheet = _Sheet(Header(*heading(), terms), text)
    sheet.read_lines()
    return sheet.hand()


def _other_hand(
    which: tuple[str, str, datetime], game: OtherGame, words: str, hero: str, text: str
) -> OtherHand:
    room, number, played_at = which
    heading = Heading(room, number, played_at, game, *_read_stakes(words, 0, game.betting)[:-1])
    if heading.currency == PLAY_MONEY and _REAL_MONEY.search(text):
        heading = heading._replace(currency=CLUB_CHIPS)
    return _LEDGER.read(heading, hero, text)


def _from_french(text: str) -> str:
    """Translates the French client's header and punctuation. The other lines must be English."""
    header, _, rest = text.partition("\n")
    header = _FRENCH_OPENING.sub(r"PokerStars Hand #\1:", header).replace(
        "Tournoi n°", "Tournament #"
    )
    header = re.sub(r"\b(\d\d)/(\d\d)/(\d{4})\b", r"\3/\2/\1", header)
    return "\n".join([header, _FRENCH_COLON.sub(":", rest)])


def _room_named(name: str) -> str:
    return NAME if name.lower().startswith("pokerstars") else name


def _read_time(text: str, at: int = 0) -> datetime:
    line = text.partition("\n")[0]
    return in_utc([*_TIME.finditer(line, at)][:2])


@lru_cache(1024)
def _read_terms(words: str) -> Terms | OtherGame:
    if not (game := _GAME.search(words)):
        return another_game(words)
    betting = betting_of(game[2])
    return Terms(GAMES_BY_NAME[game[1].lower()], betting, *_read_stakes(words, game.end(), betting))


@lru_cache(1024)
def _read_stakes(
    words: str, at: int, betting: Betting
) -> tuple[str, str | None, int, int | None, str | None, int | None]:
    """Returns the fields of `Terms` from `currency` to the last."""
    stakes, tournament = _STAKES.search(words, at), _TOURNAMENT.search(words)
    sizes = bet_sizes(stakes, betting)
    cash = stakes["code"] or currency_of(stakes[1]) if stakes else CHIPS
    number, buy_in = tournament.groups() if tournament else (None, None)
    cap = hundredths(stakes["cap"]) if stakes and stakes["cap"] else None
    return CHIPS if tournament else cash, number, *sizes, buy_in, cap


def _by_the_blinds(terms: Terms, high: int, text: str) -> Terms:
    """Corrects limit stakes that another room wrote as the blinds, judging by the posts."""
    # Take the first post of each blind, since a later big blind may be a straddle.
    posts = {blind: hundredths(amount) for blind, amount in _BLIND.findall(text)[::-1]}
    if posts.get("big") == high or posts == {"small": terms.big_blind}:
        return terms._replace(big_blind=high, big_bet=2 * high)
    return terms


@lru_cache(16_384)
def _read_play(said: str) -> Play | None:
    """Parses what follows a player's name. It is cached, as a few hundred texts keep recurring."""
    if match := _PASS.fullmatch(said):
        return Play(Move.FOLD if match[1] == "folds" else Move.CHECK)
    if match := _WAGER.fullmatch(said):
        return Play(WAGERS.get(match[1], Move.RAISE), hundredths(match[2]), bool(match[3]))
    if match := _DISCARD.fullmatch(said):
        return discard(*match.groups())
    return None


class _Sheet(TotalledSheet):
    def read_plays(self, lines: Iterable[tuple[int, str]]) -> None:
        seats, actions, play_it = self.seats, self.actions, self.play
        for self.line, line in lines:
            player, _, said = line.rpartition(": ")
            if player in seats and (play := _read_play(said)):
                play_it(player, play)
            elif not actions and (seat := _SEAT.fullmatch(line)):
                number, player, stack, bounty, away, out_of_hand = seat.groups()
                if not out_of_hand:
                    self.seat(number, player, stack, bounty)
                if away:
                    self.note_presence(player, "away")
            elif line:
                self.read_play(line)

    def read_play(self, line: str) -> None:
        first = line[0]
        if first == "*" and self.read_heading(line[4:].removesuffix(" ***")):
            return
        if first == "D" and (dealt := _DEALT.fullmatch(line)) and dealt[1] in self.seats:
            self.is_dealt(*dealt.groups())
        elif self.button < 0 and (table := _TABLE.fullmatch(line)):
            self._sits_at(*table.groups())
        elif first == "U" and (back := _RETURN.fullmatch(line)) and back[2] in self.seats:
            self.play(back[2], Play(Move.RETURN, hundredths(back[1])))
        elif not self.read_player_line(line, _ENDINGS.get(line[-1], ())):
            self._read_rare_line(line)

    def _sits_at(self, table: str, notes: str, button: str) -> None:
        self.table, self.button = table, int(button)
        terms = self.header.terms
        # Stakes with no sign are play money, unless the table says otherwise.
        if terms.currency == PLAY_MONEY and "real money" in notes.lower():
            self.header = self.header._replace(terms=terms._replace(currency=CLUB_CHIPS))

    def _read_rare_line(self, line: str) -> None:
        if line == RESHUFFLE:
            self.play("", Play(Move.RESHUFFLE))
        elif run := _RUN.fullmatch(line):
            self.come_to_run(0 if run[1] else self.run + 1)
        elif not self.read_player_line(line, _RARE_LINES) and not self.read_noise(line):
            self.read_forced_play(line)

    def read_noise(self, line: str) -> bool:
        if line[-1] == '"' and ' said, "' in line:
            return self.could_be_a_name(line.partition(' said, "')[0])
        if notice := _NOTICE.search(line):
            name = line[: notice.start()]
            name = f"{name}:" if name not in self.seats and f"{name}:" in self.seats else name
            self.note_presence(name, notice.lastgroup)
            return self.could_be_a_name(name)
        return line == "Betting is capped" or self.is_a_notice(line)

    def _collects(self, player: str, amount: str, side: str | None, number: str | None) -> None:
        self.payouts.append(Payout(player, int(number or 1) if side else 0, hundredths(amount)))

    def _posts_both(self, player: str, amount: str, all_in: str | None) -> None:
        chips = hundredths(amount)
        dead = max(chips - self.header.terms.big_blind, 0)
        if dead:
            self.play(player, Play(Move.DEAD_BLIND, dead))
        self.play(player, Play(Move.BIG_BLIND, chips - dead, bool(all_in)))

    def _posts_missed(self, player: str, amount: str, all_in: str | None) -> None:
        """A missed small blind is dead, and a missed big blind is live."""
        if hundredths(amount) < self.header.terms.big_blind:
            self.play(player, Play(Move.DEAD_BLIND, hundredths(amount), bool(all_in)))
        else:
            self._posts_both(player, amount, all_in)

    def _posts_dead(self, player: str, amount: str, all_in: str | None) -> None:
        self.play(player, Play(Move.DEAD_BLIND, hundredths(amount), bool(all_in)))

    def _draws(self, player: str, count: str, cards: str | None) -> None:
        self.repeats_draw(player, count)
        if cards:
            self.receives(player, None, parse_cards(cards))

    def _cashes_out(self, player: str, amount: str) -> None:
        self.cashouts[player] = self.cashouts.get(player, 0) + hundredths(amount)


_COLLECTS: PlayerLine = (
    re.compile(rf"(.+) collected ({AMOUNT}) from (?:main |(side) )?pot(?:-([1-9]))?"),
    _Sheet._collects,
)
_SHOWS: PlayerLine = (re.compile(rf"(.+): shows {CARDS}(?: \(.*\))?"), _Sheet.shows)
# The common lines at the end of a hand, looked up by their last character.
_ENDINGS: dict[str, tuple[PlayerLine, ...]] = {
    **dict.fromkeys("t123456789", (_COLLECTS,)),
    **dict.fromkeys(")]", (_SHOWS,)),
    "d": (
        (re.compile(r"(.+): doesn't show hand"), _Sheet.says_nothing_new),
        (re.compile(r"(.+): mucks hand"), _Sheet.mucks),
    ),
}
_RARE_LINES: tuple[PlayerLine, ...] = (
    # A name may end in something like a bracket of cards.
    (re.compile(rf"Dealt to (.+) {CARDS}"), _Sheet.is_dealt),
    (re.compile(r"Dealt to (.+)"), _Sheet.says_nothing_new),
    (re.compile(rf"(.+): posts small & big blinds ({AMOUNT}){_ALL_IN}"), _Sheet._posts_both),
    (re.compile(rf"(.+): posts {_MISSED} ({AMOUNT}){_ALL_IN}"), _Sheet._posts_missed),
    (re.compile(rf"(.+): posts {_DEAD} ({AMOUNT}){_ALL_IN}"), _Sheet._posts_dead),
    (re.compile(rf"(.+): (?:posts (?:a|the) )?straddles? ({AMOUNT}){_ALL_IN}"), _Sheet.straddles),
    (re.compile(rf"(.+): draws ([1-9]) cards?(?: {CARDS})?"), _Sheet._draws),
    (
        re.compile(rf"(.+) cashed out the hand for ({AMOUNT})(?: \| Cash Out Fee {AMOUNT})?"),
        _Sheet._cashes_out,
    ),
)


ROOM = Room(
    NAME,
    _OPENING,
    _read,
    _read_time,
    heroes_dealt_to,
    other_numbers=(r"Hand \d+:", r"Game \d+:", r"n°\d+ ?:"),
    needs_date_or_game=True,
    copies=_ANY_OPENING,
)

"""Reads the text of one KingsClub hand.

Payouts come from the results in the summary, which are more reliable than the `wins` lines.
"""

import re
from collections import Counter
from datetime import datetime
from functools import partial

from analysis.poker.cards import Cards, parse_cards
from analysis.poker.hand import Action, Hand, Move
from analysis.poker.money import CHIPS, CLUB_CHIPS
from analysis.poker.shorthand import payouts_from_results, spell_out
from ingest.rooms.notation import (
    AMOUNT,
    BETTING,
    CARDS,
    DATE,
    GAMES_BY_NAME,
    SEAT_NUMBER,
    SUMMARY,
    TIME,
    Header,
    Terms,
    bet_sizes,
    betting_of,
    hand_number,
    heroes_dealt_to,
    hundredths,
    in_utc,
)
from ingest.rooms.other_games import Heading, OtherGame, hero_of, skip, well_known_game
from ingest.rooms.room import OtherHand, Room, Skipped
from ingest.rooms.sheet import AGAIN, Play, PlayerLine, Sheet, wagering

NAME = "KingsClub"
_OPENING = re.compile(rf"#([0-9]+): ({BETTING}) (?=([^#\n]+) - (\S+/\S+)$)", re.M)

_STAKES = re.compile(rf"({AMOUNT})/({AMOUNT})")
_TIME = re.compile(rf"^{DATE} {TIME}(?: (?P<zone>[A-Z]+))?$", re.ASCII | re.MULTILINE)
_TABLE = re.compile(rf"Table '(.*)'(?: Seat {SEAT_NUMBER} is the button)?")
# A tournament's table is named after its number.
_TOURNAMENT = re.compile(r"^Table 'T(\d{1,20}) \[\d+\]'", re.MULTILINE)
_SEAT = re.compile(rf"Seat {SEAT_NUMBER}: (.+) \(({AMOUNT})\)")
# Street headings are often missing, so the rounds are worked out from the actions.
_HEADING = re.compile(r"\*\*\* \d\w\w (?:BETTING ROUND|DRAW|STREET) \*\*\*")
_BOARD = re.compile(rf"\*\*\* (?:FLOP|TURN|RIVER) \*\*\* {CARDS}(?: {CARDS})?")
_RUN = re.compile(rf"Run ([1-9]): (.+) shows {CARDS}")
_RESULT = re.compile(rf"{_SEAT.pattern}(?: ([+-]?)({AMOUNT}))?")
_RAKE = re.compile(rf"Rake ({AMOUNT})")
# A file ends on this line without a newline, so the next file's banner or comment may follow it.
_WINS = re.compile(rf"(.+) wins (?:pot )?\(({AMOUNT})\)(?: from (?:side )?pot(?: \d)?)?(?:[*#].*)?")
_WAGERS = {
    ": posts ante": Move.ANTE,
    ": posts the small blind": Move.SMALL_BLIND,
    ": posts the big blind": Move.BIG_BLIND,
    ": posts blind": Move.BIG_BLIND,
    " brings in for": Move.BRING_IN,
    " calls": Move.CALL,
    " bets": Move.BET,
    " raises to": Move.RAISE,
}
_STRADDLE = rf"(?:posts (?:a |the )?)?straddles? ({AMOUNT})(, and is all in)?"
_HIDDEN = "X"


def _read(text: str) -> Hand | Skipped:
    _, number, limit, name, stakes, _ = _OPENING.split(text, 1)
    betting, tournament = betting_of(limit), _TOURNAMENT.search(text)
    currency, event = (CHIPS, tournament[1]) if tournament else (CLUB_CHIPS, None)

    def which() -> tuple[str, str, datetime]:
        return NAME, hand_number(number), _read_time(text)

    def terms() -> tuple[str, str | None, int, int | None]:
        return currency, event, *bet_sizes(_STAKES.fullmatch(stakes), betting)

    # An unknown game is skipped, not rejected: its name is clear from the header, and the club
    # keeps adding games.
    if not (game := GAMES_BY_NAME.get(name.lower())):
        known = well_known_game(name)
        family = known.family if known else name[:40]
        other = OtherGame(family, f"{betting.slug} {name[:40]}", betting)
        if not (hero := hero_of(text)):
            return Skipped(family)

        def heading() -> Heading:
            room, hand_no, played_at = which()
            return Heading(room, hand_no, played_at, other, *terms())

        return skip(other, lambda: [_other_hand(heading(), hero, text)])
    header = Header(*which(), Terms(game, betting, *terms()))
    sheet = _Sheet(header, text)
    sheet.read_lines()
    return sheet.settled_hand()


def _other_hand(heading: Heading, hero: str, text: str) -> OtherHand:
    play, _, summary = text.partition(f"\n{SUMMARY}\n")
    seats = filter(None, map(_SEAT.fullmatch, play.split("\n")))
    stacks = {seat[2]: hundredths(seat[3]) for seat in seats}
    for result in filter(None, map(_RESULT.fullmatch, summary.split("\n"))):
        if result[2] == hero and stacks.get(hero):
            return heading.hand_of(hero, stacks, hundredths(result[3]) - stacks[hero])
    return heading.hand_of(hero, stacks, None)


def _read_time(text: str) -> datetime:
    return in_utc([*_TIME.finditer(text)][:1])


def _face_up(text: str) -> Cards:
    return parse_cards(" ".join(card for card in text.split() if card != _HIDDEN))


class _Sheet(Sheet):
    def __init__(self, header: Header, text: str) -> None:
        super().__init__(header, text)
        # The pot is worked out later from the actions.
        self.pot = 0
        self._dealt_in: set[str] = set()
        self._net: dict[str, int] = {}
        self._said_to_win: Counter[str] = Counter()

    def read_play(self, line: str) -> None:
        if self.read_player_line(line, _PLAYER_LINES):
            return
        if not self.actions and (seat := _SEAT.fullmatch(line)):
            self.seat(*seat.groups())
        elif self.button < 0 and (table := _TABLE.fullmatch(line)):
            self.table, self.button = table[1], int(table[2] or (0 if self.game.deal.stud else -1))
        elif self.game.deal.board and (board := _BOARD.fullmatch(line)):
            cards = parse_cards(f"{board[1]} {board[2] or ''}")
            if cards[: len(self.board)] != self.board or len(cards) != max(len(self.board) + 1, 3):
                raise self.illegal("this board does not follow from the last one")
            self.board = cards
        elif (run := _RUN.fullmatch(line)) and run[2] in self.seats:
            self.come_to_run(int(run[1]) - 1)
            self.shows(run[2], run[3])
            self.come_to_run(0)
        elif not (_HEADING.fullmatch(line) or _TIME.fullmatch(line) or self.is_a_notice(line)):
            self.read_forced_play(line)

    def read_summary(self, line: str) -> None:
        if (wins := _WINS.fullmatch(line)) and wins[1] in self.seats:
            self._said_to_win[wins[1]] += hundredths(wins[2])
        elif result := _RESULT.fullmatch(line):
            _, player, stack, sign, amount = result.groups()
            net = hundredths(amount or "0") * (-1 if sign == "-" else 1)
            if (self.seats[player].stack if player in self.seats else 0) + net != hundredths(stack):
                raise self.illegal(f"{player}'s result does not lead to the last stack. {AGAIN}")
            self._net[player] = net
        elif rake := _RAKE.fullmatch(line):
            self.rake = hundredths(rake[1])
        else:
            raise self.not_understood(line)

    def _draws(self, player: str, count: str | None) -> None:
        self.play(player, Play(Move.DRAW, cards_drawn=int(count or 0)))

    def _swaps(self, player: str, thrown: str, first_run: str) -> None:
        cards = parse_cards(thrown)
        self.play(player, Play(Move.DRAW, cards_drawn=len(cards), thrown=cards))
        self.receives(player, None, parse_cards(first_run))

    def _is_dealt(self, player: str, text: str) -> None:
        if player not in self._dealt_in:
            self._dealt_in.add(player)
            if _HIDDEN not in text.split():
                stud = self.game.deal.stud
                self.dealt[player] = parse_cards(text) if stud else self.whole_hand(text)
        elif not self.game.deal.stud:
            # An older form of a draw run twice. It has neither the discards nor the second run.
            self.play(player, Play(Move.HIDDEN_DRAW))
            self.reruns = self.reruns or [{}]
        elif player in self.shown:
            self._keep_shown(player, self.shown[player] + _face_up(text))

    def _shows(self, player: str, text: str) -> None:
        """Records shown cards. An all-in stud hand may be shown before its last cards are dealt."""
        if self.game.deal.stud:
            self._keep_shown(player, _face_up(text))
        else:
            self.shows(player, text)

    def _keep_shown(self, player: str, cards: Cards) -> None:
        if len(cards) > self.game.cards:
            raise self.illegal(f"{player} has more than {self.game.cards} cards")
        self.shown[player] = cards

    def was_dealt_in(self, player: str) -> bool:
        return player in self._dealt_in or bool(self._net.get(player))

    def settled_hand(self) -> Hand:
        terse = self.hand()
        if missing := [player for player in terse.players if player not in self._net]:
            raise self.illegal(f"the summary has no result for {missing[0]}. {AGAIN}")
        if dead := self._unwritten_dead_blinds(terse):
            terse = terse._replace(actions=(*dead, *terse.actions))
        hand, dealer = spell_out(terse)
        return hand._replace(payouts=payouts_from_results(hand, dealer, self._net, self.line))

    def _unwritten_dead_blinds(self, terse: Hand) -> list[Action]:
        """Returns the dead small blinds of players who post late, which only the results reveal."""
        late = [action for action in terse.actions if action.move is Move.BIG_BLIND][1:]
        if not late:
            return []
        dealer, dead = spell_out(terse)[1], []
        for post in late:
            put_in = dealer.put_in(post.player)
            more = self._said_to_win[post.player] - put_in - self._net[post.player]
            if 0 < more < terse.big_blind:
                dead.append(post._replace(move=Move.DEAD_BLIND, amount=more, all_in=False))
        return dead


_PLAYER_LINES: tuple[PlayerLine, ...] = (
    (re.compile(r"(.+) (folds|checks)"), _Sheet.passes),
    (re.compile(rf"(.+)({'|'.join(_WAGERS)}) ({AMOUNT})(, and is all in)?"), wagering(_WAGERS)),
    (re.compile(rf"Dealt to (.+): {CARDS}"), _Sheet._is_dealt),
    (re.compile(r"(.+) (?:draws ([1-9])|stands pat)"), _Sheet._draws),
    (re.compile(rf"(.+) discards {CARDS} draws {CARDS}(?: \[[^\[\]]*\])*"), _Sheet._swaps),
    (re.compile(rf"(.+) shows {CARDS}"), _Sheet._shows),
    (re.compile(r"(.+) mucks(?: hand)?"), _Sheet.mucks),
    (re.compile(rf"(.+): {_STRADDLE}"), _Sheet.straddles),
    (re.compile(rf"(.+) {_STRADDLE}"), _Sheet.straddles),
)

ROOM = Room(NAME, _OPENING, _read, _read_time, partial(heroes_dealt_to, after_name=":"))

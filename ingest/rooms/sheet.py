"""The base of the rooms' text readers: a `Sheet` collects the facts from one hand's lines."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from analysis.poker.cards import CardError, Cards, parse_cards
from analysis.poker.dealer import IllegalHand
from analysis.poker.hand import BY_CHOICE, POSTS, Action, Hand, Move, Payout, Seat
from ingest.rooms.notation import (
    AMOUNT,
    CARDS,
    SEAT_NUMBER,
    SUMMARY,
    UNSTATED_CAP,
    Header,
    hundredths,
)

AGAIN = "If the client was still writing it, import again"

# A pattern whose first group is a player, and the method that takes its groups.
PlayerLine: TypeAlias = tuple[re.Pattern[str], Callable[..., None]]

_SOMETHING_DONE = re.compile(
    r" (?:folds|checks|calls|bets|raises|posts|antes|discards|stands pat|shows|mucks|collected"
    r"|cashed out|wins)\b|Dealt to |Uncalled bet |\[\w\w \w\w"
)
_SENTENCE = re.compile(r"[^*\[\]\s]\S*(?: [^\[\]\s]+){3,}")
_PART_OF_A_HAND = re.compile(
    rf"{_SOMETHING_DONE.pattern}|^(?:Seat|Table|Total)\b|\*\*\*| in chips| pot\b|returned to|deck\b"
    r"|\d:\d\d:\d\d|\((?i:disconnect|time)"
)
_FOLDED = (" folded before the Draw", " folded before the Draw (didn't bet)")
_MOVE, _PLAYER = itemgetter(0), itemgetter(1)
_DRAW, _FOLD = Move.DRAW, Move.FOLD
_SMALL_BLIND, _BIG_BLIND = Move.SMALL_BLIND, Move.BIG_BLIND
_FORCED = re.compile(r"(.+[^)]) \((?i:disconnect(?:ed)?|timed? ?out)\)")
_ROUNDS_BY_HEADING = {
    **dict.fromkeys(("DEALING HANDS", "HOLE CARDS"), 0),
    **dict.fromkeys(("DRAW", "FIRST DRAW"), 1),
    "SECOND DRAW": 2,
    "THIRD DRAW": 3,
}
# This takes half the time of calling a NamedTuple class, and it runs for most lines of a hand.
_new = tuple.__new__

_TOTAL = re.compile(rf"Total pot ({AMOUNT})(?: [^|]*?)?(?: ?\| Rake ({AMOUNT})(?: .*)?)?")
_SEAT = re.compile(rf"Seat {SEAT_NUMBER}: ")
_SEEN = re.compile(rf".* (?:mucked|showed) {CARDS}(?: (?:and|-) .*)?")
_WON = re.compile(rf" (?:won|collected) \(({AMOUNT})\)")
_RUN = re.compile(r"\*\*\* SUMMARY ([1-9]) \*\*\*")
_NOISE = re.compile(rf"Duration \d+s|Hand was run \w+(?: times)?|Pot \d {AMOUNT}")


class Play(NamedTuple):
    """An action without its player, street or line number."""

    move: Move
    amount: int = 0
    all_in: bool = False
    cards_drawn: int = 0
    thrown: Cards | None = None
    kept: Cards | None = None


def discard(count: str | None, cards: str | None) -> Play:
    """Returns a draw. Without a count the player stands pat, and `cards` are those kept."""
    shown = None if cards is None else parse_cards(cards)
    if count is None:
        return Play(_DRAW, kept=shown or None)
    return Play(_DRAW, cards_drawn=int(count), thrown=shown)


def wagering(moves: Mapping[str, Move]) -> Callable[..., None]:
    """Returns a handler for lines that put chips in. `moves` maps the room's verbs to moves."""

    def wagers(sheet: "Sheet", player: str, verb: str, amount: str, all_in: str | None) -> None:
        sheet.play(player, Play(moves[verb], hundredths(amount), bool(all_in)))

    return wagers


class Sheet:
    """Reads a hand's lines in one pass, and rejects it at an unknown line that may matter."""

    def __init__(self, header: Header, text: str) -> None:
        self.header, self.text, self.game = header, text, header.terms.game
        self.line = 0
        # -1 until the cards are dealt.
        self.street = -1
        self.table, self.button = "", -1
        self.seats: dict[str, Seat] = {}
        # By player: True while sitting out, or False after a time-out, which covers only one
        # action.
        self.absent: dict[str, bool] = {}
        self.actions: list[Action] = []
        self.dealt: dict[str, Cards] = {}
        self.shown: dict[str, Cards] = {}
        self.reruns: list[dict[str, Cards]] = []
        # Which run is being read, from 0, of a hand that is run more than once.
        self.run = 0
        self.board: Cards = ()
        self.mucked: set[str] = set()
        self.payouts: list[Payout] = []
        self.cashouts: dict[str, int] = {}
        self.pot: int | None = None
        self.rake = 0
        self._players_by_seat: dict[int, str] = {}
        self._posted: dict[str, int] = {}

    def read_play(self, line: str) -> None:
        raise NotImplementedError

    def read_summary(self, line: str) -> None:
        raise NotImplementedError

    def read_plays(self, lines: Iterable[tuple[int, str]]) -> None:
        for self.line, line in lines:
            if line:
                self.read_play(line)

    def read_lines(self) -> None:
        lines = self.text.split("\n")
        try:
            summary = lines.index(SUMMARY)
        except ValueError:
            raise IllegalHand(f"the hand stops before its summary. {AGAIN}") from None
        try:
            self.read_plays(enumerate(lines[1:summary], 1))
            for self.line, line in enumerate(lines[summary + 1 :], summary + 1):
                # Most of a summary's seat lines only repeat that the player folded.
                if line and not line.endswith(_FOLDED):
                    self.read_summary(line)
        except CardError as error:
            raise self.illegal(str(error)) from None
        self.line = summary

    def illegal(self, reason: str) -> IllegalHand:
        return IllegalHand(reason, self.line)

    def not_understood(self, line: str) -> IllegalHand:
        return self.illegal(f"this line is not understood, or names no seated player: {line:.120}")

    def read_forced_play(self, line: str) -> None:
        """Reads an action marked as a time-out or disconnection, or else rejects the line."""
        names = [player for player in self.seats if line.startswith(player)]
        if not names or not (forced := _FORCED.fullmatch(line)):
            raise self.not_understood(line)
        self.note_presence(max(names, key=len), "late")
        self.read_plays([(self.line, forced[1])])

    def could_be_a_name(self, words: str) -> bool:
        """Whether the words before a chat message or a notice can be a name.

        People who are not seated may chat or leave too. But words with an action and a seated
        player in them are an action that lost its newline.
        """
        fused = _SOMETHING_DONE.search(words) and any(player in words for player in self.seats)
        return words in self.seats or not fused

    def is_a_notice(self, line: str) -> bool:
        """Whether a line that is not known is a sentence that moves no chips and shows no card.

        An action that is garbled has fewer words, and the replay would miss it anyway.
        """
        if not _SENTENCE.fullmatch(line) or _PART_OF_A_HAND.search(line):
            return False
        # Outside a tournament, a player's money can come from outside the pot.
        named = [player for player in self.seats if player in line]
        said = reduce(lambda words, name: words.replace(name, ""), named, line)
        has_an_amount = named and not self.header.terms.tournament and re.search(r"\d", said)
        return not has_an_amount and not any(line.startswith(f"{name}:") for name in named)

    def read_player_line(self, line: str, forms: Iterable[PlayerLine]) -> bool:
        """Runs the handler of the first form that matches, and returns whether any did.

        A name can contain anything, so a form counts only if its first group is a seated player.
        """
        for pattern, read in forms:
            if (match := pattern.fullmatch(line)) and match[1] in self.seats:
                read(self, *match.groups())
                return True
        return False

    def read_heading(self, heading: str) -> bool:
        if (street := _ROUNDS_BY_HEADING.get(heading)) is None:
            return heading in ("SHOW DOWN", "SHOWDOWN")
        if street != self.street + 1:
            raise self.illegal(f"*** {heading} *** comes out of order")
        self.street = street
        return True

    def seat(self, number: str, player: str, stack: str, bounty: str | None = None) -> None:
        seat, chips = int(number), hundredths(stack)
        if player in self.seats or seat in self._players_by_seat:
            raise self.illegal(f"seat {number} or {player} is listed twice")
        if chips:
            self._players_by_seat[seat] = player
            self.seats[player] = _new(Seat, (seat, player, chips, bounty and hundredths(bounty)))

    def play(self, player: str, play: Play) -> None:
        move, amount, all_in, drawn, thrown, kept = play
        street = self.street
        if move is _DRAW or not player:
            if street == 0 and self.game.draws == 1:
                # A single draw may have no heading.
                self.street = 1
            else:
                # A draw is listed under the next round's heading, but belongs to the round before.
                street -= 1
        elif street < 0:
            street = 0
            if move in POSTS:
                move = self._kind_of_post(move, amount)
                self._posted[player] = self._posted.get(player, 0) + amount
        away = player in self.absent and self._room_acts(player, play)
        # A player who is all-in by a post is never asked to fold.
        if move is _FOLD and self._posted.get(player) == self.seats[player].stack:
            away = True
        row = (move, player, street, amount, all_in, drawn, thrown, kept, None, away, self.line)
        self.actions.append(_new(Action, row))

    def _kind_of_post(self, move: Move, amount: int) -> Move:
        # After the blinds, a small blind is the dead one that a returning player owes.
        if move is _SMALL_BLIND and _BIG_BLIND in map(_MOVE, self.actions):
            return Move.DEAD_BLIND
        # Some rooms write a straddle as another big blind, twice the size of the last.
        if move is _BIG_BLIND and amount > self.header.terms.big_blind:
            last = [a.amount for a in self.actions if a.move in (_BIG_BLIND, Move.STRADDLE)]
            if last and amount == 2 * max(self.header.terms.big_blind, *last):
                return Move.STRADDLE
        return move

    def straddles(self, player: str, total: str, all_in: str | None) -> None:
        """Records a straddle. `total` includes the player's blind and any earlier straddle."""
        live = (_SMALL_BLIND, _BIG_BLIND, Move.STRADDLE)
        before = sum(a.amount for a in self.actions if a.player == player and a.move in live)
        if hundredths(total) <= before:
            raise self.illegal(f"{player}'s straddle is no more than what they have posted")
        self.play(player, Play(Move.STRADDLE, hundredths(total) - before, bool(all_in)))

    def passes(self, player: str, verb: str) -> None:
        self.play(player, Play(Move.FOLD if verb == "folds" else Move.CHECK))

    def _room_acts(self, player: str, play: Play) -> bool:
        back = play.move in BY_CHOICE or play.cards_drawn > 0
        if back or not self.absent[player]:
            del self.absent[player]
        return not back

    def note_presence(self, player: str, notice: str | None) -> None:
        """Records whether a player is absent. `notice` is "away", "late" (timed out) or "back"."""
        if notice == "back":
            self.absent.pop(player, None)
        elif notice:
            self.absent[player] = notice == "away" or self.absent.get(player, False)

    def is_dealt(self, player: str, first: str, second: str | None = None) -> None:
        if self.street <= 0 and second is None and player not in self.dealt:
            self.dealt[player] = self.whole_hand(first)
        elif second is None:
            # A player who throws everything gets one bracket, which holds only new cards.
            self.receives(player, (), parse_cards(first))
        else:
            self.receives(player, parse_cards(first), parse_cards(second))

    def receives(self, player: str, kept: Cards | None, received: Cards) -> None:
        at = self._last_draw(player)
        draw = self.actions[at]
        if draw.received is not None:
            raise self.illegal(f"{player} is dealt cards twice for one draw")
        self.actions[at] = _new(Action, (*draw[:7], kept, received, draw.away, draw.line))

    def repeats_draw(self, player: str, count: str) -> None:
        """Checks the line for the new cards that some rooms add after a discard.

        It adds no draw.
        """
        if self.actions[self._last_draw(player)].cards_drawn != int(count):
            raise self.illegal(f"{player} is dealt {count} after discarding another number")

    def _last_draw(self, player: str) -> int:
        for at in range(len(self.actions) - 1, -1, -1):
            if self.actions[at].player == player:
                if self.actions[at].cards_drawn:
                    return at
                break
        raise self.illegal(f"{player} is dealt cards without having discarded")

    def whole_hand(self, text: str) -> Cards:
        cards, game = parse_cards(text), self.game
        if len(cards) != game.cards:
            raise self.illegal(f"[{text}] is not the {game.cards} cards of a {game.name} hand")
        return cards

    def come_to_run(self, run: int) -> None:
        self.run = run
        self.reruns += [{} for _ in range(run - len(self.reruns))]

    def shows(self, player: str, text: str) -> None:
        if self.run:
            self.reruns[self.run - 1][player] = self.whole_hand(text)
        # A player who need not show may flash only some cards.
        elif len(cards := parse_cards(text)) >= self.game.cards:
            self.shown[player] = cards if len(cards) == self.game.cards else self.whole_hand(text)

    def says_nothing_new(self, player: str, *_: str | None) -> None:
        """Ignores a line that moves no chips and reveals no card."""

    def mucks(self, player: str) -> None:
        self.mucked.add(player)

    def was_dealt_in(self, player: str) -> bool:
        """Whether a seated player who never acts was dealt in, and not just waiting or away."""
        paid = any(payout.player == player for payout in self.payouts)
        return paid or player in self.dealt or player in self.cashouts

    def hand(self) -> Hand:
        if self.button < 0:
            raise IllegalHand("the line that names the button is missing", 1)
        if self.pot is None:
            raise self.illegal(f"the summary has no line 'Total pot ... | Rake ...'. {AGAIN}")
        seats = sorted(self.seats.values())
        if idle := self.seats.keys() - map(_PLAYER, self.actions):
            seats = [s for s in seats if s.player not in idle or self.was_dealt_in(s.player)]
        if len(seats) < 2:
            raise IllegalHand("fewer than two players are seated", 2)
        first = bisect_left(seats, (self.button + 1,))
        room, number, played_at, terms = self.header
        hand = Hand(
            room=room,
            number=number,
            played_at=played_at,
            **terms._asdict(),
            table=self.table,
            button=self.button,
            seats=tuple(seats[first:] + seats[:first]),
            dealt=self.dealt,
            actions=tuple(self.actions),
            shown=self.shown,
            reruns=tuple(self.reruns),
            board=self.board,
            payouts=tuple(self.payouts),
            cashouts=tuple(self.cashouts.items()),
            pot=self.pot,
            rake=self.rake,
            text=self.text,
        )
        return hand if hand.cap is None else hand._replace(cap=_cap_as_played(hand, hand.cap))


def _cap_as_played(hand: Hand, stated: int) -> int | None:
    """Returns the table's cap, using the play to fill in what the header leaves out.

    The replay then checks every player against it.
    """
    reached = {seat: _all_in_for(hand, seat.player) for seat in hand.seats}
    if stated == UNSTATED_CAP:
        return next((total for seat, total in reached.items() if 0 < total < seat.stack), None)
    # A header does not say whether antes count toward the cap. They are assumed to, unless a player
    # is capped at the cap plus the ante.
    ante = max((a.amount for a in hand.actions if a.move is Move.ANTE), default=0)
    return stated + ante if stated + ante in reached.values() else stated


def _all_in_for(hand: Hand, player: str) -> int:
    """Returns the player's total stake when marked as all-in or capped, or 0 if they never are."""
    dead, by_round = 0, Counter[int]()
    for action in hand.actions:
        if action.player != player:
            continue
        if action.move in (Move.ANTE, Move.DEAD_BLIND):
            dead += action.amount
        elif action.move is Move.RAISE:
            by_round[action.street] = action.amount
        else:
            by_round[action.street] += action.amount
        if action.all_in:
            return dead + by_round.total()
    return 0


class TotalledSheet(Sheet):
    """A sheet for summaries like PokerStars' and Full Tilt's: the total pot, then each seat."""

    def read_noise(self, line: str) -> bool:
        """Whether the line is chat or a notice, which may come anywhere."""
        raise NotImplementedError

    def read_summary(self, line: str) -> None:
        if line.startswith("Seat ") and line[5].isdigit():
            # A mucked hand's cards appear only in these seat lines.
            if "[" in line and (seat := _SEAT.match(line)):
                player = self._players_by_seat.get(int(seat[1]))
                if player and player not in [self.shown, *self.reruns][self.run]:
                    self._read_cards(player, line)
        elif self.pot is None and (total := _TOTAL.fullmatch(line)):
            self.pot, self.rake = hundredths(total[1]), hundredths(total[2] or "0")
            self.run = 0
        elif run := _RUN.fullmatch(line):
            self.come_to_run(int(run[1]) - 1)
        elif not _NOISE.fullmatch(line) and not self.read_noise(line):
            raise self.not_understood(line)

    def _read_cards(self, player: str, line: str) -> None:
        if seen := _SEEN.fullmatch(line):
            self.shows(player, seen[1])
        elif " mucked [" in line.partition(player)[2]:
            raise self.illegal(f"the cards that {player} mucked are cut off or garbled. {AGAIN}")

    def outcome(self, player: str) -> str | None:
        """Returns what the summary says after the player's name, joined over all runs."""
        opening = f"Seat {self.seats[player].number}: {player}"
        _, *rests = self.text.partition(f"\n{SUMMARY}\n")[2].split(opening)
        return "".join(rest.partition("\n")[0] for rest in rests) if rests else None

    def was_dealt_in(self, player: str) -> bool:
        # A player with an outcome but no action has lost a line. Counting them in makes the replay
        # reject the hand.
        outcome = None if player in self.absent else self.outcome(player)
        return bool(outcome and "sitting out" not in outcome) or super().was_dealt_in(player)

    def hand(self) -> Hand:
        for player in self.mucked:
            # If the hand were stored now, it would lack the loser's cards.
            if player not in self.shown and self.outcome(player) is None:
                raise self.illegal(f"the summary stops before a mucked hand. {AGAIN}")
        if sum([payout.amount for payout in self.payouts]) + self.rake < (self.pot or 0):
            self._note_wins_only_in_the_summary()
        return super().hand()

    def _note_wins_only_in_the_summary(self) -> None:
        """Adds the wins that appear only in the summary.

        A room may omit the winner's line, and writes none for a player who cashed out.
        """
        for player in self.seats:
            paid = sum(payout.amount for payout in self.payouts if payout.player == player)
            more = sum(map(hundredths, _WON.findall(self.outcome(player) or ""))) - paid
            cashed_out = player in self.cashouts
            if more > 0 and (cashed_out or not paid):
                self.payouts.append(Payout(player, None, more, awarded=not cashed_out))

"""Read the text of one PokerStars hand."""

import re
from collections.abc import Callable, Sequence

from analysis.poker.cards import CardError, Cards, parse_cards
from analysis.poker.dealer import IllegalHand
from analysis.poker.hand import Action, Hand, Move, Payout, Seat
from ingest.rooms.outcome import Skipped
from ingest.rooms.pokerstars import ROOM
from ingest.rooms.pokerstars.cutter import LONGEST_HAND, SUMMARY
from ingest.rooms.pokerstars.header import AMOUNT, Header, hundredths, read_header

STREETS = (
    "*** DEALING HANDS ***",
    "*** FIRST DRAW ***",
    "*** SECOND DRAW ***",
    "*** THIRD DRAW ***",
)
SHOWDOWN = "*** SHOW DOWN ***"
RESHUFFLE = "The deck is reshuffled"
WAGERS = {
    "posts the ante": Move.ANTE,
    "posts small blind": Move.SMALL_BLIND,
    "posts big blind": Move.BIG_BLIND,
    "calls": Move.CALL,
    "bets": Move.BET,
}

_AGAIN = "If the client was still writing it, import again"
_BOTH_BLINDS = "posts small & big blinds"
_CARDS = r"\[([^\[\]]*)\]"
_TABLE = re.compile(r"Table '(.*)' \d+-max (?:\(Play Money\) )?Seat #(\d{1,2}) is the button")
_SEAT = re.compile(
    rf"Seat (\d{{1,2}}): (.+) \(({AMOUNT}) in chips(?:, [^()]*)?\)"
    r"( is sitting out)?( out of hand.*)?"
)
_TOTAL = re.compile(rf"Total pot ({AMOUNT})(?: [^|]*)? \| Rake ({AMOUNT})(?: .*)?")
_SUMMARY_SEAT = re.compile(rf"Seat (\d{{1,2}}): (?:.* (?:mucked|showed) {_CARDS}(?: and .*)?|.*)")
_NOISE = re.compile(
    r"Betting is capped|.+ said, \".*\""
    r"|.+?:? (?:joins the table at seat #\d+|leaves the table|is (?:dis)?connected"
    r"|doesn't show hand|will be allowed to play after the button|was removed from the table.*"
    r"|finished the tournament.*|wins (?:the tournament|an entry|a '|the \S+ bounty).*"
    r"|wins \S+ for (?:eliminating|splitting).*|re-buys and receives .*|takes the add-on.*"
    r"|(?P<away>sits out|is sitting out)|(?P<late>has timed out.*)|(?P<back>has returned))"
)


def read_hand(lines: Sequence[str]) -> Hand | Skipped:
    """Raises IllegalHand at the first line that cannot be read: none is passed over."""
    header = read_header(lines[0])
    if isinstance(header, Skipped):
        return header
    if "Hand cancelled" in lines:
        return Skipped("cancelled")
    if len(lines) > LONGEST_HAND:
        raise IllegalHand(f"the hand runs on for more than {LONGEST_HAND:,} lines")
    if SUMMARY not in lines:
        raise IllegalHand(f"the hand stops before its summary. {_AGAIN}")
    return _Reading(header, lines).hand()


class _Reading:
    """One pass over one hand's lines."""

    def __init__(self, header: Header, lines: Sequence[str]) -> None:
        self._header, self._lines = header, lines
        self._line = 0
        # -1 until the cards are dealt.
        self._street = -1
        self._table: re.Match[str] | None = None
        self._total: re.Match[str] | None = None
        self._seats: dict[str, Seat] = {}
        # Sitting out lasts until the player is back; a time-out covers one action.
        self._away: set[str] = set()
        self._timed_out: set[str] = set()
        self._mucked: set[str] = set()
        self._seats_summed_up: set[int] = set()
        self._actions: list[Action] = []
        self._dealt: dict[str, Cards] = {}
        self._shown: dict[str, Cards] = {}
        self._payouts: list[Payout] = []

    def hand(self) -> Hand:
        summary = self._lines.index(SUMMARY)
        for at, line in enumerate(self._lines):
            self._line = at
            try:
                if at > summary:
                    self._read_summary(line)
                elif line and 0 < at < summary:
                    self._read(line)
            except CardError as error:
                raise self._illegal(str(error)) from None
        if not self._table:
            raise IllegalHand("the line that names the table and the button is missing", 1)
        if not self._total:
            raise IllegalHand("the summary has no line 'Total pot ... | Rake ...'", summary)
        # Stored now, the hand would be a duplicate by the time that its cards were written.
        if any(self._seats[player].number not in self._seats_summed_up for player in self._mucked):
            raise IllegalHand(f"the summary stops before a mucked hand. {_AGAIN}", summary)
        button = int(self._table[2])
        return Hand(
            room=ROOM,
            **self._header._asdict(),
            table=self._table[1],
            button=button,
            seats=self._dealt_in(button),
            dealt=self._dealt,
            actions=tuple(self._actions),
            shown=self._shown,
            payouts=tuple(self._payouts),
            pot=hundredths(self._total[1]),
            rake=hundredths(self._total[2]),
            text="\n".join(self._lines),
        )

    def _illegal(self, reason: str) -> IllegalHand:
        return IllegalHand(reason, self._line)

    def _dealt_in(self, button: int) -> tuple[Seat, ...]:
        """A listed seat may be waiting or sitting out, and then leaves no other trace."""
        seen = {action.player for action in self._actions} | {p.player for p in self._payouts}
        seats = [
            seat
            for seat in self._seats.values()
            if seat.player in seen
            or seat.player in self._dealt
            or (seat.number in self._seats_summed_up and seat.player not in self._away)
        ]
        if len(seats) < 2:
            raise IllegalHand("fewer than two players are seated", 2)
        return tuple(sorted(seats, key=lambda seat: (seat.number <= button, seat.number)))

    def _read(self, line: str) -> None:
        # Names can hold anything, so a line is known by its end, and its start must be a player.
        for pattern, read in _PLAYER_LINES:
            if (match := pattern.fullmatch(line)) and match[1] in self._seats:
                read(self, *match.groups())
                return
        if line in STREETS:
            if STREETS.index(line) != self._street + 1:
                raise self._illegal(f"{line} comes out of order")
            self._street += 1
        elif line == RESHUFFLE:
            self._add(Move.RESHUFFLE, "", drawing=True)
        elif (match := _RETURN.fullmatch(line)) and match[2] in self._seats:
            self._add(Move.RETURN, match[2], hundredths(match[1]))
        elif not self._actions and (match := _SEAT.fullmatch(line)):
            self._seat(*match.groups())
        elif not self._table and (match := _TABLE.fullmatch(line)):
            self._table = match
        elif match := _NOISE.fullmatch(line):
            self._note_presence(line, match)
        elif line != SHOWDOWN:
            raise self._illegal(
                f"this line is not understood, or names no seated player: {line:.120}"
            )

    def _note_presence(self, line: str, noise: re.Match[str]) -> None:
        if noise.lastgroup:
            name = line[: noise.start(noise.lastgroup) - 1]
            name = name if name in self._seats else name.removesuffix(":")
            if noise["back"]:
                self._away.discard(name)
                self._timed_out.discard(name)
            else:
                (self._away if noise["away"] else self._timed_out).add(name)

    def _read_summary(self, line: str) -> None:
        if line.startswith("Total pot"):
            self._total = _TOTAL.fullmatch(line)
        elif match := _SUMMARY_SEAT.fullmatch(line):
            self._seats_summed_up.add(int(match[1]))
            # The only place where a mucked hand appears.
            for number, player, _ in self._seats.values():
                if match[2] and number == int(match[1]) and player not in self._shown:
                    self._shows(player, match[2])

    def _seat(self, number: str, player: str, stack: str, away: str, out_of_hand: str) -> None:
        if player in self._seats or any(s.number == int(number) for s in self._seats.values()):
            raise self._illegal(f"seat {number} or {player} is listed twice")
        if not out_of_hand and hundredths(stack):
            self._seats[player] = Seat(int(number), player, hundredths(stack))
        if away:
            self._away.add(player)

    def _add(
        self,
        move: Move,
        player: str,
        amount: int = 0,
        *,
        all_in: bool = False,
        drawing: bool = False,
        cards_drawn: int = 0,
        thrown: Cards | None = None,
        kept: Cards | None = None,
    ) -> None:
        if move in (Move.CALL, Move.BET, Move.RAISE) or cards_drawn:
            self._away.discard(player)
            self._timed_out.discard(player)
        # A draw stands under the next round's heading.
        street = self._street - 1 if drawing else max(self._street, 0)
        away = player in self._away or player in self._timed_out
        self._timed_out.discard(player)
        self._actions.append(
            Action(
                move,
                player,
                street,
                amount,
                all_in,
                cards_drawn,
                thrown,
                kept,
                None,
                away,
                self._line,
            )
        )

    def _passes(self, player: str, verb: str) -> None:
        self._add(Move.FOLD if verb == "folds" else Move.CHECK, player)

    def _wagers(self, player: str, verb: str, amount: str, all_in: str | None) -> None:
        chips = hundredths(amount)
        if verb == _BOTH_BLINDS:
            dead = max(chips - self._header.big_blind, 0)
            self._add(Move.DEAD_BLIND, player, dead)
            self._add(Move.BIG_BLIND, player, chips - dead, all_in=bool(all_in))
            return
        move = WAGERS.get(verb, Move.RAISE)
        # After the blinds, a small blind is the dead one that a returning player owes.
        if move is Move.SMALL_BLIND and any(a.move is Move.BIG_BLIND for a in self._actions):
            move = Move.DEAD_BLIND
        self._add(move, player, chips, all_in=bool(all_in))

    def _discards(self, player: str, count: str, cards: str | None) -> None:
        thrown = None if cards is None else parse_cards(cards)
        self._add(Move.DRAW, player, drawing=True, cards_drawn=int(count), thrown=thrown)

    def _stands_pat(self, player: str, cards: str | None) -> None:
        self._add(Move.DRAW, player, drawing=True, kept=parse_cards(cards) if cards else None)

    def _is_dealt(self, player: str, first: str, second: str | None = None) -> None:
        if self._street <= 0 and second is None and player not in self._dealt:
            self._dealt[player] = self._whole_hand(first)
            return
        draws = [at for at, action in enumerate(self._actions) if action.player == player]
        draw = self._actions[draws[-1]] if draws else None
        if not draw or not draw.cards_drawn or draw.received is not None:
            raise self._illegal(f"{player} is dealt cards without having discarded")
        # A player who throws everything gets one bracket, which holds only new cards.
        kept, received = ("", first) if second is None else (first, second)
        self._actions[draws[-1]] = draw._replace(
            kept=parse_cards(kept), received=parse_cards(received)
        )

    def _whole_hand(self, text: str) -> Cards:
        cards, game = parse_cards(text), self._header.game
        if len(cards) != game.cards:
            raise self._illegal(f"[{text}] is not the {game.cards} cards of a {game.name} hand")
        return cards

    def _shows(self, player: str, text: str) -> None:
        # A player who need not show may flash only some cards.
        if len(parse_cards(text)) >= self._header.game.cards:
            self._shown[player] = self._whole_hand(text)

    def _mucks(self, player: str) -> None:
        self._mucked.add(player)

    def _collects(self, player: str, amount: str, side: str | None, number: str | None) -> None:
        self._payouts.append(Payout(player, int(number or 1) if side else 0, hundredths(amount)))


_RETURN = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to (.+)")
_VERBS = "|".join([*WAGERS, _BOTH_BLINDS, f"raises {AMOUNT} to"])
_PLAYER_LINES: tuple[tuple[re.Pattern[str], Callable[..., None]], ...] = (
    (re.compile(r"(.+): (folds|checks)(?: \[[^\[\]]*\])?"), _Reading._passes),
    (re.compile(rf"(.+): ({_VERBS}) ({AMOUNT})( and is all-in)?"), _Reading._wagers),
    (re.compile(rf"(.+): discards ([1-9]) cards?(?: {_CARDS})?"), _Reading._discards),
    (re.compile(rf"(.+): stands pat(?: on {_CARDS})?"), _Reading._stands_pat),
    (re.compile(rf"Dealt to (.+) {_CARDS}"), _Reading._is_dealt),
    (re.compile(rf"Dealt to (.+) {_CARDS} {_CARDS}"), _Reading._is_dealt),
    (re.compile(rf"(.+): shows {_CARDS}(?: \([^()]*\))?"), _Reading._shows),
    (re.compile(r"(.+): mucks hand"), _Reading._mucks),
    (
        re.compile(rf"(.+) collected ({AMOUNT}) from (?:main |(side) )?pot(?:-(\d))?"),
        _Reading._collects,
    ),
)

"""A spot is a line at a table, as the explorer's URL gives it. This does not load Numba."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.opponents.read import Read
from analysis.poker.cards import Cards, parse_cards, show_cards
from analysis.poker.games import GAMES, Betting, Game
from analysis.poker.hand import BETS, Action, Hand, Move
from analysis.poker.lines import DEEP_STACK, LETTERS, Line, letter_for, show_blinds
from analysis.poker.prizes import read_prizes
from analysis.poker.typed_cards import read_cards
from analysis.poker.typed_table import (
    LARGEST_ANTE,
    LARGEST_STACK,
    board_so_far,
    check_table,
    read_ante,
    read_stacks,
    read_straddles,
    seat_labels,
)
from analysis.report.frames import Frame

# A limit hand can use up a stack of fewer big blinds than this.
SHORT = 24
# The solver is offered only if the players and the draws to come add up to at most this.
_SOLVED_AT_ONCE = 3

BOARD = "Its cards so far, in the order that they came, such as Kd 7c 2c."
STRADDLES = "In big blinds: 2 under the gun, or 2, 4 with a second one, or button 2."
PRIZES = "If these players are all who are left of a tournament: its prizes, such as 50, 30, 20."
PRICED = {game.name: game for game in GAMES.values() if game.priced_in}


class LineSpot(NamedTuple):
    game: Game
    line: str = ""
    players: int = 6
    # The stacks, as text for `read_stacks`.
    stacks: str = ""
    betting: Betting = Betting.LIMIT
    # The ante, as text for `read_ante`.
    ante: str = ""
    # The straddles, as text for `read_straddles`.
    straddle: str = ""
    # Text for `read_prizes`, given only if these players are all who are left of a tournament.
    prizes: str = ""
    # The board's cards in the order dealt. Those beyond the line's round are ignored.
    board: str = ""

    @property
    def name(self) -> str:
        """The game's name, followed by its betting unless that is limit as usual."""
        is_plain = self.game.is_limit_as_usual(self.betting)
        return self.game.name if is_plain else f"{self.game.name}, {self.betting}"

    def money(self) -> str:
        """Describes the stacks, the ante and the prizes."""
        given, ante = read_stacks(self.stacks, self.players), read_ante(self.ante)
        sizes = [show_blinds(stack or DEEP_STACK) for stack in given]
        stacks = f"stacks of {sizes[0]} big blinds"
        if len({*sizes}) > 1:
            seats = zip(seat_labels(self.players), sizes, strict=True)
            stacks = f"stacks in big blinds: {', '.join(map(' '.join, seats)).lower()}"
        stacks = stacks if any(given) or self.betting.pot_share else "deep stacks"
        prizes = f", prizes of {read_prizes(self.prizes)}" if self.prizes else ""
        antes = f", an ante of {show_blinds(ante)}" if ante else ""
        return stacks + antes + prizes

    def table(self) -> Line:
        """Returns the table with the blinds posted, before the first action."""
        check_table(self.game, self.players)
        stacks, ante = read_stacks(self.stacks, self.players), read_ante(self.ante)
        straddles = read_straddles(self.straddle, self.players)
        return Line(
            self.game,
            self.players,
            stacks,
            betting=self.betting,
            ante=ante,
            straddles=straddles,
            prizes=read_prizes(self.prizes),
        )

    def walk(self) -> Line:
        return self.table().read(self.line)

    def to_play(self) -> tuple[Line, int]:
        """Returns the line and the seat to act, raising any error before the slow work starts."""
        check_priced(self)
        if (line := self.walk()).to_act is None:
            raise StandpatError("The hand is over, so nobody is to act. End the line earlier.")
        return line, line.players.index(line.to_act)

    def board_now(self) -> Cards:
        [typed] = read_cards([self.board])
        return board_so_far(self.game, typed, self.walk().dealer.street)

    def has_a_second_opinion(self) -> bool:
        """Whether the solver can quickly reach every showdown."""
        # The solver plays for chips.
        if not self.game.has_a_solver or self.table().hand.prizes_change_the_play:
            return False
        line, _ = self.to_play()
        dealer = line.dealer
        # Players who folded in this round were in it at its start, where the solve begins.
        folds = sum(a.move is Move.FOLD and a.street == dealer.street for a in line.actions)
        players = len(dealer.live) + (0 if line.drawing else folds)
        draws_left = self.game.draws - dealer.street
        return players + draws_left <= _SOLVED_AT_ONCE

    def address(self) -> dict[str, str]:
        """Returns the URL parameters that open this spot in the explorer."""
        found = {"solve": self.game.name, "players": str(self.players)}
        typed = {
            name: getattr(self, name)
            for name in ("stacks", "ante", "straddle", "prizes", "line", "board")
        }
        return found | {
            name: text for name, text in (typed | self._kind("betting")).items() if text
        }

    def in_the_lab(self) -> dict[str, str]:
        found = {"variant": self.game.name, "ranges": self.line, "ranges_of": str(self.players)}
        typed = {
            f"ranges_{name}": getattr(self, name)
            for name in ("stacks", "ante", "straddle", "prizes")
        }
        typed |= self._kind("ranges_in") | {"board": self.board}
        return found | {name: text for name, text in typed.items() if text}

    def _kind(self, name: str) -> dict[str, str]:
        return {} if self.betting is self.game.usual_betting else {name: self.betting.capitalize()}


class Lock(NamedTuple):
    """One seat plays as it is read. The others stay sound."""

    seat: int
    read: Read


def stacks_in_words(betting: Betting) -> tuple[str, str]:
    """Returns the label of a form's field for stacks, and an example."""
    if betting.pot_share:
        return "Stacks, in big blinds", f"{DEEP_STACK}, button 40"
    return "Short stacks, in big blinds", "button 7"


def check_priced(spot: LineSpot) -> None:
    game, betting = spot.game, spot.betting
    if not game.priced_in:
        known = ", ".join(each.id for each in PRICED.values())
        raise StandpatError(f"{game.name} is not priced. These are: {known}.")
    if betting not in game.priced_in:
        known = " or ".join(kind.slug for kind in game.priced_in)
        raise StandpatError(f"{game.name} is not priced in {betting}. Use --betting {known}.")
    prizes = read_prizes(spot.prizes)
    if prizes and not prizes.are_at_stake(spot.players):
        raise StandpatError(
            f"All {spot.players} players would get the same, so there is nothing to play for. Give "
            "fewer prizes, or more players."
        )
    if prizes and prizes.change_the_play(spot.players) and betting not in game.with_prizes_in:
        known = ", ".join(
            f"{each.with_prizes_in[0]} {each.id}" if len(each.with_prizes_in) == 1 else each.id
            for each in PRICED.values()
            if each.with_prizes_in
        )
        raise StandpatError(
            f"Prizes are not priced in {spot.name}. Leave them out, or choose one of: {known}."
        )


class Opened(NamedTuple):
    """A decision of a real hand, as near as a spot can come to it."""

    spot: LineSpot
    # The cards are empty if the spot stops short of the decision.
    cards: str
    dead: str
    # The size that was bet, or the cards that were kept.
    played: str = ""

    def address(self) -> dict[str, str]:
        holder = self.spot.walk().to_act if self.cards else ""
        hand = {"holding": self.cards, "thrown": self.dead, "holder": holder, "played": self.played}
        return self.spot.address() | {name: text for name, text in hand.items() if text}


def open_decision(hand: Hand, frame: Frame) -> Opened | None:
    """Returns the spot that is nearest to a real hand's decision, or None if it is not priced.

    A spot has no extra blind, and only an equal ante. So a newcomer's check becomes a call.
    """
    game, players = hand.game, hand.players
    if hand.betting not in game.priced_in:
        return None
    # A spot has no dead small blind, so the seats are turned until the big blind is in place.
    turn = players.index(hand.big_blind_player) - (len(players) > 2)
    seats = hand.seats[turn:] + hand.seats[:turn]
    # A spot has no more seats than the game allows, so the first to act are left out if they fold.
    seats = seats[:2] + seats[2 + max(len(seats) - game.max_seats, 0) :]
    labels = dict(zip((seat.player for seat in seats), seat_labels(len(seats)), strict=True))
    in_play = dict(zip(players, hand.stacks_in_play, strict=True))
    stacks = ", ".join(
        f"{labels[seat.player].lower()} {show_blinds(min(max(blinds, 1), LARGEST_STACK))}"
        for seat in seats
        if (blinds := in_play[seat.player] / hand.big_blind) < SHORT
        or ((hand.betting.pot_share or hand.prizes) and blinds != DEEP_STACK)
    )
    dead = sum(a.amount for a in hand.actions if a.move in (Move.ANTE, Move.DEAD_BLIND))
    ante = min(dead / hand.big_blind / len(seats), LARGEST_ANTE)
    spot = LineSpot(game, "", len(seats), stacks, hand.betting, show_blinds(ante) if ante else "")
    with suppress(StandpatError):
        with_prizes = spot._replace(prizes=str(hand.prizes or ""))
        check_priced(with_prizes)
        spot = with_prizes
    with suppress(StandpatError):
        straddled = spot._replace(straddle=_straddles(hand, labels))
        straddled.table()
        spot = straddled
    spot = spot._replace(board=frame.board)
    line, whole = spot.table(), True
    for action in hand.actions[: frame.step]:
        left_out = action.player not in labels and action.move is Move.FOLD
        if left_out or (action.move not in BETS and action.move is not Move.DRAW):
            continue
        letter = LETTERS.get(action.move, str(action.cards_drawn))
        key = letter_for("c" if letter == "x" else letter, line.choices())
        if not (whole := bool(key) and line.to_act == labels.get(action.player)):
            break
        is_sized = hand.betting.pot_share and key in ("b", "r")
        line.take(_sized(hand, action, line) if is_sized else str(key))
    hero = frame.seats[0]
    if not whole or line.to_act != labels.get(hero.player):
        steps = line.steps if line.to_act else line.steps[:-1]
        return Opened(spot._replace(line=" ".join(step.letter for step in steps)), "", "")
    # A hand that is still being played has no action there yet.
    taken = hand.actions[frame.step :][:1] if frame.step else ()
    played = _played(hand, taken[0], line, hero.cards) if taken else ""
    return Opened(spot._replace(line=line.text), hero.cards, frame.dead, played)


def _straddles(hand: Hand, labels: Mapping[str, str]) -> str:
    return ", ".join(
        f"{labels.get(action.player, '').lower()} {show_blinds(action.amount / hand.big_blind)}"
        for action in hand.actions
        if action.move is Move.STRADDLE
    )


def _sized(hand: Hand, action: Action, line: Line) -> str:
    total = round(action.amount / hand.big_blind * line.unit)
    return line.sized(line.raise_range()[1] if action.all_in else total)[0]


def _played(hand: Hand, action: Action, line: Line, cards: str) -> str:
    if action.thrown and line.drawing:
        return show_cards([card for card in parse_cards(cards) if card not in action.thrown])
    is_sized = action.move in (Move.BET, Move.RAISE) and line.handy_sizes()
    return _sized(hand, action, line) if is_sized else ""

"""A spot: a line at a table, as the explorer's address has it. This does not load Numba."""

from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.opponents.read import Read
from analysis.poker.games import GAMES, Betting, Game
from analysis.poker.hand import BETS, Hand, Move
from analysis.poker.lines import LETTERS, Line, check_table, letter_for, read_stacks, seat_labels
from analysis.report.frames import Frame

# In big blinds. A limit hand can use up a stack of less.
SHORT = 24

PRICED = {game.name: game for game in GAMES.values() if game.priced_in}


class Spot(NamedTuple):
    game: Game
    line: str = ""
    players: int = 6
    # As `read_stacks` takes them.
    stacks: str = ""

    def table(self) -> Line:
        """Before the first action."""
        check_table(self.game, self.players)
        return Line(self.game, self.players, read_stacks(self.stacks, self.players))

    def walk(self) -> Line:
        return self.table().read(self.line)

    def address(self) -> dict[str, str]:
        """The explorer's parameters."""
        found = {"solve": self.game.name, "players": str(self.players)}
        return found | {name: text for name in ("stacks", "line") if (text := getattr(self, name))}

    def in_the_lab(self) -> dict[str, str]:
        found = {"variant": self.game.name, "ranges": self.line, "ranges_of": str(self.players)}
        return found | ({"ranges_stacks": self.stacks} if self.stacks else {})


class Lock(NamedTuple):
    """One seat plays as it is read. The others stay sound."""

    seat: int
    read: Read


def check_priced(game: Game, betting: Betting = Betting.LIMIT) -> None:
    if not game.priced_in:
        known = ", ".join(each.id for each in PRICED.values())
        raise StandpatError(f"{game.name} is not solved. These are: {known}.")
    if betting not in game.priced_in:
        known = " or ".join(game.priced_in)
        raise StandpatError(f"{game.name} is not solved in {betting}. Use --betting {known}.")


class Opened(NamedTuple):
    """A decision of a real hand, as near as a spot can come to it."""

    spot: Spot
    # Empty if the spot stops short of the decision.
    cards: str
    dead: str

    def address(self) -> dict[str, str]:
        holder = self.spot.walk().to_act if self.cards else ""
        hand = {"holding": self.cards, "thrown": self.dead, "holder": holder}
        return self.spot.address() | {name: text for name, text in hand.items() if text}


def open_decision(hand: Hand, frame: Frame) -> Opened | None:
    """A spot has two blinds and no other posts, so a newcomer's check becomes a call."""
    game, players = hand.game, hand.players
    if hand.betting not in game.priced_in:
        return None
    # A spot has no dead small blind, so the seats are turned until the big blind is in place.
    turn = players.index(hand.big_blind_player) - (len(players) > 2)
    seats = hand.seats[turn:] + hand.seats[:turn]
    # Nor has it more seats than the game, so the first to act are left out if they fold.
    seats = seats[:2] + seats[2 + max(len(seats) - game.max_seats, 0) :]
    labels = dict(zip((seat.player for seat in seats), seat_labels(len(seats)), strict=True))
    stacks = ", ".join(
        f"{labels[seat.player].lower()} {max(round(blinds, 2), 1):g}"
        for seat in seats
        if (blinds := seat.stack / hand.big_blind) < SHORT
    )
    spot = Spot(game, "", len(seats), stacks)
    line, whole = spot.table(), True
    for action in hand.actions[: frame.step]:
        left_out = action.player not in labels and action.move is Move.FOLD
        if left_out or (action.move not in BETS and action.move is not Move.DRAW):
            continue
        letter = LETTERS.get(action.move, str(action.cards_drawn))
        key = letter_for("c" if letter == "x" else letter, line.choices())
        if not (whole := bool(key) and line.to_act == labels.get(action.player)):
            break
        line.take(str(key))
    hero = frame.seats[0]
    if not whole or line.to_act != labels.get(hero.player):
        steps = line.steps if line.to_act else line.steps[:-1]
        return Opened(spot._replace(line="".join(step.letter for step in steps)), "", "")
    return Opened(spot._replace(line=line.text), hero.cards, frame.dead)

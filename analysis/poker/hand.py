"""The record of one hand, as a room wrote it. Amounts are in hundredths."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from analysis.poker.cards import Cards
from analysis.poker.games import Betting, Game
from analysis.poker.prizes import Prizes

# The room of the hands that were typed from memory.
ENTERED = "Entered"
# Some tools write this for whoever saved the hand. Elsewhere a screen name in a room is one person,
# so a second person's hands under it would be pooled with the first's.
PLACEHOLDER = "Hero"


class Move(StrEnum):
    ANTE = "ante"
    SMALL_BLIND = "small blind"
    BIG_BLIND = "big blind"
    # This also stands for an ante that one player pays for the table.
    DEAD_BLIND = "dead blind"
    STRADDLE = "straddle"
    BRING_IN = "bring-in"
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    DRAW = "draw"
    # A draw of which the history does not give the size.
    HIDDEN_DRAW = "hidden draw"
    RETURN = "return"
    RESHUFFLE = "reshuffle"


POSTS = frozenset(
    {Move.ANTE, Move.SMALL_BLIND, Move.BIG_BLIND, Move.DEAD_BLIND, Move.STRADDLE, Move.BRING_IN}
)
BY_CHOICE = frozenset({Move.CALL, Move.BET, Move.RAISE})
BETS = BY_CHOICE | {Move.FOLD, Move.CHECK}
DRAWS = frozenset({Move.DRAW, Move.HIDDEN_DRAW})


class Seat(NamedTuple):
    number: int
    player: str
    stack: int
    # A prize for knocking the player out, in the buy-in's currency. It is never chips.
    bounty: int | None = None


class Action(NamedTuple):
    move: Move
    player: str
    # The betting round, from 0. A draw has the number of the round before it.
    street: int
    # The chips that moved or, for a raise, the round total that it raises to.
    amount: int = 0
    # This is also true of a player who reaches a table's cap with chips behind.
    all_in: bool = False
    cards_drawn: int = 0
    # The three parts of a draw, where the history shows them.
    thrown: Cards | None = None
    kept: Cards | None = None
    received: Cards | None = None
    # The room acted for a player who had timed out or was sitting out.
    away: bool = False
    # The action's line in the history, where the hand's first line is 0.
    line: int = 0


class Payout(NamedTuple):
    player: str
    # 0 is the main pot, 1 the first side pot. None if the room does not say, or not plainly.
    pot: int | None
    amount: int
    # False if the player had cashed out, so that the room kept these winnings.
    awarded: bool = True


class Hand(NamedTuple):
    room: str
    number: str
    game: Game
    betting: Betting
    played_at: datetime
    currency: str
    tournament: str | None
    table: str
    button: int
    big_blind: int
    # In limit the small bet equals the big blind. Other games have no big bet.
    big_bet: int | None
    # Only the players dealt in, from the left of the button round to the button.
    seats: tuple[Seat, ...]
    # The starting cards of the heroes: the players whose cards this history follows.
    dealt: Mapping[str, Cards]
    actions: tuple[Action, ...]
    shown: Mapping[str, Cards]
    payouts: tuple[Payout, ...]
    # The pot includes the rake, and leaves out uncalled bets.
    pot: int
    rake: int
    text: str = ""
    # The buy-in as the header writes it, such as "$5+$0.50 USD".
    buy_in: str | None = None
    board: Cards = ()
    # If the last cards were run again, each further run has the hands that differed in it. A run
    # that was not shown is empty.
    reruns: tuple[Mapping[str, Cards], ...] = ()
    # The sums that the room paid from outside the pot to players who cashed out.
    cashouts: tuple[tuple[str, int], ...] = ()
    # True if the hand was made from a typed line, which may stop early and need not show a winner.
    from_a_line: bool = False
    # What had to be assumed, in a hand from memory.
    caveats: tuple[str, ...] = ()
    # At a cap table: the most that a player can put into one hand, antes and dead blinds included.
    cap: int | None = None
    # The tournament's prizes, if they are known and these players are all who are left.
    prizes: Prizes | None = None

    @property
    def stacks_in_play(self) -> list[int]:
        """The most that each seat can lose, allowing for any cap."""
        return [min(seat.stack, self.cap or seat.stack) for seat in self.seats]

    @property
    def prizes_change_the_play(self) -> bool:
        return bool(self.prizes and self.prizes.change_the_play(len(self.seats)))

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.seats]

    @property
    def big_blind_player(self) -> str:
        """The first to post a big blind: later ones are newcomers."""
        for action in self.actions:
            if action.move is Move.BIG_BLIND:
                return action.player
        # A player who is all-in on the ante has the seat and posts nothing.
        all_in = {
            action.player for action in self.actions if action.all_in and action.move in POSTS
        }
        blinds = self.players[:1] if len(self.seats) == 2 else self.players[1::-1]
        return next((player for player in blinds if player in all_in), blinds[0])


CUTOFF, BUTTON, SMALL_BLIND, BIG_BLIND = "cutoff", "button", "small blind", "big blind"
SEATS = ("early", "hijack", CUTOFF, BUTTON, SMALL_BLIND, BIG_BLIND)
SHORT_SEATS = dict(zip(("utg", "hj", "co", "btn", "sb", "bb"), SEATS, strict=True))


def seat_name(at: int, players: int, big: int) -> str:
    """Seats count from the left of the button. Heads-up, the small blind is the button."""
    late = SEATS[max(SEATS.index(BUTTON) - (players - 1 - at), 0)]
    return BIG_BLIND if at == big else SMALL_BLIND if at < big else late


def seat_names(hand: Hand) -> dict[str, str]:
    players, big = hand.players, hand.players.index(hand.big_blind_player)
    return {player: seat_name(at, len(players), big) for at, player in enumerate(players)}

"""A simulated table: baseline players with planted habits, dealt into ordinary Hand records."""

from bisect import bisect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from typing import TypeAlias

from analysis.kernels.records import new_record
from analysis.kernels.seeds import branch, fraction
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    OVER,
    Table,
    bet,
    blinds_table,
    chips_for,
    draw,
    playable,
)
from analysis.poker.cards import Cards, from_mask
from analysis.poker.games import Betting, Game
from analysis.poker.hand import Action, Hand, Move, Payout, Seat
from analysis.poker.pots import Pot, build_pots, chips, settle
from analysis.strategy.baseline import Baseline, deal, decision_seed, hold_for, row_of
from analysis.strategy.shipped import shipped_strategy
from analysis.strategy.slips import Slips, choose_with_slips, slip
from analysis.strategy.solver.public_line import PublicLine
from analysis.strategy.strategy import Strategy

# Given the table and the hand's seed: FOLD, CALL or RAISE, or at a draw the cards to keep.
Player: TypeAlias = Callable[[Table, int], int]

_SMALL_BLIND, _SMALL_BET, _DEEP_STACK = 50, 100, 6000
_SECONDS_A_HAND = 45


@dataclass(frozen=True, kw_only=True)
class SimulatedTable:
    """$1/$2 limit with no rake. The button moves each hand, and stacks start afresh."""

    game: Game
    # By player: how they stray from the baseline, or a way of playing that is all their own.
    habits: Mapping[str, Slips | Player]
    # By default, the game's shipped one.
    strategy: Strategy | None = None
    # Solves take time. If players are named, self-play takes over once they have all folded.
    watched: Collection[str] = ()
    # In cents, by player. Unlisted players have more than one hand can cost.
    stacks: Mapping[str, int] | None = None
    seed: int = 0
    first_number: int = 1
    opens_at: datetime = datetime(2026, 1, 1, 18, tzinfo=UTC)

    def deal(self, hands: int) -> Iterator[Hand]:
        """Hands in which every player's cards are known."""
        return (self.play(index)[0] for index in range(hands))

    def play(self, index: int) -> tuple[Hand, Table]:
        """One hand, and the compiled table as that hand left it."""
        playing = HandInPlay(self, index)
        while playing.table.phase != OVER:
            playing.take(playing.habitual_choice())
        return playing.hand(), playing.table


class HandInPlay:
    """One hand at a simulated table, a turn at a time. A choice is as a `Player` gives it."""

    def __init__(self, at: SimulatedTable, index: int) -> None:
        self._at, self._index, self._seed = at, index, branch(at.seed, index)
        self.strategy = at.strategy or shipped_strategy(at.game)
        seated = [
            Seat(number, player, (at.stacks or {}).get(player, _DEEP_STACK))
            for number, player in enumerate(at.habits, start=1)
        ]
        first = index % len(seated)
        self._seats = seats = seated[first:] + seated[:first]
        self.players = players = [seat.player for seat in seats]
        self.table = table = blinds_table(
            at.game.deal,
            [seat.stack for seat in seats],
            small_blind=_SMALL_BLIND,
            small_bet=_SMALL_BET,
        )
        deal(self.strategy.baseline, table, self._seed)
        self._dealt = dict(zip(players, map(from_mask, table.cards), strict=False))
        self._actions, self.line = _blinds(table, players), self.strategy.follow(table)
        self._watched = sum(1 << players.index(player) for player in at.watched or players)

    def habitual_choice(self) -> int:
        habit = self._at.habits[self.players[self.table.turn]]
        if callable(habit):
            return habit(self.table, self._seed)
        return _play(self.strategy.baseline, self.line, habit, self.table, self._seed)

    def take(self, choice: int) -> None:
        table = self.table
        player, drawing = self.players[table.turn], table.phase == DRAWING
        if self.line:
            self.line.see(int(table.cards[table.turn] & ~choice).bit_count() if drawing else choice)
        if drawing:
            self._actions += _draw(table, player, choice, self._seed)
        else:
            self._actions.append(_bet(table, player, choice))
        if not table.live & self._watched:
            self.line = None

    def hand_after(self, choice: int) -> Hand:
        """As it would be. This hand stays as it is."""
        other = copy(self)
        other.table, other.line = new_record(Table, self.table), None
        other._actions = [*self._actions]
        other.take(choice)
        return other.hand()

    def hand(self) -> Hand:
        """So far. Nobody is paid until it is over."""
        at, table, players = self._at, self.table, self.players
        paid, over = dict(zip(players, table.paid.tolist(), strict=False)), table.phase == OVER
        actions = _with_return(self._actions, paid) if over else self._actions
        live = [player for seat, player in enumerate(players) if table.live >> seat & 1]
        final = {player: from_mask(table.cards[players.index(player)]) for player in live}
        return Hand(
            room="simulated",
            number=str(at.first_number + self._index),
            game=at.game,
            betting=Betting.LIMIT,
            played_at=at.opens_at + timedelta(seconds=self._index * _SECONDS_A_HAND),
            currency="USD",
            tournament=None,
            table="Simulated",
            button=self._seats[-1].number,
            big_blind=_SMALL_BET,
            big_bet=2 * _SMALL_BET,
            seats=tuple(self._seats),
            dealt=self._dealt,
            actions=tuple(actions),
            shown=final if over and len(live) > 1 else {},
            payouts=tuple(_payouts(at.game, build_pots(paid, live), final)) if over else (),
            pot=sum(paid.values()),
            rake=0,
            from_a_line=not over,
        )


def _payouts(game: Game, pots: Sequence[Pot], cards: Mapping[str, Cards]) -> Iterator[Payout]:
    for at, (amount, players) in enumerate(pots):
        parts = settle(game, [cards[player] for player in players])
        won = zip(players, chips(game, parts, len(players), amount), strict=True)
        yield from (Payout(player, at, share) for player, share in won if share)


def _play(
    baseline: Baseline, line: PublicLine | None, slips: Slips, table: Table, seed: int
) -> int:
    seat, roll = table.turn, decision_seed(table, seed)
    if line and (line.point() or line.game.charts(table)):
        running = [*accumulate(line.own_shares())]
        meant = bisect(running, fraction(roll) * running[-1])
        option = playable(table, slip(baseline, slips, table, row_of(baseline, table), meant, roll))
    else:
        option = choose_with_slips(baseline, table, slips, seed)
    if table.phase != DRAWING:
        return option
    return hold_for(baseline, table.cards[seat], table.shapes[seat], table.street, option)


def _blinds(table: Table, players: Sequence[str]) -> list[Action]:
    big = table.big_blind_seat
    return [
        Action(move, players[seat], 0, int(table.paid[seat]), bool(table.stack[seat] == 0))
        for move, seat in ((Move.SMALL_BLIND, 1 - big), (Move.BIG_BLIND, big))
    ]


def _bet(table: Table, player: str, option: int) -> Action:
    seat, street, facing = table.turn, int(table.street), table.high_bet > 0
    stack, in_round = int(table.stack[seat]), int(table.in_round[seat])
    bet(table, option, chips_for(table, option))
    put_in = stack - int(table.stack[seat])
    if option == FOLD:
        move = Move.FOLD
    elif option == CALL:
        move = Move.CALL if put_in else Move.CHECK
    else:
        move = Move.RAISE if facing else Move.BET
    amount = in_round + put_in if move is Move.RAISE else put_in
    return Action(move, player, street, amount, all_in=put_in == stack)


def _draw(table: Table, player: str, hold: int, seed: int) -> list[Action]:
    seat, street, reshuffles = table.turn, int(table.street), table.reshuffles
    before = table.cards[seat]
    draw(table, hold, decision_seed(table, seed))
    after = table.cards[seat]
    drawn = Action(
        Move.DRAW,
        player,
        street,
        cards_drawn=int(before & ~hold).bit_count(),
        thrown=from_mask(before & ~hold),
        kept=from_mask(hold),
        received=from_mask(after & ~hold),
    )
    return [Action(Move.RESHUFFLE, "", street)] * int(table.reshuffles - reshuffles) + [drawn]


def _with_return(actions: list[Action], paid: dict[str, int]) -> list[Action]:
    """Give back the bet that nobody called, after the last betting action and out of `paid`."""
    second, top = sorted(paid, key=paid.__getitem__)[-2:]
    uncalled = paid[top] - paid[second]
    if not uncalled:
        return actions
    paid[top] -= uncalled
    last = max(at for at, a in enumerate(actions) if a.move not in (Move.DRAW, Move.RESHUFFLE))
    returned = Action(Move.RETURN, top, actions[last].street, uncalled)
    return [*actions[: last + 1], returned, *actions[last + 1 :]]

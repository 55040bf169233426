"""A simulated table: baseline players with planted habits, dealt into ordinary Hand records."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import TypeAlias

import numpy as np

from analysis.engine.card_tables import CardTables, is_made, is_strong
from analysis.engine.evaluation import evaluate
from analysis.engine.networks import Committee
from analysis.engine.outputs import pick_option
from analysis.engine.playing import choose
from analysis.engine.shipped import shipped_committee, shipped_with_prizes
from analysis.kernels.compiler import kernel
from analysis.kernels.prizes import play_for
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.records import from_snapshots, new_record, snapshot
from analysis.kernels.seeds import branch, fraction
from analysis.kernels.sizes import standard_chips
from analysis.kernels.table import (
    CALL,
    DRAWING,
    FOLD,
    OPTIONS,
    OVER,
    PAT,
    RAISE,
    Choice,
    Table,
    bet,
    blinds_table,
    board_of,
    chips_for,
    deal,
    deal_board,
    decision_seed,
    draw,
    draws_to_come,
    most_chips,
    owed,
    stage_from_the_end,
)
from analysis.poker.cards import Cards, from_mask
from analysis.poker.games import Betting, Game
from analysis.poker.hand import Action, Hand, Move, Payout, Seat
from analysis.poker.pots import Pot, build_pots, chips, settle
from analysis.poker.prizes import Prizes
from analysis.strategy.planted_habits import (
    BUSTED,
    FACING,
    LONG_DRAW,
    ROUGH,
    SHORT_DRAW,
    SOUND,
    STRONG,
    PlantedHabit,
)

# A turn is FOLD, CALL or RAISE, a bet with its size, or at a draw the cards to keep.
Turn: TypeAlias = int | Choice
# A player chooses a turn, given the table and the hand's seed.
Player: TypeAlias = Callable[[Table, int], Turn]

_SMALL_BLIND, BIG_BLIND = 50, 100
# The default stack in cents, keyed by whether the game is limit.
_DEEP_STACK = {True: 6_000, False: 10_000}
_SECONDS_A_HAND = 45
# The networks play this many hands in step.
_AT_ONCE = 256


@dataclass(frozen=True, kw_only=True)
class SimulatedTable:
    """The big blind is $1, and there is no rake. The button moves, and stacks start afresh."""

    game: Game
    betting: Betting = Betting.LIMIT
    # For each player: their deviations from the baseline, or a function that plays for them.
    habits: Mapping[str, PlantedHabit | Player]
    # None stands for the game's shipped committee.
    strategy: Committee | None = None
    # Players who make every bet and raise as large as they may.
    overbetting: Collection[str] = ()
    # Each player's stack in cents. Unlisted players have 100 big blinds, or in limit 60.
    stacks: Mapping[str, int] | None = None
    # If prizes are given, every hand is played as the final table of a tournament.
    prizes: Prizes | None = None
    seed: int = 0
    first_number: int = 1
    opens_at: datetime = datetime(2026, 1, 1, 18, tzinfo=UTC)

    def deal(self, hands: int) -> Iterator[Hand]:
        """Hands in which every player's cards are known."""
        return (playing.hand() for playing in self.play_all(range(hands)))

    def play_all(self, indexes: Sequence[int]) -> Iterator["HandInPlay"]:
        """Plays each hand to its end. A hand is the same whichever others are played."""
        for start in range(0, len(indexes), _AT_ONCE):
            hands = active = [
                HandInPlay(self, index) for index in indexes[start : start + _AT_ONCE]
            ]
            while active := [playing for playing in active if playing.table.phase != OVER]:
                for playing, turn in zip(active, habitual_choices(active), strict=True):
                    playing.take(turn)
            yield from hands

    def play(self, index: int) -> tuple[Hand, Table]:
        """Returns one hand, and the compiled table as that hand left it."""
        [playing] = self.play_all([index])
        return playing.hand(), playing.table


class HandInPlay:
    """One hand at a simulated table, played one `Turn` at a time."""

    def __init__(self, at: SimulatedTable, index: int) -> None:
        self._at, self._index, self.seed = at, index, branch(at.seed, index)
        is_bent = at.prizes and at.prizes.change_the_play(len(at.habits))
        with_prizes = shipped_with_prizes(at.game, at.betting) if is_bent else None
        self.strategy = at.strategy or with_prizes or shipped_committee(at.game, at.betting)
        deep = _DEEP_STACK[at.betting is Betting.LIMIT]
        seated = [
            Seat(number, player, (at.stacks or {}).get(player, deep))
            for number, player in enumerate(at.habits, start=1)
        ]
        first = index % len(seated)
        self._seats = seats = seated[first:] + seated[:first]
        self.players = players = [seat.player for seat in seats]
        self.table = table = blinds_table(
            at.game.deal,
            [seat.stack for seat in seats],
            small_blind=_SMALL_BLIND,
            small_bet=BIG_BLIND,
            betting=at.betting,
        )
        if at.prizes:
            play_for(table, at.prizes.amounts)
        deal(at.game.cards, table, self.seed)
        self._dealt = dict(zip(players, map(from_mask, table.cards), strict=False))
        self._actions = _blinds(table, players)

    @property
    def habit(self) -> PlantedHabit | Player:
        """The habit of the player to act."""
        return self._at.habits[self.players[self.table.turn]]

    def habitual_choice(self) -> Turn:
        return habitual_choices([self])[0]

    def turn_for(self, option: int) -> Turn:
        """Returns the turn for a betting option, with its size in a big-bet game."""
        table = self.table
        if not table.pot_share:
            return option
        overbets = option >= RAISE and self.players[table.turn] in self._at.overbetting
        chips = most_chips(table) if overbets else standard_chips(table, option)
        return Choice(min(option, RAISE), chips)

    def take(self, turn: Turn) -> None:
        table = self.table
        player = self.players[table.turn]
        if isinstance(turn, Choice):
            self._actions.append(_bet(table, player, *turn))
        elif table.phase == DRAWING:
            self._actions += _draw(table, player, turn, self.seed)
        else:
            self._actions.append(_bet(table, player, turn, chips_for(table, turn)))
        if table.board_size:
            deal_board(table, self.seed)

    def hand_after(self, turn: Turn) -> Hand:
        """Returns the hand as it would be after that turn, without changing this one."""
        other = copy(self)
        other.table, other._actions = new_record(Table, self.table), [*self._actions]
        other.take(turn)
        return other.hand()

    def hand(self) -> Hand:
        """Returns the hand so far. It has no payouts until it is over."""
        at, table, players = self._at, self.table, self.players
        paid, over = dict(zip(players, table.paid.tolist(), strict=False)), table.phase == OVER
        actions = _with_return(self._actions, paid) if over else self._actions
        live = [player for seat, player in enumerate(players) if table.live >> seat & 1]
        final = {player: from_mask(table.cards[players.index(player)]) for player in live}
        board = board_of(table)
        return Hand(
            room="simulated",
            number=str(at.first_number + self._index),
            game=at.game,
            betting=at.betting,
            played_at=at.opens_at + timedelta(seconds=self._index * _SECONDS_A_HAND),
            currency="USD",
            tournament=None,
            table="Simulated",
            button=self._seats[-1].number,
            big_blind=BIG_BLIND,
            big_bet=None if at.betting.pot_share else 2 * BIG_BLIND,
            seats=tuple(self._seats),
            dealt=self._dealt,
            actions=tuple(actions),
            shown=final if over and len(live) > 1 else {},
            payouts=tuple(_payouts(at.game, build_pots(paid, live), final, board)) if over else (),
            pot=sum(paid.values()),
            rake=0,
            board=board,
            from_a_line=not over,
            prizes=at.prizes,
        )


def _payouts(
    game: Game, pots: Sequence[Pot], cards: Mapping[str, Cards], board: Cards
) -> Iterator[Payout]:
    for at, (amount, players) in enumerate(pots):
        if len(players) == 1:
            yield Payout(players[0], at, amount)
            continue
        parts = settle(game, [cards[player] for player in players], board)
        won = zip(players, chips(game, parts, len(players), amount), strict=True)
        yield from (Payout(player, at, share) for player, share in won if share)


def habitual_choices(hands: Sequence[HandInPlay]) -> list[Turn]:
    """Returns the acting player's turn in each hand. All must come from one `SimulatedTable`."""
    committee = hands[0].strategy
    tables = from_snapshots(Table, [snapshot(playing.table) for playing in hands])
    found, seeds = evaluate(committee, tables), np.array([playing.seed for playing in hands])
    meant, values = choose(found, tables, seeds).options.tolist(), found.sound.values
    turns: list[Turn] = []
    for at, (playing, option) in enumerate(zip(hands, meant, strict=True)):
        table, habit = playing.table, playing.habit
        if callable(habit):
            turns.append(habit(table, playing.seed))
            continue
        if habit is not SOUND:
            kind = _kind_of_hand(committee.cards, table, found.natural_draw[at])
            option = _option_with_habit(habit, table, kind, option, values[at], playing.seed)
        drawing = table.phase == DRAWING
        turns.append(int(found.holds[at, option]) if drawing else playing.turn_for(option))
    return turns


@kernel
def _kind_of_hand(cards: CardTables, table: Table, natural_draw: int) -> int:
    made, drawing = is_made(cards, table), table.phase == DRAWING
    kind = STRONG if is_strong(cards, table) else ROUGH
    if table.drew[table.turn] <= PAT or not draws_to_come(table):
        kind = kind if made else BUSTED
    # A rough made hand counts as a draw while betting, but standing pat on it is not a snow.
    elif natural_draw and not (drawing and made):
        kind = SHORT_DRAW if natural_draw == 1 else LONG_DRAW
    return kind + FACING * (not drawing and owed(table) > 0)


@kernel
def _option_with_habit(
    planted: PlantedHabit, table: Table, kind: int, meant: int, values: Floats, seed: int
) -> int:
    """Returns the option that the habit plays where the baseline chose `meant`.

    An illegal option has NaN in `values`.
    """
    odds, move = (
        np.zeros(OPTIONS, np.float32),
        meant if table.phase == DRAWING else min(meant, RAISE),
    )
    for taken in range(OPTIONS):
        if not np.isnan(values[taken]):
            odds[taken] = (taken == meant) + planted.odds[
                stage_from_the_end(table), kind, move, taken
            ]
    return pick_option(odds, fraction(branch(decision_seed(table, seed), -2)))


def _blinds(table: Table, players: Sequence[str]) -> list[Action]:
    big = table.big_blind_seat
    return [
        Action(move, players[seat], 0, int(table.paid[seat]), bool(table.stack[seat] == 0))
        for move, seat in ((Move.SMALL_BLIND, 1 - big), (Move.BIG_BLIND, big))
    ]


def _bet(table: Table, player: str, option: int, amount: int) -> Action:
    seat, street, facing = table.turn, int(table.street), table.high_bet > 0
    stack, in_round = int(table.stack[seat]), int(table.in_round[seat])
    bet(table, option, amount)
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
    """Adds the return of any uncalled bet after the last bet, and takes it off `paid`."""
    second, top = sorted(paid, key=paid.__getitem__)[-2:]
    uncalled = paid[top] - paid[second]
    if not uncalled:
        return actions
    paid[top] -= uncalled
    last = max(at for at, a in enumerate(actions) if a.move not in (Move.DRAW, Move.RESHUFFLE))
    returned = Action(Move.RETURN, top, actions[last].street, uncalled)
    return [*actions[: last + 1], returned, *actions[last + 1 :]]

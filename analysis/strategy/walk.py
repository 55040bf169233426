"""Walk through a replayed hand on the compiled table, with no cards dealt."""

from collections.abc import Iterator
from itertools import dropwhile
from operator import add

import numpy as np

from analysis.kernels.prizes import play_for
from analysis.kernels.table import (
    BETTING,
    CALL,
    DRAWING,
    FOLD,
    MAX_SEATS,
    NOBODY,
    RAISE,
    Choice,
    Table,
    announce_draw,
    bet,
    fold_all_in,
    new_table,
    show_board,
)
from analysis.poker.cards import to_mask
from analysis.poker.hand import POSTS, Action, Hand, Move
from analysis.poker.rake import Rake
from analysis.poker.replay import Replay

BETTING_OPTION = {
    Move.FOLD: FOLD,
    Move.CHECK: CALL,
    Move.CALL: CALL,
    Move.BET: RAISE,
    Move.RAISE: RAISE,
}
# Any other room is assumed to follow the usual card-room rule, which is Full Tilt's.
_NEVER_DEAL_DISCARDS_BACK = ("PokerStars", "simulated")


def discards_return(hand: Hand) -> bool:
    """Whether a reshuffle can give players their own discards again."""
    return hand.room not in _NEVER_DEAL_DISCARDS_BACK


def option_of(action: Action) -> int:
    return action.cards_drawn if action.move is Move.DRAW else BETTING_OPTION[action.move]


def choice_of(action: Action, table: Table) -> Choice:
    """Converts the action that the table is waiting for to a Choice."""
    already = int(table.in_round[table.turn]) * (action.move is Move.RAISE)
    return Choice(option_of(action), action.amount - already)


def why_unpriced(hand: Hand, *, has_a_strategy: bool = True) -> str | None:
    """Why the hand cannot be priced, or None if it can."""
    if not has_a_strategy:
        return f"there is no baseline for {hand.betting} {hand.game.name}"
    if len(hand.seats) > MAX_SEATS:
        return f"there is no baseline for more than {MAX_SEATS} players"
    # A hand that is run twice may hide its draws, and the all-in before them can still be priced.
    hidden = dropwhile(lambda action: action.move is not Move.HIDDEN_DRAW, hand.actions)
    if any(action.move in BETTING_OPTION for action in hidden):
        return "the history does not show how many cards were drawn"
    return None


def opening_table(hand: Hand, rake: Rake) -> Table:
    players = hand.players
    blinds, antes, dead = ([0] * len(players) for _ in range(3))
    for action in hand.actions:
        if action.move in POSTS:
            posts = {Move.ANTE: antes, Move.DEAD_BLIND: dead}.get(action.move, blinds)
            posts[players.index(action.player)] += action.amount
    # An ante that one player pays for the table is no part of their stake.
    if sum(map(bool, antes)) == 1:
        antes, dead = [0] * len(players), [*map(add, antes, dead)]
    straddlers = [action.player for action in hand.actions if action.move is Move.STRADDLE]
    table = new_table(
        hand.game.deal,
        stacks=[stack - lost for stack, lost in zip(hand.stacks_in_play, dead, strict=True)],
        blinds=blinds,
        antes=antes,
        dead_money=sum(dead),
        big_blind_seat=players.index(hand.big_blind_player),
        small_bet=hand.big_blind,
        big_bet=hand.big_bet or 0,
        betting=hand.betting,
        straddler=players.index(straddlers[-1]) if straddlers else NOBODY,
    )
    table.rake_rate, table.rake_cap = rake.rate, rake.cap or np.inf
    table.discards_return = discards_return(hand)
    if hand.prizes:
        play_for(table, hand.prizes.amounts)
    return table


def show_the_board(table: Table, hand: Hand) -> bool:
    """Shows the board up to the table's round. Returns False if the hand's board is too short."""
    for round_ in range(1, int(table.street) + 1):
        count = hand.game.deal.board_in(round_)
        if len(hand.board) < count:
            return False
        show_board(table, round_, to_mask(hand.board[:count]))
    return True


def walk(replay: Replay, table: Table) -> Iterator[tuple[int, Action]]:
    """Yields each turn and reshuffle with its step, and only afterwards plays it on the table.

    It ends early if the betting takes a turn that the table cannot follow.
    """
    players, has_board = replay.hand.players, replay.hand.game.deal.board
    for step, action in enumerate(replay.hand.actions):
        move = action.move
        if move in POSTS or move is Move.RETURN:
            continue
        if move is Move.RESHUFFLE:
            yield step, action
            continue
        if move is Move.FOLD and action.player in replay.folded_all_in:
            fold_all_in(table, players.index(action.player))
            continue
        phase = DRAWING if move is Move.DRAW else BETTING
        if table.phase != phase or players[table.turn] != action.player:
            # Some rooms let the last player with chips check to nobody, which changes nothing.
            if move is Move.CHECK:
                continue
            return
        if has_board and not show_the_board(table, replay.hand):
            return
        yield step, action
        if move is Move.DRAW:
            announce_draw(table, action.cards_drawn)
        else:
            bet(table, BETTING_OPTION[move], replay.chips[step])
    if has_board:
        show_the_board(table, replay.hand)

"""A simulated hand as a room's text: KingsClub's where it has a board, and else PokerStars'."""

from analysis.poker.cards import show_cards
from analysis.poker.hand import Move
from analysis.poker.replay import replay
from ingest.rooms.notation import name_of
from ingest.rooms.pokerstars.writer import write_hand

_VERBS = {
    Move.SMALL_BLIND: ": posts the small blind",
    Move.BIG_BLIND: ": posts the big blind",
    Move.CALL: " calls",
    Move.BET: " bets",
    Move.RAISE: " raises to",
}
_ROUNDS = ("FLOP", "TURN", "RIVER")


def text_of(hand, hero):
    return "\n".join(_kingsclub(hand, hero)) if hand.game.deal.board else write_hand(hand, hero)


def _chips(amount):
    return f"{amount / 100:,.2f}"


def _kingsclub(hand, hero):
    played, in_round, street = replay(hand), dict.fromkeys(hand.players, 0), 0
    bets = (hand.big_blind, hand.big_bet) if hand.big_bet else (hand.big_blind // 2, hand.big_blind)
    stakes = "/".join(map(_chips, bets))
    yield f"#{hand.number}: {hand.betting.title()} {name_of(hand.game)} - {stakes}"
    yield f"{hand.played_at:%Y-%m-%d %H:%M:%S}"
    yield f"Table '{hand.table}' Seat {hand.button} is the button"
    for seat in sorted(hand.seats):
        yield f"Seat {seat.number}: {seat.player} ({_chips(seat.stack)})"
    for step, action in enumerate(hand.actions):
        if action.street > street:
            yield from _boards(hand.board[: action.street + 2], street)
            in_round, street = dict.fromkeys(hand.players, 0), action.street
        if action.move not in (Move.RETURN, Move.RESHUFFLE):
            in_round[action.player] += played.chips[step]
            yield _line(action, in_round[action.player], hero)
        if action.move is Move.BIG_BLIND:
            for player in hand.players:
                cards = show_cards(hand.dealt[hero]) if player == hero else "X X X X X"
                yield f"Dealt to {player}: [{cards}]"
    yield from _boards(hand.board, street)
    for player, cards in hand.shown.items():
        yield f"{player} shows [{show_cards(cards)}]"
    yield "*** SUMMARY ***"
    for number, player, stack, _ in sorted(hand.seats):
        net = played.net[player]
        yield f"Seat {number}: {player} ({_chips(stack + net)}) {net / 100:+,.2f}"
    for payout in hand.payouts:
        yield f"{payout.player} wins ({_chips(payout.amount)}) from pot"


def _boards(board, street):
    for count in range(street + 3, len(board) + 1):
        parts = (board[:3],) if count == 3 else (board[: count - 1], board[count - 1 : count])
        yield f"*** {_ROUNDS[count - 3]} *** " + " ".join(f"[{show_cards(p)}]" for p in parts)


def _line(action, total, hero):
    if action.move in _VERBS:
        all_in = ", and is all in" * action.all_in
        return f"{action.player}{_VERBS[action.move]} {_chips(total)}{all_in}"
    if action.move is not Move.DRAW:
        return f"{action.player} {action.move}s"
    if not action.cards_drawn:
        return f"{action.player} stands pat"
    if action.player != hero:
        return f"{action.player} draws {action.cards_drawn}"
    return f"{hero} discards [{show_cards(action.thrown)}] draws [{show_cards(action.received)}]"

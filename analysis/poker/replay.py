"""Replay a hand from its actions alone, and check the result against the room's."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis.poker.cards import Cards, show_cards
from analysis.poker.dealer import Dealer, IllegalHand
from analysis.poker.hand import BETS, BY_CHOICE, DRAWS, POSTS, Action, Hand, Move
from analysis.poker.money import show_money
from analysis.poker.pots import Pot, build_pots, payout_dispute
from analysis.poker.prizes import Prizes

# A live dealer burns a card before each draw, and never deals the last.
_CARDS_DEALT_FROM_A_DECK = 48
_MOVE_CARDS = DRAWS | {Move.RESHUFFLE}
_HIDDEN = "the history does not show the new cards"
_FOLD, _HIDDEN_DRAW = Move.FOLD, Move.HIDDEN_DRAW


class Holdings(NamedTuple):
    # The hand in each betting round. Empty if there is a fault.
    by_street: tuple[Cards, ...]
    # Why the history's cards cannot be right, if they cannot.
    fault: str | None = None
    # If the room only hides new cards: the hands up to that draw.
    before_the_fault: tuple[Cards, ...] = ()


def follow_cards(hand: Hand, hero: str) -> Holdings:
    held = [hand.dealt[hero]]
    if hand.game.deal.stud:
        return Holdings(tuple(held))
    board, by_round = hand.board, hand.game.deal.by_round
    out_of_deck = {*held[0], *board[:3]}
    left = _CARDS_DEALT_FROM_A_DECK - len(hand.seats) * hand.game.cards - hand.game.deal.board
    for action in hand.actions:
        if action.player == hero and action.move is _FOLD:
            board = board[: hand.game.deal.board_in(action.street)]
            break
        if action.move not in _MOVE_CARDS:
            continue
        left -= action.cards_drawn
        if not action.player:
            out_of_deck = set(held[-1])
        elif action.player == hero:
            # Most rooms do not say when they reshuffle, and some shuffle in this very discard.
            if left < 0:
                out_of_deck = {*held[-1]} - {*(action.thrown or ())}
            if fault := _draw_fault(action, set(held[-1]), out_of_deck):
                known = by_round(held) if fault is _HIDDEN else ()
                return Holdings((), f"at draw {len(held)}, {fault}", known)
            kept = [card for card in held[-1] if card not in (action.thrown or ())]
            held.append((*kept, *(action.received or ())))
            out_of_deck.update(held[-1])
    if hero in hand.shown and set(hand.shown[hero]) != set(held[-1]):
        shown, drawn = show_cards(hand.shown[hero]), show_cards(held[-1])
        return Holdings((), f"the hand shown ({shown}) is not the hand drawn ({drawn})")
    twice = ({*held[-1]} & {*board} or {*held[0]} & {*board[:3]}) if board else None
    if twice:
        return Holdings((), f"{show_cards(sorted(twice))} is both held and on the board")
    return Holdings(by_round(held))


def _draw_fault(draw: Action, held: set[int], out_of_deck: set[int]) -> str | None:
    thrown, received = set(draw.thrown or ()), set(draw.received or ())
    if draw.move is _HIDDEN_DRAW or (draw.cards_drawn and draw.received is None):
        return _HIDDEN
    if len(thrown) != draw.cards_drawn or len(received) != draw.cards_drawn:
        return "the cards thrown and received do not match the number drawn"
    if not thrown <= held:
        return f"{show_cards(sorted(thrown - held))} is thrown but was not held"
    if draw.kept is not None and set(draw.kept) != held - thrown:
        return f"the cards kept ({show_cards(draw.kept)}) are not the ones held"
    if received & out_of_deck:
        return f"{show_cards(sorted(received & out_of_deck))} is dealt a second time"
    return None


@dataclass(frozen=True, slots=True, kw_only=True)
class Replay:
    hand: Hand
    # What each of the hand's actions put in the pot.
    chips: tuple[int, ...]
    net: Mapping[str, int]
    vpip: frozenset[str]
    holdings: Mapping[str, Holdings]
    # This is empty unless two or more players reached the end.
    at_showdown: tuple[str, ...]
    # How the room's payout differs from ours. The room's is the one in `net`.
    dispute: str | None
    # This is empty if the last player left took everything.
    pots: tuple[Pot, ...] = ()
    # The absent players whose all-in hands the room folded.
    folded_all_in: tuple[str, ...] = ()
    # If a line stops early, this is the next turn, written as a draw or else as a check.
    waiting: Action | None = None


def replay(hand: Hand) -> Replay:
    """Raises IllegalHand if the turns or the money cannot be right."""
    dealer = Dealer(hand)
    chips = tuple(map(dealer.take, hand.actions))
    last_line = hand.actions[-1].line if hand.actions else 0
    to_act, drawing = dealer.next_turn() if hand.from_a_line else (None, False)
    if not to_act:
        dealer.finish(last_line)
    if dealer.pot > hand.pot and all(action.move is not Move.RETURN for action in hand.actions):
        with suppress(IllegalHand):
            return replay(_with_the_uncalled_bet(hand, dealer))
    if hand.payouts or not hand.from_a_line:
        _check_balance(hand, dealer.pot, last_line)

    net = {player: -dealer.put_in(player) for player in dealer.stack}
    for payout in hand.payouts:
        net[payout.player] += payout.amount if payout.awarded else 0
    for player, amount in hand.cashouts:
        net[player] += amount
    holdings = {hero: follow_cards(hand, hero) for hero in hand.dealt}
    live, dispute, pots = dealer.live, None, []
    # In most hands one player is left, and takes it all.
    if len(live) > 1 or any(paid.player != live[0] or paid.pot for paid in hand.payouts):
        # In stud the starting cards are not a hand.
        followed = () if hand.game.deal.stud else holdings.items()
        cards = {hero: held.by_street[-1] for hero, held in followed if held.by_street}
        pots = build_pots(dealer.paid, live, dealer.dead_money)
        if any((paid.pot or 0) >= len(pots) for paid in hand.payouts):
            pots = build_pots(dealer.paid, live, dealer.dead_money, dealer.folded_all_in)
        dispute = None if hand.from_a_line else payout_dispute(hand, pots, cards | {**hand.shown})
    return Replay(
        hand=hand,
        chips=chips,
        net=net,
        vpip=frozenset([a.player for a in hand.actions if a.street == 0 and a.move in BY_CHOICE]),
        holdings=holdings,
        at_showdown=tuple(live) if len(live) > 1 and not to_act else (),
        dispute=dispute,
        pots=tuple(pots),
        folded_all_in=tuple(dealer.folded_all_in),
        waiting=Action(Move.DRAW if drawing else Move.CHECK, to_act, dealer.street)
        if to_act
        else None,
    )


def with_prizes(played: Replay, prizes: Prizes | None) -> Replay:
    """Attaches the prizes, which a room's history never gives, though an entered hand may."""
    return replace(played, hand=played.hand._replace(prizes=prizes)) if prizes else played


def _with_the_uncalled_bet(hand: Hand, dealer: Dealer) -> Hand:
    """Adds the return of the uncalled bet, which some histories omit.

    The dealer checks its size.
    """
    at = max(at for at, action in enumerate(hand.actions) if action.move in BETS | POSTS)
    player = max(dealer.live, key=dealer.paid.__getitem__)
    last = hand.actions[at]
    back = Action(Move.RETURN, player, last.street, dealer.pot - hand.pot, line=last.line)
    return hand._replace(actions=(*hand.actions[: at + 1], back, *hand.actions[at + 1 :]))


def _check_balance(hand: Hand, put_in: int, line: int) -> None:
    paid_out = sum([payout.amount for payout in hand.payouts]) + hand.rake
    for what, amount in (("the bets", put_in), ("the winnings and the rake", paid_out)):
        if amount != hand.pot:
            raise IllegalHand(
                f"the pot does not balance: {what} add up to {show_money(amount, hand.currency)}, "
                f"but the total pot is {show_money(hand.pot, hand.currency)}",
                line,
            )

"""Replay a hand from its actions alone, and hold the result against what the room reported."""

from collections.abc import Mapping
from dataclasses import dataclass

from analysis.poker.dealer import Dealer, IllegalHand
from analysis.poker.hand import Hand, Move
from analysis.poker.holdings import Holdings, follow_cards
from analysis.poker.money import show_money
from analysis.poker.pots import build_pots, payout_dispute

_BY_CHOICE = (Move.CALL, Move.BET, Move.RAISE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Replay:
    hand: Hand
    # What each of the hand's actions put in the pot.
    chips: tuple[int, ...]
    net: Mapping[str, int]
    vpip: frozenset[str]
    holdings: Mapping[str, Holdings]
    # Empty unless two or more players reached the end.
    at_showdown: tuple[str, ...]
    # How the room's payout differs from ours. The room's is the one in `net`.
    dispute: str | None


def replay(hand: Hand) -> Replay:
    """Raises IllegalHand if the turns or the money cannot be right."""
    dealer = Dealer(hand)
    chips = tuple(dealer.take(action) for action in hand.actions)
    last_line = hand.actions[-1].line if hand.actions else 0
    dealer.finish(last_line)
    _check_balance(hand, dealer.pot, last_line)

    net = {seat.player: dealer.stack[seat.player] - seat.stack for seat in hand.seats}
    for payout in hand.payouts:
        net[payout.player] += payout.amount
    holdings = {hero: follow_cards(hand, hero) for hero in hand.dealt}
    cards = {hero: held.by_street[-1] for hero, held in holdings.items() if held.by_street}
    pots = build_pots(dealer.paid, dealer.live, dealer.dead_money)
    return Replay(
        hand=hand,
        chips=chips,
        net=net,
        vpip=frozenset(a.player for a in hand.actions if a.street == 0 and a.move in _BY_CHOICE),
        holdings=holdings,
        at_showdown=tuple(dealer.live) if len(dealer.live) > 1 else (),
        dispute=payout_dispute(hand, pots, {**cards, **hand.shown}),
    )


def _check_balance(hand: Hand, put_in: int, line: int) -> None:
    paid_out = sum(payout.amount for payout in hand.payouts) + hand.rake
    for what, amount in (("the bets", put_in), ("the winnings and the rake", paid_out)):
        if amount != hand.pot:
            raise IllegalHand(
                f"the pot does not balance: {what} add up to {show_money(amount, hand.currency)}, "
                f"but the total pot is {show_money(hand.pot, hand.currency)}",
                line,
            )

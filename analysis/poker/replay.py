"""Replay a hand from its actions alone, and hold the result against what the room reported."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from analysis.poker.dealer import Dealer, IllegalHand
from analysis.poker.hand import BETS, BY_CHOICE, POSTS, Action, Hand, Move
from analysis.poker.holdings import Holdings, follow_cards
from analysis.poker.money import show_money
from analysis.poker.payouts import payout_dispute
from analysis.poker.pots import Pot, build_pots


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
    # Empty if the last player left took everything.
    pots: tuple[Pot, ...] = ()
    # Absent players whose hands the room folded.
    folded_all_in: tuple[str, ...] = ()


def replay(hand: Hand) -> Replay:
    """Raises IllegalHand if the turns or the money cannot be right."""
    dealer = Dealer(hand)
    chips = tuple(map(dealer.take, hand.actions))
    last_line = hand.actions[-1].line if hand.actions else 0
    dealer.finish(last_line)
    if dealer.pot > hand.pot and all(action.move is not Move.RETURN for action in hand.actions):
        with suppress(IllegalHand):
            return replay(_with_the_uncalled_bet(hand, dealer))
    _check_balance(hand, dealer.pot, last_line)

    net = {seat.player: dealer.stack[seat.player] - seat.stack for seat in hand.seats}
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
        dispute = payout_dispute(hand, pots, {**cards, **hand.shown})
    return Replay(
        hand=hand,
        chips=chips,
        net=net,
        vpip=frozenset([a.player for a in hand.actions if a.street == 0 and a.move in BY_CHOICE]),
        holdings=holdings,
        at_showdown=tuple(live) if len(live) > 1 else (),
        dispute=dispute,
        pots=tuple(pots),
        folded_all_in=tuple(dealer.folded_all_in),
    )


def _with_the_uncalled_bet(hand: Hand, dealer: Dealer) -> Hand:
    """Older texts leave it out of the pot with no line. The dealer will check its size."""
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

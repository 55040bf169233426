"""Spell out what a terse history leaves to the rules: rounds, the price of calls, uncalled bets."""

from collections.abc import Mapping

from analysis.poker.dealer import Dealer, IllegalHand
from analysis.poker.hand import BETS, DRAWS, Action, Hand, Move, Payout
from analysis.poker.money import show_money

# The amount of a call that is whatever it costs, and may be a check.
WHAT_IT_COSTS = -1


def spell_out(hand: Hand) -> tuple[Hand, Dealer]:
    """The hand with full actions and its pot, and the dealer as they leave it.

    The actions given need no street, and each call, bet and raise has the round's total.
    """
    dealer, actions = Dealer(hand), []

    def take(action: Action) -> None:
        dealer.take(action)
        actions.append(action)

    def give_back(line: int) -> None:
        if uncalled := dealer.uncalled():
            take(Action(Move.RETURN, uncalled[0], dealer.street, uncalled[1], line=line))

    for action in hand.actions:
        checks = action.move is Move.CHECK or action.amount == WHAT_IT_COSTS
        # A check with nobody left to bet against changes nothing, and only some rooms write it.
        if (
            checks
            and action.player in dealer.live
            and dealer.has_nobody_to_bet_against(action.player)
        ):
            continue
        if action.move in DRAWS:
            give_back(action.line)
        if action.move in BETS or action.move in DRAWS:
            dealer.move_on(action.player, drawing=action.move in DRAWS)
        take(in_full(action, dealer))
        if action.move in BETS:
            give_back(action.line)
    last_line = actions[-1].line if actions else 0
    if not hand.from_a_line:
        dealer.finish(last_line)
    give_back(last_line)
    return hand._replace(actions=tuple(actions), pot=dealer.pot), dealer


def in_full(action: Action, dealer: Dealer) -> Action:
    """Completes an action whose amount is the round's total, with its street, move and chips."""
    move, player, _, total = action[:4]
    if move not in (Move.CALL, Move.BET, Move.RAISE):
        return action._replace(street=dealer.street)
    mine, stack = dealer.in_round[player], dealer.stack[player]
    if total == WHAT_IT_COSTS:
        total = min(dealer.high, mine + stack)
    if move is Move.CALL:
        move = Move.CALL if total != mine else Move.CHECK
    else:
        move = Move.RAISE if dealer.high else Move.BET
    return action._replace(
        move=move,
        street=dealer.street,
        amount=total if move is Move.RAISE else total - mine,
        all_in=action.all_in or total - mine == stack,
    )


def payouts_from_results(
    hand: Hand, dealer: Dealer, net: Mapping[str, int], line: int
) -> tuple[Payout, ...]:
    """What each player must have been paid, to end the hand with that result."""
    payouts = []
    for seat in hand.seats:
        put_in, result = dealer.put_in(seat.player), net[seat.player]
        if result < -put_in:
            bets, lost = (show_money(chips, hand.currency) for chips in (put_in, -result))
            reason = f"the pot does not balance: {seat.player} puts in {bets}, but loses {lost}"
            raise IllegalHand(reason, line)
        if result > -put_in:
            payouts.append(Payout(seat.player, None, result + put_in))
    return tuple(payouts)

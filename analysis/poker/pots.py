"""Main and side pots, who wins each, and whether the room paid them so."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from analysis.poker.cards import Cards, show_cards
from analysis.poker.hand import Hand, Payout
from analysis.poker.money import CHIPS, PLAY_MONEY, show_money
from analysis.poker.rankings import Ranking


class Pot(NamedTuple):
    amount: int
    # From the left of the button.
    contenders: tuple[str, ...]


def build_pots(paid: Mapping[str, int], live: Sequence[str], dead_money: int = 0) -> list[Pot]:
    """The main pot, then a side pot above each all-in."""
    pots = []
    left = sum(paid.values()) + dead_money
    levels = sorted({paid[player] for player in live})
    for level in levels:
        above = sum(max(chips - level, 0) for chips in paid.values()) if level < levels[-1] else 0
        pots.append(Pot(left - above, tuple(p for p in live if paid[p] >= level)))
        left = above
    return pots


def winners(pot: Pot, ranking: Ranking, cards: Mapping[str, Cards]) -> list[str]:
    """The best of the hands that were seen. A hand thrown away unseen gives up the pot."""
    if len(pot.contenders) == 1:
        return list(pot.contenders)
    values = {p: ranking.value(cards[p]) for p in pot.contenders if p in cards}
    return [player for player, value in values.items() if value == min(values.values())]


def split(amount: int, players: Sequence[str], chip: int) -> dict[str, int]:
    """Equal shares. Odd chips go one each to the first players."""
    each, odd = divmod(amount // chip, len(players))
    return {player: (each + (at < odd)) * chip for at, player in enumerate(players)}


def payout_dispute(hand: Hand, pots: Sequence[Pot], cards: Mapping[str, Cards]) -> str | None:
    """How the room's payout differs from ours, or None if it does not."""
    held = Counter(card for player in pots[0].contenders for card in cards.get(player, ()))
    if twice := [card for card, times in held.items() if times > 1]:
        return f"{show_cards(twice)} is in more than one hand"
    whole = hand.currency in (CHIPS, PLAY_MONEY) and all(p.amount % 100 == 0 for p in hand.payouts)
    for at, pot in enumerate(pots):
        name = "the pot" if len(pots) == 1 else f"side pot {at}" if at else "the main pot"
        theirs = _by_player([payout for payout in hand.payouts if payout.pot == at])
        # How the rake is shared among the pots is the room's own business.
        paid_out = sum(theirs.values())
        if not pot.amount - hand.rake <= paid_out <= pot.amount:
            return (
                f"{name} holds {show_money(pot.amount, hand.currency)}, "
                f"but the room paid {show_money(paid_out, hand.currency)} from it"
            )
        best = winners(pot, hand.game.ranking, cards)
        if not best:
            return f"nobody showed a hand for {name}"
        ours = split(paid_out, best, 100 if whole else 1)
        if {player: amount for player, amount in ours.items() if amount} != theirs:
            return (
                f"we pay {name} to {_listed(ours, hand)}, but the room paid {_listed(theirs, hand)}"
            )
    if any(payout.pot >= len(pots) for payout in hand.payouts):
        return "the room paid a side pot that the bets do not make"
    return None


def _by_player(payouts: Sequence[Payout]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for player, _, amount in payouts:
        if amount:
            totals[player] = totals.get(player, 0) + amount
    return totals


def _listed(shares: Mapping[str, int], hand: Hand) -> str:
    return " and ".join(f"{p} ({show_money(won, hand.currency)})" for p, won in shares.items())

"""Main and side pots: who wins each, and whether the room paid them so."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from analysis.poker.cards import Cards, show_cards
from analysis.poker.games import Game, Side
from analysis.poker.hand import Hand, Payout
from analysis.poker.money import CHIPS, PLAY_MONEY, show_money
from analysis.poker.rankings import Ranking, Value

_ANY_VALUE = (-99,), (99,)


class Part(NamedTuple):
    # The side is None if nobody qualifies and the house splits the pot among all.
    side: Side | None
    # These are indexes into the list of hands, which runs from the left of the button.
    winners: tuple[int, ...]


def settle(game: Game, hands: Sequence[Cards], board: Cards = ()) -> list[Part]:
    """Returns the equal parts of the pot and their winners. A side with no qualifier has none."""
    parts = [part for side in game.sides if (part := _best(side, hands, board)).winners]
    if parts:
        return parts
    if game.without_a_qualifier:
        return [_best(game.without_a_qualifier, hands, board)]
    return [Part(None, tuple(range(len(hands))))]


def _best(side: Side, hands: Sequence[Cards], board: Cards) -> Part:
    values = [side.value(hand, board) for hand in hands]
    best = min(values)
    return Part(side, tuple(at for at, v in enumerate(values) if v == best and side.qualifies(v)))


def shares(parts: Sequence[Part], hands: int) -> list[Fraction]:
    each = [(part.winners, Fraction(1, len(parts) * len(part.winners))) for part in parts]
    return [sum((share for won, share in each if at in won), Fraction()) for at in range(hands)]


def chips(game: Game, parts: Sequence[Part], hands: int, pot: int) -> list[int]:
    """Shares out whole chips.

    An odd one goes to the first winner, or to a side if the game says so.
    """
    if not game.odd_chip_to_first_side:
        parts = sorted(parts, key=lambda part: part.winners[0])
    won = [0] * hands
    for part, amount in zip(parts, dealt_out(pot, len(parts)), strict=True):
        for at, share in zip(part.winners, dealt_out(amount, len(part.winners)), strict=True):
            won[at] += share
    return won


class Pot(NamedTuple):
    amount: int
    # The contenders are listed from the left of the button.
    contenders: tuple[str, ...]


def build_pots(
    paid: Mapping[str, int],
    live: Sequence[str],
    dead_money: int = 0,
    folded_all_in: Sequence[str] = (),
) -> list[Pot]:
    """Returns the main pot, then a side pot above each all-in, even one that was then folded."""
    pots = []
    left = sum(paid.values()) + dead_money
    top = max(paid[player] for player in live)
    levels = sorted({min(paid[player], top) for player in (*live, *folded_all_in)})
    if len(levels) == 1:
        return [Pot(left, tuple(live))]
    for level in levels:
        above = sum(max(chips - level, 0) for chips in paid.values()) if level < levels[-1] else 0
        pots.append(Pot(left - above, tuple(p for p in live if paid[p] >= level)))
        left = above
    return pots


def winners(pot: Pot, ranking: Ranking, cards: Mapping[str, Cards]) -> list[str]:
    """Returns the players with the best shown hand. A hand thrown away unseen gives up the pot."""
    if len(pot.contenders) == 1:
        return list(pot.contenders)
    values = {p: ranking.value(cards[p]) for p in pot.contenders if p in cards}
    best = min(values.values(), default=None)
    return [player for player, value in values.items() if value == best]


def split(amount: int, players: Sequence[str], chip: int) -> dict[str, int]:
    """Splits the amount equally. Odd chips go one each to the first players."""
    shares = dealt_out(amount // chip, len(players))
    return {player: share * chip for player, share in zip(players, shares, strict=True)}


def dealt_out(chips: int, ways: int) -> list[int]:
    each, odd = divmod(chips, ways)
    return [each + (at < odd) for at in range(ways)]


def payout_dispute(hand: Hand, pots: Sequence[Pot], cards: Mapping[str, Cards]) -> str | None:
    """How the room's payout differs from ours, or None if it does not."""
    held = [card for player in pots[0].contenders for card in cards.get(player, ())]
    held += hand.board
    if len(set(held)) < len(held):
        twice = [card for card, times in Counter(held).items() if times > 1]
        return f"{show_cards(twice)} is in more than one hand"
    [side, *others] = hand.game.sides
    plain = not (others or side.qualifier or hand.reruns) and hand.game.only_draws
    if plain and all(payout.pot is not None for payout in hand.payouts):
        return _dispute_of_a_pot(hand, pots, cards)
    return _dispute_of_a_total(hand, pots, cards)


def _dispute_of_a_pot(hand: Hand, pots: Sequence[Pot], cards: Mapping[str, Cards]) -> str | None:
    """Checks the payout of each pot exactly, down to the odd chip."""
    # Nearly always one player takes one pot, whose size the replay has checked.
    alone = len(pots) == len(hand.payouts) == 1 and not hand.payouts[0].pot
    if alone and winners(pots[0], hand.game.ranking, cards) == [hand.payouts[0].player]:
        return None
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
    if any((payout.pot or 0) >= len(pots) for payout in hand.payouts):
        return "the room paid a side pot that the bets do not make"
    return None


def _dispute_of_a_total(hand: Hand, pots: Sequence[Pot], cards: Mapping[str, Cards]) -> str | None:
    """Checks each player's total, where the room does not say which pot, half or run it is from.

    The total must lie between what the shown cards guarantee and what they leave possible.
    """
    theirs = _by_player(hand.payouts)
    chip = 100 if all(amount % 100 == 0 for amount in theirs.values()) else 1
    least: Counter[str] = Counter()
    most: Counter[str] = Counter()
    for pot in pots:
        low, high = pot.amount - hand.rake, pot.amount - (hand.rake if len(pots) == 1 else 0)
        for player, sure, possible in _claims(hand, pot, cards):
            # The bounds are rounded outward to a chip, as an odd chip may go either way.
            least[player] += int(max(low, 0) * sure // chip) * chip
            most[player] -= int(-high * possible // chip) * chip
    if not most:
        return "nobody showed a hand for the pot"
    if all(least[player] <= theirs.get(player, 0) <= most[player] for player in hand.players):
        return None
    return f"we pay {_listed(most, hand)}, but the room paid {_listed(theirs, hand)}"


def winnings_by_run(
    hand: Hand, pots: Sequence[Pot], cards: Mapping[str, Cards]
) -> list[dict[str, int]]:
    """What the room paid each player, shared among the runs as the cards say.

    What the runs that were seen do not explain belongs to one that was not, or else to the last.
    """
    paid = _by_player([payout for payout in hand.payouts if payout.awarded])
    if not hand.reruns:
        return [paid]
    runs = _runs(hand, cards)
    each_run = Fraction(hand.pot - hand.rake, max(hand.pot, 1) * len(runs))
    won: list[dict[str, int]] = [{} for _ in runs]
    for player, total in paid.items():
        claims = [each_run * _sure_of(hand, pots, run, player) for run in runs]
        # An odd chip is no sign of another win.
        if not any(claims) or (None in runs and total - sum(claims) > min(100, hand.big_blind)):
            claims[runs.index(None) if None in runs else -1] += total - sum(claims)
        so_far = [round(total * part / sum(claims)) for part in accumulate([Fraction(), *claims])]
        for of_run, (before, after) in zip(won, pairwise(so_far), strict=True):
            if after > before:
                of_run[player] = after - before
    return won


def _sure_of(
    hand: Hand, pots: Sequence[Pot], cards: Mapping[str, Cards] | None, player: str
) -> Fraction:
    claims = ((pot, claim) for pot in pots for claim in _claims_on_a_run(hand, pot, cards))
    return sum((pot.amount * sure for pot, (who, sure, _) in claims if who == player), Fraction())


def _runs(hand: Hand, cards: Mapping[str, Cards]) -> list[Mapping[str, Cards] | None]:
    """Returns the cards of each run, or None for a run that was not shown."""
    return [cards, *({**cards, **rerun} if rerun else None for rerun in hand.reruns)]


def _claims(
    hand: Hand, pot: Pot, cards: Mapping[str, Cards]
) -> Iterator[tuple[str, Fraction, Fraction]]:
    """Yields each possible winner of the pot, with their least and their largest share of it."""
    if len(pot.contenders) == 1:
        yield pot.contenders[0], Fraction(1), Fraction(1)
        return
    runs = _runs(hand, cards)
    for run in runs:
        for player, sure, possible in _claims_on_a_run(hand, pot, run):
            yield player, sure / len(runs), possible / len(runs)


def _claims_on_a_run(
    hand: Hand, pot: Pot, cards: Mapping[str, Cards] | None
) -> Iterator[tuple[str, Fraction, Fraction]]:
    game = hand.game
    claimants = [player for player in pot.contenders if cards is None or player in cards]
    if not claimants:
        return
    whole = cards and all(len(cards[player]) == game.cards for player in claimants)
    if cards and whole and len(hand.board) == game.deal.board:
        parts = settle(game, [cards[player] for player in claimants], hand.board)
        won = zip(claimants, shares(parts, len(claimants)), strict=True)
        yield from ((player, share, share) for player, share in won if share)
    elif cards is None or any(side.qualifier for side in game.sides):
        yield from ((player, Fraction(0), Fraction(1)) for player in claimants)
    else:
        part = Fraction(1, len(game.sides))
        for side in game.sides:
            spans = {player: _span(hand, side, cards, player) for player in claimants}
            to_beat = min(worst for _, worst in spans.values())
            may_win = [player for player, (best, _) in spans.items() if best <= to_beat]
            yield from ((player, part * (len(may_win) == 1), part) for player in may_win)


def _span(hand: Hand, side: Side, cards: Mapping[str, Cards], player: str) -> tuple[Value, Value]:
    """Returns the best and worst that the hand can be.

    An all-in stud hand's last card goes unshown.
    """
    missing = hand.game.cards - len(cards[player])
    if missing > 1 or (side.with_board and len(hand.board) < hand.game.deal.board):
        return _ANY_VALUE
    seen = {card for held in cards.values() for card in held}
    catches = [(card,) for card in range(52) if card not in seen] if missing else [()]
    values = [side.value(cards[player] + catch, hand.board) for catch in catches]
    return (min(values), max(values)) if values else _ANY_VALUE


def _by_player(payouts: Sequence[Payout]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for payout in payouts:
        if payout.amount:
            totals[payout.player] = totals.get(payout.player, 0) + payout.amount
    return totals


def _listed(shares: Mapping[str, int], hand: Hand) -> str:
    return " and ".join(f"{p} ({show_money(won, hand.currency)})" for p, won in shares.items())

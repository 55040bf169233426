"""Main and side pots, and who wins each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from analysis.poker.cards import Cards
from analysis.poker.rankings import Ranking


class Pot(NamedTuple):
    amount: int
    # From the left of the button.
    contenders: tuple[str, ...]


def build_pots(
    paid: Mapping[str, int],
    live: Sequence[str],
    dead_money: int = 0,
    folded_all_in: Sequence[str] = (),
) -> list[Pot]:
    """The main pot, then a side pot above each all-in, even one whose hand was then folded."""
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
    """The best of the hands that were seen. A hand thrown away unseen gives up the pot."""
    if len(pot.contenders) == 1:
        return list(pot.contenders)
    values = {p: ranking.value(cards[p]) for p in pot.contenders if p in cards}
    best = min(values.values(), default=None)
    return [player for player, value in values.items() if value == best]


def split(amount: int, players: Sequence[str], chip: int) -> dict[str, int]:
    """Equal shares. Odd chips go one each to the first players."""
    shares = dealt_out(amount // chip, len(players))
    return {player: share * chip for player, share in zip(players, shares, strict=True)}


def dealt_out(chips: int, ways: int) -> list[int]:
    each, odd = divmod(chips, ways)
    return [each + (at < odd) for at in range(ways)]

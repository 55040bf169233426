"""The baseline's opening hands by seat, in the groups that players use."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.shapes import all_hands, shapes_of
from analysis.kernels.table import CALL, FOLD, RAISE, bet, blinds_table
from analysis.odds.starting_hands import group_of
from analysis.poker.cards import from_mask
from analysis.poker.games import Game
from analysis.strategy.baseline import PARTS, Baseline, row_of


@dataclass(frozen=True)
class Opening:
    name: str
    # Its share of all starting hands.
    dealt: float
    # By seat, first in: how often the baseline raises, and how often it only calls.
    raises: list[float]
    limps: list[float]


def opening_chart(game: Game, baseline: Baseline, players: int) -> list[Opening]:
    """From the first seat to the small blind. The last group is all hands together."""
    hands = all_hands(game.cards)
    shapes, first, counts = np.unique(shapes_of(hands), return_index=True, return_counts=True)
    groups = [group_of(game, from_mask(hand)) for hand in hands[first].tolist()]
    numbers = {group: at for at, group in enumerate(sorted(set(groups)))}
    members = np.array([numbers[group] for group in groups])

    table, plays = blinds_table(game.deal, [1000] * players), []
    for _ in range(players - 1):
        plays.append(baseline.parts[row_of(baseline, table), baseline.bucket[shapes, 0]] / PARTS)
        bet(table, FOLD, 0)
    by_seat = np.array(plays)

    def summed(name: str, weights: NDArray[np.intp]) -> Opening:
        raises, limps = (by_seat[:, :, play] @ weights / weights.sum() for play in (RAISE, CALL))
        return Opening(name, float(weights.sum() / len(hands)), raises.tolist(), limps.tolist())

    chart = [summed(name, counts * (members == at)) for (_, name), at in numbers.items()]
    return [*chart, summed("All hands", counts)]

"""The figures behind an explanation: the hero's equity, and what the opponent has."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.poker.cards import from_mask
from analysis.poker.games import Game
from analysis.review.playouts import play_options
from analysis.review.ranges import Reads, deals_of, sample_range
from analysis.review.spot import latest_draws
from analysis.strategy.shapes import shapes_of
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.table import LAST_ROUND, Table

# Enough for equity to within 3 points, 19 times in 20.
_SAMPLES = 1_000
_RANGE_SAMPLES = 200


class Outlook(NamedTuple):
    # For each option asked about, the share of the pot won if nobody bet or folded again.
    equities: Sequence[float]
    # The kinds of hand at the quartiles of the strongest opponent's range, best first.
    their_hands: tuple[str, str] | None = None


def look_ahead(
    game: Game, table: Table, reads: Reads, codes: Sequence[int], seed: int
) -> Outlook | None:
    """None if an opponent's line cannot be explained."""
    baseline, deals = shipped_baseline(game), deals_of(game)
    # Everyone all-in for the same stake: the draws go on, and the betting does not.
    shown_down = np.array([table], table.dtype)[0]
    players = int(table.live).bit_count()
    stake = max(int(table.pot) // players, 1)
    shown_down.paid[:] = [stake * (table.live >> seat & 1) for seat in range(len(table.paid))]
    shown_down.stack[:] = shown_down.in_round[:] = 0
    shown_down.pot, shown_down.all_in = stake * players, table.live
    shown_down.waiting = shown_down.high_bet = shown_down.dead_money = shown_down.rake_rate = 0
    results = np.empty((len(codes), _SAMPLES))
    if not play_options(baseline, deals, shown_down, reads, np.array(codes), results, seed):
        return None
    equities = (results.mean(axis=1) * table.big_bet / shown_down.pot).tolist()

    draws = latest_draws(table, reads)
    seat = min(draws, key=lambda seat: (draws[seat], seat != table.aggressor), default=None)
    # What a player holds who is still drawing says little about the showdown.
    if seat is None or (draws[seat] and reads.draws_made[seat] < LAST_ROUND):
        return Outlook(equities)
    sampled = np.zeros((_RANGE_SAMPLES, 2), np.int64)
    if not sample_range(baseline, deals, reads, seat, sampled, seed):
        return Outlook(equities)
    hands = sampled[:, 0].copy()
    ranked = hands[baseline.place[shapes_of(hands)].argsort(kind="stable")]
    better, worse = (
        game.ranking.family(game.ranking.value(from_mask(ranked[quartile * len(ranked) // 4])))
        for quartile in (1, 3)
    )
    return Outlook(equities, (better, worse))

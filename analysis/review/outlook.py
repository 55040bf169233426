"""The figures behind an explanation: the hero's equity, and what the opponent has."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import new_record
from analysis.kernels.ranking_tables import places
from analysis.kernels.shapes import shapes_of
from analysis.kernels.table import LAST_ROUND, TABLE, Table
from analysis.opponents.ranges import Reads, deals_of, sample_range
from analysis.poker.games import Game, Side
from analysis.poker.rankings import Value
from analysis.review.spot import latest_draws
from analysis.review.values import WON, play_options
from analysis.strategy.halves import pat_shapes
from analysis.strategy.shipped import shipped_baseline
from analysis.strategy.slips import Slips

# Enough for equity to within 4 points, 19 times in 20.
_SAMPLES = 600
_RANGE_SAMPLES = 400


class MadeHands(NamedTuple):
    """A range's made hands, on one side of the pot."""

    side: Side
    # The kinds of hand at the quartiles, such as "eights".
    better: str
    worse: str
    middle: Value


class TheirRange(NamedTuple):
    """The strongest opponent's range."""

    # Empty where a side has a qualifier: quartiles say too little of a range that plays two ways.
    made: tuple[MadeHands, ...]
    # The share of hands that are not good enough to stand pat on.
    busted: float


class Outlook(NamedTuple):
    # For each option asked about, the share of the pot won if nobody bet or folded again.
    equities: Sequence[float]
    their_range: TheirRange | None = None


def look_ahead(
    game: Game, field: Slips, table: Table, reads: Reads, codes: Sequence[int], seed: int
) -> Outlook | None:
    """None if an opponent's line cannot be explained."""
    baseline, deals = shipped_baseline(game), deals_of(game)
    # Everyone all-in for the same stake: the draws go on, and the betting does not.
    shown_down = new_record(TABLE, copy_of=table)
    players = int(table.live).bit_count()
    stake = max(int(table.pot) // players, 1)
    shown_down.paid[:] = [stake * (table.live >> seat & 1) for seat in range(len(table.paid))]
    shown_down.stack[:] = shown_down.in_round[:] = 0
    shown_down.pot, shown_down.all_in = stake * players, table.live
    shown_down.waiting = shown_down.high_bet = shown_down.dead_money = shown_down.rake_rate = 0
    results = play_options(
        baseline, field, deals, shown_down, table.turn, reads, np.array(codes), _SAMPLES, seed
    )[WON]
    if not results.size:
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
    return Outlook(equities, _describe(game, sampled[:, 0].copy()))


def _describe(game: Game, hands: NDArray[np.int64]) -> TheirRange:
    pat = pat_shapes(game)[shapes_of(hands)]

    def made_hands(side: Side) -> MadeHands:
        table, family = places(side.ranking, game.cards), side.ranking.family
        ranked = np.sort(table.of(hands[pat] if pat.any() else hands))
        better, middle, worse = (table.values[ranked[at * len(ranked) // 4]] for at in (1, 2, 3))
        return MadeHands(side, family(better), family(worse), middle)

    sides = () if any(side.qualifier for side in game.sides) else game.sides
    return TheirRange(tuple(map(made_hands, sides)), 1 - float(pat.mean()))

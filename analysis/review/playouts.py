"""Play a decision's options out against sampled opponents."""

import numpy as np
from numpy.typing import NDArray

from analysis.review.ranges import Deals, Reads, sample_range
from analysis.strategy.baseline import Baseline, dice, play_out
from analysis.strategy.chance import below, branch, random_cards
from analysis.strategy.kernel import kernel
from analysis.strategy.shapes import count_bits
from analysis.strategy.table import (
    DRAWING,
    LAST_ROUND,
    MAX_SEATS,
    TABLE,
    Table,
    bet,
    chips_for,
    draw,
    give,
)

_TRIES_FOR_A_FREE_HAND = 40


@kernel
def _seat_opponents(
    baseline: Baseline, table: Table, reads: Reads, ranges: NDArray[np.int64], at: int, seed: int
) -> None:
    """Give each live opponent a hand from their range, with no card in two places."""
    opponents = table.live & ~(1 << table.turn)
    held = table.gone = reads.dead[LAST_ROUND]
    # Whoever picks first is not crowded by the others, so the first pick goes round.
    for step in range(table.seats):
        seat = (at + step) % table.seats
        if (opponents & reads.has_acted) >> seat & 1:
            pick = at
            for attempt in range(_TRIES_FOR_A_FREE_HAND):
                if not ranges[seat, pick, 0] & held:
                    break
                pick = below(branch(branch(seed, seat), attempt), ranges.shape[1])
            cards = ranges[seat, pick, 0]
            clashes = count_bits(cards & held)
            cards = cards & ~held | random_cards(clashes, held | cards, branch(seed, 8 + seat))
            give(table, seat, cards)
            held |= cards
            if not reads.reshuffled:
                table.gone |= ranges[seat, pick, 1]
    for seat in range(table.seats):
        if (opponents & ~reads.has_acted) >> seat & 1:
            give(table, seat, random_cards(baseline.hand_size, table.gone, branch(seed, seat)))


@kernel
def play_options(
    baseline: Baseline,
    deals: Deals,
    table: Table,
    reads: Reads,
    options: NDArray[np.int64],
    results: NDArray[np.float64],
    seed: int,
) -> bool:
    """Fill `results[option, sample]` with what the hero wins from here on, in big bets.

    An option is FOLD, CALL or RAISE, or at a draw the cards kept. Every option of a sample
    meets the same hands, cards and dice. False if an opponent's line cannot be explained.
    """
    hero, samples = table.turn, results.shape[1]
    ranges = np.zeros((MAX_SEATS, samples, 2), np.int64)
    for seat in range(table.seats):
        read = seat != hero and (table.live & reads.has_acted) >> seat & 1
        if read and not sample_range(
            baseline, deals, reads, seat, ranges[seat], branch(seed, -2 - seat)
        ):
            return False
    tables = np.zeros(2, TABLE)
    for sample in range(samples):
        luck = branch(seed, sample)
        tables[0] = table
        _seat_opponents(baseline, tables[0], reads, ranges, sample, branch(luck, -2))
        for at in range(len(options)):
            tables[1] = tables[0]
            if table.phase == DRAWING:
                draw(tables[1], options[at], dice(table, luck))
            else:
                bet(tables[1], options[at], chips_for(table, options[at]))
            final_stack = play_out(baseline, tables[1], hero, luck)
            results[at, sample] = (final_stack - table.stack[hero]) / table.big_bet
    return True

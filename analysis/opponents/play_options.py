"""Play a decision's options out against sampled opponents."""

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.compiler import kernel
from analysis.kernels.records import Records
from analysis.kernels.seeds import below, branch, fraction, random_cards
from analysis.kernels.shapes import count_bits, shape_of
from analysis.kernels.table import DRAWING, MAX_SEATS, TABLE, Table, bet, chips_for, draw, give
from analysis.opponents.ranges import Clues, Deals, sample_range
from analysis.strategy.baseline import Baseline, decision_seed
from analysis.strategy.slips import Slips, play_out

# In place of an option: whoever is to act plays as usual.
PLAY_ON = -1
# What each play-out records: the big bets won from here on, and whether the hero reached a
# showdown, and took money from it.
WON, SHOWED_DOWN, WON_SHOWDOWN = OUTCOMES = range(3)
_OUTCOMES = len(OUTCOMES)

_TRIES_FOR_A_FREE_HAND = 40
_TRIES_FOR_A_FOLDED_HAND = 6


@kernel
def _muck_folded_hands(baseline: Baseline, table: Table, clues: Clues, seed: int) -> None:
    """Take the folded players' first cards out of the deck. They leave it rich in low cards."""
    for seat in range(table.seats):
        if not table.live >> seat & 1 and count_bits(table.gone) + baseline.hand_size <= 52:
            for attempt in range(_TRIES_FOR_A_FOLDED_HAND):
                roll = branch(branch(seed, 16 + seat), attempt)
                cards = random_cards(baseline.hand_size, table.gone, roll)
                bucket = baseline.bucket[shape_of(cards), 0]
                if fraction(branch(roll, -2)) < clues.likelihood[seat, 0, bucket]:
                    break
            table.gone |= cards


@kernel
def _seat_opponents(
    baseline: Baseline,
    table: Table,
    hero: int,
    clues: Clues,
    ranges: NDArray[np.int64],
    at: int,
    seed: int,
) -> None:
    """Give each live opponent a hand from their range, with no card in two places."""
    opponents = table.live & ~(1 << hero)
    held = table.gone = clues.dead[table.last_round]
    # Whoever picks first is not crowded by the others, so the first pick goes round.
    for step in range(MAX_SEATS):
        seat = (at + step) & (MAX_SEATS - 1)
        if (opponents & clues.has_acted) >> seat & 1:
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
            table.thrown[seat] = ranges[seat, pick, 1]
            if not clues.reshuffled:
                table.gone |= ranges[seat, pick, 1]
    if not clues.reshuffled and table.street < table.last_round:
        _muck_folded_hands(baseline, table, clues, seed)
    for seat in range(table.seats):
        if (opponents & ~clues.has_acted) >> seat & 1:
            give(table, seat, random_cards(baseline.hand_size, table.gone, branch(seed, seat)))


@kernel
def play_options(
    baseline: Baseline,
    field: Records[Slips],
    deals: Deals,
    table: Table,
    hero: int,
    clues: Clues,
    options: NDArray[np.int64],
    samples: int,
    seed: int,
) -> NDArray[np.float64]:
    """Results by outcome, option and sample; no samples if an opponent's line cannot be explained.

    An option is PLAY_ON, or FOLD, CALL or RAISE, or at a draw the cards kept. Every option of a
    sample meets the same hands, cards and random choices.
    """
    ranges = np.empty((MAX_SEATS, samples, 2), np.int64)
    for seat in range(table.seats):
        read = seat != hero and (table.live & clues.has_acted) >> seat & 1
        if read and not sample_range(
            baseline, deals, clues, seat, ranges[seat], branch(seed, -2 - seat)
        ):
            samples = 0
            break
    results = np.empty((_OUTCOMES, len(options), samples))
    tables: Records[Table] = np.empty(2, TABLE)
    for sample in range(samples):
        luck = branch(seed, sample)
        tables[0] = table
        _seat_opponents(baseline, tables[0], hero, clues, ranges, sample, branch(luck, -2))
        for at in range(len(options)):
            tables[1] = tables[0]
            played = tables[1]
            if options[at] != PLAY_ON and table.phase == DRAWING:
                draw(played, options[at], decision_seed(table, luck))
            elif options[at] != PLAY_ON:
                bet(played, options[at], chips_for(table, options[at]))
            final_stack = play_out(baseline, field, played, hero, luck)
            showed = played.live >> hero & 1 and count_bits(played.live) > 1
            results[WON, at, sample] = (final_stack - table.stack[hero]) / table.big_bet
            results[SHOWED_DOWN, at, sample] = showed
            results[WON_SHOWDOWN, at, sample] = showed and final_stack > played.stack[hero]
    return results

"""A game's baseline strategy, and how a seat plays by it."""

from typing import Any, TypeAlias

import numpy as np

from analysis.strategy.chance import below, branch, random_cards
from analysis.strategy.kernel import kernel, new_record
from analysis.strategy.shapes import HOLD_SHAPES, SHAPES, pick
from analysis.strategy.situations import SITUATIONS, STAGES, situation_of, stage_of
from analysis.strategy.table import (
    BETTING,
    DRAWING,
    LAST_ROUND,
    MAX_SEATS,
    OPTIONS,
    OVER,
    Table,
    allowed,
    bet,
    chips_for,
    draw,
    give,
)

BUCKETS = 80
ROWS = 16_000
# An option's share is stored as a number of these parts.
PARTS = 100

# One record of fixed size: kernels pass it as a single pointer, and compile once for all games.
BASELINE = np.dtype(
    [
        ("hand_size", "i8"),
        ("row", "i4", SITUATIONS),  # rare situations share a row
        ("hold_chance", "f4", (LAST_ROUND, HOLD_SHAPES)),
        ("place", "u2", SHAPES),  # at showdown; 0 is the best hand
        ("bucket", "u1", (SHAPES, LAST_ROUND + 1)),
        ("keep", "u1", (SHAPES, LAST_ROUND, OPTIONS)),  # positions held, by cards drawn
        ("natural_draw", "u1", (LAST_ROUND, BUCKETS)),  # the count with the best chance
        ("sensible", "u1", (LAST_ROUND, BUCKETS, OPTIONS)),
        ("parts", "u1", (ROWS, BUCKETS, OPTIONS)),
    ],
    align=True,
)
Baseline: TypeAlias = Any


def blank_baseline() -> Baseline:
    return new_record(BASELINE)


@kernel
def deal(baseline: Baseline, table: Table, seed: int) -> None:
    for seat in range(table.seats):
        give(table, seat, random_cards(baseline.hand_size, table.gone, branch(seed, -2 - seat)))


@kernel
def bucket_of(baseline: Baseline, table: Table) -> int:
    """The bucket of the player to act."""
    return int(baseline.bucket[table.shapes[table.turn], table.street])


@kernel
def hold_for(baseline: Baseline, cards: int, shape: int, round_: int, count: int) -> int:
    """The best cards to keep when drawing `count`."""
    return pick(cards, int(baseline.keep[shape, round_, count]))


@kernel
def dice(table: Table, seed: int) -> int:
    """The seed of the decision at hand. It does not depend on the path that led here."""
    bets = table.bets if table.phase == BETTING else 0
    return branch(seed, (bets * STAGES + stage_of(table)) * MAX_SEATS + table.turn)


@kernel
def choose(baseline: Baseline, table: Table, seed: int) -> int:
    row, bucket = baseline.row[situation_of(table)], bucket_of(baseline, table)
    roll = below(dice(table, seed), PARTS)
    option = 0
    while option < OPTIONS - 1 and roll >= baseline.parts[row, bucket, option]:
        roll -= baseline.parts[row, bucket, option]
        option += 1
    return option if table.phase == DRAWING else allowed(table, option)


@kernel
def take(baseline: Baseline, table: Table, option: int, seed: int) -> None:
    seat = table.turn
    if table.phase == DRAWING:
        hold = hold_for(baseline, table.cards[seat], table.shapes[seat], table.street, option)
        draw(table, hold, dice(table, seed))
    else:
        bet(table, option, chips_for(table, option))


@kernel
def winnings(baseline: Baseline, table: Table, seat: int) -> float:
    """What a live seat takes from a finished hand: returned bet, and pots less rake."""
    mine = table.paid[seat]
    called = 0
    for other in range(table.seats):
        if other != seat:
            called = max(called, min(table.paid[other], mine))
    place = baseline.place[table.shapes[seat]]
    won = 0.0
    floor = 0
    while floor < called:
        ceiling, ways, beaten = called, 1, False
        for other in range(table.seats):
            if other != seat and table.live >> other & 1 and table.paid[other] > floor:
                ceiling = min(ceiling, table.paid[other])
                ways += baseline.place[table.shapes[other]] == place
                beaten |= baseline.place[table.shapes[other]] < place
        if not beaten:
            won += table.dead_money / ways if floor == 0 else 0
            for other in range(table.seats):
                won += max(min(table.paid[other], ceiling) - floor, 0) / ways
        floor = ceiling
    # Rooms take no rake from a hand that ends before the first draw.
    if table.street > 0:
        won *= 1 - min(table.rake_rate, table.rake_cap / (table.pot - mine + called))
    return float(won + mine - called)


@kernel
def play_out(baseline: Baseline, table: Table, seat: int, seed: int) -> float:
    """Everyone plays on by the baseline. Returns the seat's final stack."""
    while table.live >> seat & 1:
        if table.phase == OVER:
            return float(table.stack[seat] + winnings(baseline, table, seat))
        take(baseline, table, choose(baseline, table, seed), seed)
    return float(table.stack[seat])

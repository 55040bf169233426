"""What chips are worth in prize money, by the independent chip model (ICM).

A player's chance of the best place left is their share of the chips of those not yet placed.
"""

from collections.abc import Sequence

import numpy as np

from analysis.kernels.compiler import kernel, large_kernel
from analysis.kernels.ranking_tables import Floats
from analysis.kernels.shapes import count_bits
from analysis.kernels.table import Table

# `Table.risks` are stored as integers, on a scale where 1 is this number.
RISK_PARTS = 250
# A player who is out gets a power of this as a stack, which ranks such players last and in order.
_NO_CHIPS = 1e-12


@kernel
def icm(stacks: Floats, prizes: Floats) -> Floats:
    """Each player's mean prize. There are as many prizes as stacks, from first place down."""
    count, least, paid = len(stacks), prizes[-1], 0
    for place in range(count):
        paid = place + 1 if prizes[place] > least else paid
    equities, chances = np.full(count, least), np.zeros(1 << count)
    chances[0] = 1
    for placed in range(1 << count):
        if chances[placed]:
            place, left = count_bits(placed), 0.0
            for seat in range(count):
                left += 0 if placed >> seat & 1 else stacks[seat]
            for seat in range(count):
                if not placed >> seat & 1:
                    chance = chances[placed] * stacks[seat] / left
                    equities[seat] += chance * (prizes[place] - least)
                    chances[placed | 1 << seat] += chance * (place + 1 < paid)
    return equities


@kernel
def starting_stacks(table: Table) -> Floats:
    stacks = np.empty(table.seats)
    for seat in range(table.seats):
        stacks[seat] = table.stack[seat] + table.paid[seat]
    return stacks


@kernel
def equities_with(table: Table, stacks: Floats) -> Floats:
    """Returns each seat's prize equity, and overwrites the empty `stacks`.

    Of two who go out in one hand, the one who began with more is ahead.
    """
    for seat in range(table.seats):
        if stacks[seat] <= 0:
            began, stacks[seat] = table.stack[seat] + table.paid[seat], _NO_CHIPS
            for other in range(table.seats):
                stacks[seat] *= _NO_CHIPS if table.stack[other] + table.paid[other] > began else 1.0
    return icm(stacks, table.prizes[: table.seats])


@large_kernel
def equities_after(table: Table, winner: int, loser: int, total: int) -> Floats:
    """Returns the prize equities after `winner` beats `loser`.

    Each of the two puts in `total`, or all that they have, and the others add nothing.
    """
    stacks, paid, most = starting_stacks(table), np.empty(table.seats), winner
    for seat in range(table.seats):
        in_it = seat in (winner, loser)
        paid[seat] = max(table.paid[seat], min(total, stacks[seat]) * in_it)
    for seat in range(table.seats):
        most = seat if table.live >> seat & 1 and paid[seat] > paid[most] else most
    stacks[winner] += table.dead_money
    for seat in range(table.seats):
        won = min(paid[seat], paid[winner])
        stacks[seat] -= paid[seat]
        stacks[winner] += won
        stacks[most] += paid[seat] - won
    return equities_with(table, stacks)


@kernel
def main_rival(table: Table) -> int:
    """The live opponent who has put in most, and of those the one with most chips."""
    rival, most = 0, (-1, -1)
    for seat in range(table.seats):
        has = table.paid[seat], table.stack[seat]
        if seat != table.turn and table.live >> seat & 1 and has > most:
            rival, most = seat, has
    return rival


@large_kernel
def stakes_of_a_call(table: Table) -> tuple[float, float]:
    """Returns what the player to act gains over a fold by calling and winning, and loses by losing.

    Like every value at a table with prizes, both are in chips of that player's `chip_worth`.
    """
    seat, rival = table.turn, main_rival(table)
    folded, total = equities_after(table, rival, seat, 0)[seat], table.paid[rival]
    gain = equities_after(table, seat, rival, total)[seat] - folded
    loss = folded - equities_after(table, rival, seat, total)[seat]
    return gain / table.chip_worth[seat], loss / table.chip_worth[seat]


@kernel
def sunk(table: Table) -> float:
    """What the player to act has lost so far, if the main rival takes the pot."""
    seat = table.turn
    began = equities_with(table, starting_stacks(table))[seat]
    folded = equities_after(table, main_rival(table), seat, 0)[seat]
    return float((began - folded) / table.chip_worth[seat])


@kernel
def _weigh_chips(table: Table) -> None:
    stacks, seats = starting_stacks(table), table.seats
    began, won = equities_with(table, stacks.copy()), np.zeros((seats, seats, seats))
    for winner in range(seats):
        for loser in range(seats):
            after, chips = stacks.copy(), min(stacks[winner], stacks[loser])
            after[winner] += chips
            after[loser] -= chips
            won[winner, loser] = equities_with(table, after) - began
    for seat in range(seats):
        swings = chips = 0.0
        for rival in range(seats):
            if rival != seat:
                loss = -won[rival, seat, seat]
                swing = won[seat, rival, seat] + loss
                table.risks[seat, rival] = round(RISK_PARTS * (loss + 1e-12) / (swing + 2e-12))
                swings, chips = swings + swing, chips + 2 * min(stacks[seat], stacks[rival])
        table.chip_worth[seat] = max(swings, 1e-12) / chips


def play_for(table: Table, prizes: Sequence[float]) -> None:
    """Makes the table the final table of a tournament with these prizes, from first place down."""
    table.prizes[: table.seats] = [*prizes, *[0] * table.seats][: table.seats]
    _weigh_chips(table)

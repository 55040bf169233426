"""Play a hand to its end, and count the money."""

from analysis.kernels.compiler import kernel
from analysis.kernels.shapes import lowest_bit
from analysis.kernels.table import OVER, Table, playable
from analysis.strategy.baseline import Baseline, bucket_of, dice, meant_option, row_of, take
from analysis.strategy.slips import Slips, slip


@kernel
def _share(baseline: Baseline, table: Table, seat: int, rivals: int) -> float:
    """The seat's share of a pot that those rivals also play for, as `halves` lays the rules out."""
    first = best_first = baseline.place[table.shapes[seat]]
    split = baseline.qualifying[1] > 0
    second = best_second = baseline.second_place[table.shapes[seat]] if split else first
    first_ways = second_ways = 1
    while rivals:
        shape = table.shapes[lowest_bit(rivals)]
        rivals &= rivals - 1
        first_ways += baseline.place[shape] == first
        best_first = min(best_first, baseline.place[shape])
        if split:
            second_ways += baseline.second_place[shape] == second
            best_second = min(best_second, baseline.second_place[shape])
    of_first, of_second = (first == best_first) / first_ways, (second == best_second) / second_ways
    if best_second >= baseline.qualifying[1]:
        return float(of_first)
    return float((of_first + of_second) / 2 if best_first < baseline.qualifying[0] else of_second)


@kernel
def winnings(baseline: Baseline, table: Table, seat: int) -> float:
    """What a live seat takes from a finished hand: returned bet, and pots less rake."""
    mine = table.paid[seat]
    called = 0
    for other in range(table.seats):
        if other != seat:
            called = max(called, min(table.paid[other], mine))
    won = 0.0
    floor = 0
    while floor < called:
        ceiling, rivals = called, 0
        for other in range(table.seats):
            if other != seat and table.live >> other & 1 and table.paid[other] > floor:
                ceiling = min(ceiling, table.paid[other])
                rivals |= 1 << other
        pot = table.dead_money if floor == 0 else 0
        for other in range(table.seats):
            pot += max(min(table.paid[other], ceiling) - floor, 0)
        won += pot * _share(baseline, table, seat, rivals)
        floor = ceiling
    # Rooms take no rake from a hand that ends before the first draw.
    if table.street > 0:
        won *= 1 - min(table.rake_rate, table.rake_cap / (table.pot - mine + called))
    return float(won + mine - called)


@kernel
def play_out(baseline: Baseline, field: Slips, table: Table, seat: int, seed: int) -> float:
    """The seat plays on by the baseline, and the others with the field's slips.

    Returns the seat's final stack.
    """
    while table.live >> seat & 1:
        if table.phase == OVER:
            return float(table.stack[seat] + winnings(baseline, table, seat))
        row, bucket = row_of(baseline, table), bucket_of(baseline, table)
        roll = dice(table, seed)
        option = meant_option(baseline, row, bucket, roll)
        if table.turn != seat:
            option = slip(baseline, field, table, row, option, roll)
        take(baseline, table, playable(table, option), seed)
    return float(table.stack[seat])

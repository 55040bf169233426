"""Play a hand to its end, and count the money."""

from analysis.strategy.baseline import Baseline, bucket_of, dice, meant_option, row_of, take
from analysis.strategy.kernel import kernel
from analysis.strategy.slips import Slips, slip
from analysis.strategy.table import OVER, Table, playable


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

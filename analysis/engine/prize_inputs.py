"""What the prizes mean for the player to act, as inputs of the networks that know of them."""

import numpy as np

from analysis.kernels.compiler import kernel, large_kernel
from analysis.kernels.prizes import (
    RISK_PARTS,
    equities_after,
    equities_with,
    main_rival,
    starting_stacks,
)
from analysis.kernels.ranking_tables import Floats, Singles
from analysis.kernels.table import Table

# The inputs describe a pot with the main rival at three sizes: a call, some more bets, and all-in.
_SIZES, _OF_A_SIZE = 3, 6
OF_THE_TABLE, AT_A_SEAT = _SIZES * _OF_A_SIZE + 12, 6


@kernel
def _put_premium(premium: float, row: Singles, at: int) -> None:
    """Writes a risk premium: how much more often a player must win than if playing for chips."""
    row[at] += 5 * premium
    row[at + 1] += 5 * max(premium - 0.15, 0.0)


@kernel
def _premium(table: Table, seat: int, rival: int, total: int, won: float, lost: float) -> float:
    folded, pot = equities_after(table, rival, seat, 0)[seat], table.dead_money
    more = max(total - table.paid[seat], 0)
    for other in range(table.seats):
        pot += total if other in (seat, rival) else min(table.paid[other], total)
    return float(min(max((folded - lost) / max(won - lost, 1e-12), 0.0), 1.0) - more / pot)


@large_kernel
def _put_pots(table: Table, stacks: Floats, scale: float, row: Singles, at: int) -> None:
    seat, rival = table.turn, main_rival(table)
    all_in, worth = int(min(stacks[seat], stacks[rival])), table.chip_worth[seat] * scale
    more = table.pot if table.pot_share else (1 + table.last_round - table.street) * table.unit
    folded = equities_after(table, rival, seat, 0)[seat]
    for size in range(_SIZES):
        total = min(table.paid[rival] + size * more, all_in) if size < _SIZES - 1 else all_in
        won, lost = (
            equities_after(table, seat, rival, total),
            equities_after(table, rival, seat, total),
        )
        place = at + size * _OF_A_SIZE
        row[place] = np.arcsinh((won[seat] - folded) / worth) / (1 + size)
        row[place + 1] = np.arcsinh((folded - lost[seat]) / worth) / (1 + size)
        _put_premium(_premium(table, seat, rival, total, won[seat], lost[seat]), row, place + 2)
        _put_premium(_premium(table, rival, seat, total, lost[rival], won[rival]), row, place + 4)


@large_kernel
def put_prizes(table: Table, scale: float, row: Singles, at: int) -> None:
    """Writes the table's inputs about prizes. `scale` is the values' scale, in chips."""
    seat, stacks, prizes = table.turn, starting_stacks(table), table.prizes[: table.seats]
    _put_pots(table, stacks, scale, row, at)
    at, shortest = at + _SIZES * _OF_A_SIZE, int(seat == 0)
    for other in range(table.seats):
        shortest = other if other != seat and stacks[other] < stacks[shortest] else shortest
    spread, equity = prizes[0] - prizes[-1], equities_with(table, stacks.copy())[seat]
    row[at], row[at + 1] = np.log(stacks[seat] / stacks.mean()), (equity - prizes[-1]) / spread
    row[at + 2], row[at + 3] = stacks[seat] <= stacks[shortest], stacks[seat] == stacks.max()
    row[at + 4], row[at + 5] = (prizes[0] - prizes[1]) / spread, (prizes[-2] - prizes[-1]) / spread
    for step, depth in enumerate((2.0, 5.0, 12.0)):
        row[at + 6 + step] = max(1 - stacks[shortest] / table.small_bet / depth, 0.0)
    row[at + 9], row[at + 10] = table.live >> shortest & 1, table.paid[shortest] / stacks[shortest]
    stacks[shortest] = 0
    outlasting = equities_with(table, stacks)[seat] - equity
    row[at + 11] = np.arcsinh(outlasting / table.chip_worth[seat] / scale)


@kernel
def put_risks(table: Table, rival: int, row: Singles, at: int) -> None:
    seat = table.turn
    _put_premium(table.risks[seat, rival] / RISK_PARTS - 0.5, row, at)
    _put_premium(table.risks[rival, seat] / RISK_PARTS - 0.5, row, at + 2)
    times = (table.stack[rival] + table.paid[rival]) / (table.stack[seat] + table.paid[seat])
    row[at + 4] += times >= 1
    row[at + 5] += min(max(np.log(times), -2.0), 2.0) / 2

"""Kinds of decision, and how seldom training met each.

A network learns most about what it meets most. So training gives rare kinds more weight, and a
value's error is wider in them.
"""

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import PARTS, CardTables, omaha_worth
from analysis.kernels.compiler import kernel, large_kernel
from analysis.kernels.shapes import count_bits
from analysis.kernels.table import (
    ACTION_BITS,
    DREW_ONE,
    FIRST_BET,
    MAX_BETS,
    PAT,
    STAGES,
    Table,
    stage_of,
)

# A made hand is classed by how many of these worths it reaches. Other hands are classed by their
# natural draw, and three of a kind has its own class because of its blockers. With a board, each
# half is weak, fair or strong.
_MADE_WORTHS = (0.4 * PARTS, 0.75 * PARTS, 0.92 * PARTS, 0.985 * PARTS)
_HAND_CLASSES = 9
# A line is classed by how many of these sizes, in pots, its largest bet exceeds.
_OVERBETS = (1.5, 6.0)
# A kind combines the stage, the bets in this round and in the last, the number of opponents, the
# player's and the opponents' latest draws, and the class of hand.
_KINDS_OF_A_SIZE = STAGES * (MAX_BETS + 1) * 3**4 * _HAND_CLASSES
KINDS = (len(_OVERBETS) + 1) * _KINDS_OF_A_SIZE
# A kind's frequency is clipped to these bounds before its rarity is worked out.
_COMMON, _RAREST = 3e-4, 1e-7


@kernel
def _bets_in(table: Table, round_: int) -> int:
    bits = bets = 0
    for seat in range(table.seats):
        bits |= table.actions[seat] >> ACTION_BITS * round_
    for bet in range(MAX_BETS):
        bets = bet + 1 if bits & FIRST_BET << bet else bets
    return bets


@kernel
def _hand_class(cards: CardTables, table: Table, natural_draw: int) -> int:
    shape, made = table.shapes[table.turn], 4
    if table.board:
        own, omaha = cards.made_worth[shape], omaha_worth(cards, table)
        fair, strong = _MADE_WORTHS[0], _MADE_WORTHS[2]
        return int(3 * (int(own >= fair) + (own >= strong)) + (omaha >= fair) + (omaha >= strong))
    if natural_draw == 0 and cards.is_made[shape]:
        for worth in _MADE_WORTHS:
            made += cards.made_worth[shape] >= worth
        return made
    for rank in range(13):
        if count_bits(table.cards[table.turn] >> 4 * rank & 15) >= 3:
            return 3
    return min(max(natural_draw - 1, 0), 2)


@large_kernel
def kind_of(cards: CardTables, table: Table, natural_draw: int) -> int:
    """Returns the kind of the acting player's decision. `natural_draw` is 0 after the last draw."""
    kind = stage_of(table) * (MAX_BETS + 1)
    kind += _bets_in(table, table.street)
    kind = 3 * kind + (min(max(_bets_in(table, table.street - 1) - 1, 0), 2) if table.street else 0)
    kind = 3 * kind + min(count_bits(table.live) - 2, 2)
    fewest = DREW_ONE + 1
    for seat in range(table.seats):
        if seat != table.turn and table.live >> seat & 1:
            fewest = min(fewest, table.drew[seat])
    kind = 3 * kind + min(max(table.drew[table.turn] - PAT, 0), 2)
    kind = 3 * kind + max(fewest - PAT, 0)
    kind = kind * _HAND_CLASSES + _hand_class(cards, table, natural_draw)
    largest = 0.0
    for seat in range(table.seats if table.pot_share else 0):
        for round_ in range(table.street + 1):
            largest = max(largest, table.sizes[seat, round_])
    for size in _OVERBETS:
        kind += _KINDS_OF_A_SIZE * (largest > size)
    return int(kind)


def rarities(visits: NDArray[np.float32]) -> NDArray[np.float32]:
    """Returns how many times rarer than a common kind each kind is, and at least 1."""
    frequencies = visits / max(float(visits.sum()), 1)
    found: NDArray[np.float32] = (_COMMON / frequencies.clip(_RAREST, _COMMON)).astype(np.float32)
    return found

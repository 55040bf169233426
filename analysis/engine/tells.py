"""What a player's public actions tell of their style, whatever cards they hid.

A small network sees only the public line. It gives the log-odds of each action for a sound player,
and how far each tendency moves them. A hand that is shown down is one more such choice, among
classes of strength.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.engine.card_tables import CardTables
from analysis.engine.inputs import Row, input_count, observe_public
from analysis.engine.networks import Network, forward
from analysis.engine.outputs import legal_moves
from analysis.engine.styles import TENDENCIES
from analysis.kernels.compiler import kernel
from analysis.kernels.records import Records
from analysis.kernels.table import OPTIONS, OVER, Table
from analysis.strategy.holds import Ints

# For each option, the network gives the log-odds and then the slope of each tendency.
TELL_OUTPUTS = OPTIONS * (1 + TENDENCIES)
# These are the indexes of the `CardTables.targets` that separate the classes of a shown hand.
_CLASS_TARGETS = [1, 3, 5, 6, 7]
_AT_ONCE = 512


class Tells(NamedTuple):
    """The network's outputs for a batch of choices, indexed by choice and then by option."""

    # The last axis has the log-odds, and then the slope of each tendency.
    odds: NDArray[np.float32]
    # The legal options, as a bit mask.
    legal: Ints


def shown_classes(cards: CardTables, shapes: NDArray[np.int32]) -> Ints:
    classes: Ints = cards.targets[0, _CLASS_TARGETS].searchsorted(cards.place[shapes])
    return classes


def public_rows(cards: CardTables, tables: Records[Table]) -> tuple[Row, Ints]:
    """Returns the public inputs and the legal options at each table.

    If a hand is over, its table's turn must be the seat that shows.
    """
    rows, legal = (
        np.empty((len(tables), input_count(cards)), np.float32),
        np.empty(len(tables), int),
    )
    _observe_all(cards, tables, rows, legal)
    return rows, legal


@kernel
def _observe_all(cards: CardTables, tables: Records[Table], rows: Row, legal: Ints) -> None:
    for at in range(len(tables)):
        observe_public(cards, tables[at], rows[at])
        is_over = tables[at].phase == OVER
        # Input 0 normally describes the player's own cards, so it is free to mark a showdown.
        rows[at, 0] = is_over
        legal[at] = (1 << OPTIONS) - 1 if is_over else legal_moves(cards, tables[at])


def tells_at(cards: CardTables, network: Network, tables: Records[Table]) -> Tells:
    odds = np.empty((len(tables), OPTIONS, 1 + TENDENCIES), np.float32)
    legal = np.empty(len(tables), np.int64)
    for start in range(0, len(tables), _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        rows, legal[part] = public_rows(cards, tables[part])
        odds[part] = forward(network, rows).reshape(len(rows), OPTIONS, -1)
    return Tells(odds, legal)

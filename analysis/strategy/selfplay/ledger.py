"""What training has seen, and what it has made of that so far."""

from typing import Any, TypeAlias

import numpy as np

from analysis.kernels.compiler import kernel
from analysis.kernels.table import DIGIT_BITS, LAST_ROUND, OPTIONS
from analysis.strategy.baseline import BUCKETS, ROWS
from analysis.strategy.situations import DETAILS, SITUATIONS

GAIN, WEIGHT, SQUARED_WEIGHT = range(3)
SURPRISE_KINDS = 6

LEDGER = np.dtype(
    [
        # By row, option and bucket: the weighted GAIN over the plainest option, which is calling
        # or the natural draw, and the sums of the weights.
        ("gains", "f4", (ROWS, OPTIONS, BUCKETS, 3)),
        # By row, place and digit of the details: how far gains were off their estimates, and the
        # WEIGHT of that. `noise` has the sums of their weighted squares, and of the weights.
        ("surprises", "f4", (ROWS, DETAILS, 8, SURPRISE_KINDS, 2)),
        ("noise", "f8", (ROWS, 2)),
        ("situation_visits", "f8", SITUATIONS),
        ("visits", "f4", (ROWS, BUCKETS)),  # in this epoch
        ("legal", "u1", ROWS),  # the options that were ever legal there, as bits
        # By draw, cards drawn, bucket before and bucket after.
        ("draws", "f8", (LAST_ROUND, OPTIONS, BUCKETS, BUCKETS)),
        ("estimates", "f4", (ROWS, OPTIONS, BUCKETS)),  # of the gains
        ("contenders", "u1", (ROWS, BUCKETS)),  # the options that may yet be the best, as bits
        ("effort", "f4", ROWS),  # the share of a row's visits at which the options are tried
        ("growing", "i8"),  # whether surprises are still wanted
    ],
    align=True,
)
Ledger: TypeAlias = Any


@kernel
def surprise_kind(option: int, plain: int, made: int) -> int:
    """Surprises that could cancel are kept apart: by option, with a made hand and without."""
    return 2 * ((option > 0) + (option > plain)) + made


@kernel
def note_surprise(
    ledger: Ledger, row: int, details: int, kind: int, surprise: float, weight: float
) -> None:
    ledger.noise[row, 0] += (weight * surprise) ** 2
    ledger.noise[row, 1] += weight
    for place in range(DETAILS):
        digit = details >> (DIGIT_BITS * place) & 7
        ledger.surprises[row, place, digit, kind, GAIN] += weight * surprise
        ledger.surprises[row, place, digit, kind, WEIGHT] += weight

"""The error of a gain of one option over another, from weights that were fitted to play-outs."""

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.ranking_tables import Floats

TERMS = 5


def error_terms(gains: Floats, scale: Floats, shares: Floats) -> NDArray[np.float64]:
    """A gain's squared error is a weighted sum of these, along the last axis.

    `gains` are by member first. `shares` is the baseline's share of the rarer of the two plays.
    """
    terms = np.broadcast_arrays(
        np.ones_like(scale),
        scale**2,
        # Plays that are seldom made have been seldom learned from.
        scale**2 * np.exp(-20 * shares),
        gains.mean(axis=0) ** 2,
        gains.var(axis=0),
    )
    return np.stack(terms, axis=-1).astype(np.float64)

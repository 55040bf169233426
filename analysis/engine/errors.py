"""The error of a gain of one option over another, from weights that were fitted to play-outs."""

import numpy as np

from analysis.engine.inputs import Row
from analysis.engine.outputs import COMMON
from analysis.kernels.ranking_tables import Floats
from analysis.strategy.holds import Ints

TERMS = 8


def error_terms(
    gains: Floats, sound: Floats, outputs: Row, scale: Floats, shares: Floats, opponents: Ints
) -> Floats:
    """By decision, option and term. A gain's squared error is a weighted sum of its terms.

    The gains, those against sound play, and the outputs are by member first. `shares` is the
    baseline's share of the rarer of the two plays.
    """
    pot = scale[:, None] ** 2
    terms = np.broadcast_arrays(
        np.ones_like(pot),
        pot,
        pot * (opponents[:, None] > 1),
        # Plays that are seldom made have been seldom learned from.
        pot * np.exp(-20 * shares),
        gains.mean(axis=0) ** 2,
        (gains - sound).mean(axis=0) ** 2,
        gains.var(axis=0),
        # Two members can agree on one gain by chance, but on a rare line not on every output.
        pot * outputs[..., : COMMON + 1].var(axis=0).sum(axis=1, keepdims=True),
    )
    return np.stack(terms, axis=-1).astype(np.float64)

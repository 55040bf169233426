"""The error of a gain of one option over another, from weights that were fitted to play-outs."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.ranking_tables import Floats, Singles
from analysis.kernels.table import FOLD, RAISE
from analysis.strategy.holds import Ints

TERMS = 10


class Circumstances(NamedTuple):
    """By decision."""

    stage: Ints
    scale: Floats
    opponents: Ints
    rarity: Singles
    # The hand's share of the pot, and by option the baseline's shares.
    equity: Floats
    shares: Floats


def error_terms(gains: Floats, sound: Floats, over: Ints, at: Circumstances) -> Floats:
    """By decision, option and term. A gain's squared error is a weighted sum of its terms.

    The gains over the options `over`, and those against sound play, are by member first.
    """
    pot, drawing, options = at.scale[:, None] ** 2, at.stage & 1 > 0, np.arange(gains.shape[-1])
    # What a raise or a pat is worth rests on the replies to it.
    bold = np.where(drawing, 0, RAISE)
    is_bold = (options == bold[:, None]) | (over == bold)[:, None]
    is_a_fold = ~drawing[:, None] & ((options == FOLD) | (over == FOLD)[:, None])
    # Replies to a bluff or a snow that is seldom made have been seldom learned from.
    as_a_bluff = np.exp(-20 * at.shares[np.arange(len(bold)), bold]) * (1 - at.equity) ** 2
    terms = np.broadcast_arrays(
        np.ones_like(pot),
        pot,
        pot * (at.opponents[:, None] > 1),
        pot * np.sqrt(at.rarity[:, None] - 1),
        pot * is_a_fold,
        pot * is_bold,
        pot * is_bold * as_a_bluff[:, None],
        gains.mean(axis=0) ** 2,
        at.scale[:, None] * abs((gains - sound).mean(axis=0)),
        gains.var(axis=0),
    )
    return np.stack(terms, axis=-1).astype(np.float64)

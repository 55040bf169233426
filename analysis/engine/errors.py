"""The error of a gain of one option over another, from weights that were fitted to play-outs."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.ranking_tables import Floats, Singles
from analysis.kernels.table import FOLD, OPTIONS, RAISE
from analysis.strategy.holds import Ints


class Circumstances(NamedTuple):
    """By decision."""

    stage: Ints
    scale: Floats
    opponents: Ints
    rarity: Singles
    # The hand's share of the pot, and by option the baseline's shares.
    equity: Floats
    shares: Floats
    # By option, in pots. None in limit.
    sizes: Singles | None


def error_terms(gains: Floats, sound: Floats, over: Ints, at: Circumstances) -> Floats:
    """By decision, option and term. A gain's squared error is a weighted sum of its terms.

    The gains over the options `over`, and those against sound play, are by member first.
    """
    pot, drawing, options = at.scale[:, None] ** 2, at.stage & 1 > 0, np.arange(gains.shape[-1])
    # What a raise or a pat is worth rests on the replies to it.
    bold = np.where(drawing[:, None], options == 0, options >= RAISE)
    is_bold = bold | bold[np.arange(len(over)), over, None]
    is_a_fold = ~drawing[:, None] & ((options == FOLD) | (over == FOLD)[:, None])
    # Replies to a bluff or a snow that is seldom made have been seldom learned from.
    as_a_bluff = np.exp(-20 * (at.shares * bold)[:, :OPTIONS].sum(axis=1)) * (1 - at.equity) ** 2
    terms = [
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
    ]
    if at.sizes is not None:
        size = np.maximum(at.sizes, at.sizes[np.arange(len(over)), over, None])
        # The larger an overbet, the fewer hands call it, so its error grows only slowly.
        overbet, behind = pot * np.log(size.clip(1)), 1 - at.equity[:, None]
        is_odd = (options == OPTIONS) | (over == OPTIONS)[:, None]
        terms += [pot * (size > 0) * is_odd, overbet, overbet * behind**2]
    return np.stack(np.broadcast_arrays(*terms), axis=-1).astype(np.float64)

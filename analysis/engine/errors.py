"""The model of the error in one option's gain over another. Its weights are fitted to play-outs."""

from typing import NamedTuple

import numpy as np

from analysis.kernels.ranking_tables import Floats, Singles
from analysis.kernels.table import FOLD, OPTIONS, RAISE
from analysis.strategy.holds import Ints


class Circumstances(NamedTuple):
    """The facts that an error depends on. Each array is indexed by decision."""

    stage: Ints
    scale: Floats
    opponents: Ints
    rarity: Singles
    # The hand's share of the pot, and by option the baseline's shares.
    equity: Floats
    shares: Floats
    # Each option's bet size as a fraction of the pot, or None in limit.
    sizes: Singles | None


def error_terms(gains: Floats, sound: Floats, over: Ints, at: Circumstances) -> Floats:
    """Returns the terms whose weighted sum is a gain's squared error, by decision, option and term.

    `gains` are relative to the options in `over`, and `sound` has the same gains against baseline
    opponents. The first axis of both is the committee's member.
    """
    pot, drawing, options = at.scale[:, None] ** 2, at.stage & 1 > 0, np.arange(gains.shape[-1])
    # The value of a raise or a pat depends on how opponents reply to it, so it is less certain.
    bold = np.where(drawing[:, None], options == 0, options >= RAISE)
    is_bold = bold | bold[np.arange(len(over)), over, None]
    is_a_fold = ~drawing[:, None] & ((options == FOLD) | (over == FOLD)[:, None])
    # Training has few examples of the replies to a bluff or a snow that the baseline seldom makes.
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

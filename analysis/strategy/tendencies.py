"""The tendencies that describe a table of real players, and the slips that they add up to.

A tendency has a lean, the log-odds of the slip where it costs nothing, and a care, by which those
fall as its cost climbs the whole ladder of regrets. A careful loose player adds the next best
hands; a careless one adds any.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.table import CALL, DRAW_STAGES, FOLD, LATER_BET_STAGES, OPTIONS, RAISE
from analysis.strategy.baseline import BARRED
from analysis.strategy.slips import A_DRAW, BUSTED, KINDS, MADE, ODDS_SHAPE, Slips, slips_with


class Leaning(NamedTuple):
    lean: float
    care: float


# A lean and a care for each of TENDENCIES, in their order.
Style: TypeAlias = tuple[tuple[float, float], ...]


@dataclass(frozen=True, kw_only=True)
class Tendency:
    id: str
    stages: Sequence[int]
    # Pairs of the option meant and the option taken.
    strays: Sequence[tuple[int, int]]
    kinds: Sequence[int] = KINDS
    # What is assumed of a table of which nothing is known.
    usual: Leaning


_ENTRY, _LATER, _DRAWS = (0,), LATER_BET_STAGES, DRAW_STAGES
_MIDDLE, _END = _LATER[:-1], _LATER[-1:]
_UNMADE = (A_DRAW, BUSTED)
_CALLS, _HOLDS_BACK = [(FOLD, CALL)], [(RAISE, CALL)]
_FOLDS, _RAISES = [(CALL, FOLD), (RAISE, FOLD)], [(CALL, RAISE), (FOLD, RAISE)]
_PATS, _BREAKS = [(1, 0), (2, 0)], [(0, 1), (0, 2)]
_OFTEN, _SOMETIMES, _SELDOM = Leaning(-1, 4), Leaning(-2, 4), Leaning(-3, 4)

# A slip belongs to the first that covers it.
TENDENCIES = (
    Tendency(id="loose-entry", stages=_ENTRY, strays=_CALLS, usual=_OFTEN),
    Tendency(id="limping", stages=_ENTRY, strays=_HOLDS_BACK, usual=_OFTEN),
    Tendency(id="tight-entry", stages=_ENTRY, strays=_FOLDS, usual=_SELDOM),
    Tendency(id="light-raises", stages=_ENTRY, strays=_RAISES, usual=_SELDOM),
    Tendency(id="calling-on", stages=_MIDDLE, strays=_CALLS, usual=_OFTEN),
    Tendency(id="paying-off", stages=_END, strays=_CALLS, usual=_OFTEN),
    Tendency(id="giving-up", stages=_LATER, strays=_FOLDS, usual=_SELDOM),
    Tendency(id="passivity", stages=_LATER, strays=_HOLDS_BACK, kinds=[MADE], usual=_OFTEN),
    Tendency(id="checking-draws", stages=_LATER, strays=_HOLDS_BACK, kinds=[A_DRAW], usual=_OFTEN),
    Tendency(id="not-bluffing", stages=_LATER, strays=_HOLDS_BACK, usual=_OFTEN),
    Tendency(id="thin-bets", stages=_LATER, strays=_RAISES, kinds=[MADE], usual=_SOMETIMES),
    Tendency(id="bluffing", stages=_LATER, strays=_RAISES, usual=_SELDOM),
    Tendency(id="rough-pats", stages=_DRAWS, strays=_PATS, kinds=[MADE], usual=_OFTEN),
    Tendency(id="snowing", stages=_DRAWS, strays=_PATS, usual=Leaning(-4, 4)),
    Tendency(id="not-snowing", stages=_DRAWS, strays=_BREAKS, kinds=_UNMADE, usual=_OFTEN),
    Tendency(id="breaking", stages=_DRAWS, strays=_BREAKS, usual=_SOMETIMES),
    Tendency(id="rough-draws", stages=_DRAWS, strays=[(2, 1), (3, 2), (4, 3)], usual=_SOMETIMES),
    Tendency(id="extra-cards", stages=_DRAWS, strays=[(1, 2), (2, 3), (3, 4)], usual=_SOMETIMES),
    Tendency(
        id="wild-draws",
        stages=_DRAWS,
        strays=list(product(range(OPTIONS), range(OPTIONS))),
        usual=Leaning(-6, 2),
    ),
)
USUAL: Style = tuple(tendency.usual for tendency in TENDENCIES)
NO_TENDENCY = len(TENDENCIES)
# For each step of regret, the share of a tendency's care that applies.
COSTLINESS = np.arange(BARRED + 1) / (BARRED - 1)


@cache
def tendency_numbers() -> NDArray[np.int64]:
    """By stage, kind of hand, option meant and option taken: the slip's place in TENDENCIES."""
    numbers = np.full(ODDS_SHAPE[:4], NO_TENDENCY)
    for number, tendency in reversed(list(enumerate(TENDENCIES))):
        for stage, kind, (meant, taken) in product(
            tendency.stages, tendency.kinds, tendency.strays
        ):
            if meant != taken:
                numbers[stage, kind, meant, taken] = number
    return numbers


def slips_of(style: Style) -> Slips:
    lean, care = np.array([*style, (-np.inf, 0)]).T
    return slips_with(np.exp(lean[:, None] - care[:, None] * COSTLINESS)[tendency_numbers()])


def style_with(**leanings: Leaning) -> Style:
    """The usual style but for the named tendencies, whose ids are written with underscores."""
    style = {tendency.id.replace("-", "_"): tendency.usual for tendency in TENDENCIES}
    return tuple((style | leanings).values())

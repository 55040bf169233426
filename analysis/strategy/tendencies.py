"""The tendencies that describe a real player to the look-ahead, and the slips that they add up to.

A tendency has a lean, the log-odds of the slip where it costs nothing, and a care, by which those
fall as its cost climbs the whole ladder of regrets. A careful loose player adds the next best
hands; a careless one adds any.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from analysis.kernels.table import CALL, DRAW_STAGES, FOLD, LATER_BET_STAGES, OPTIONS, RAISE
from analysis.strategy.slips import (
    BARRED,
    BUSTED,
    DRAWS,
    FACING,
    KINDS,
    LONG_DRAW,
    ODDS_SHAPE,
    ROUGH,
    STRONG,
    Slips,
    slips_with,
)


class Leaning(NamedTuple):
    lean: float
    care: float


# A lean and a care for each of TENDENCIES, in their order.
Style: TypeAlias = tuple[tuple[float, float], ...]


class Tendency(NamedTuple):
    id: str
    stages: Sequence[int]
    # Pairs of the option meant and the option taken.
    strays: Sequence[tuple[int, int]]
    # What is assumed of players of whom nothing is known.
    usual: Leaning
    kinds: Sequence[int] = range(2 * FACING)
    # 1 if a looser or a bolder player shows more of it, and -1 if less.
    loose: int = 0
    bold: int = 0


_ENTRY, _LATER, _DRAWS = (0,), LATER_BET_STAGES, DRAW_STAGES
_MIDDLE, _END = _LATER[:-1], _LATER[-1:]
_MADE, _UNMADE = (ROUGH, STRONG), (*DRAWS, BUSTED)
_CALLS, _HOLDS_BACK = [(FOLD, CALL)], [(RAISE, CALL)]
_FOLDS, _RAISES = [(CALL, FOLD), (RAISE, FOLD)], [(CALL, RAISE), (FOLD, RAISE)]
_PATS, _BREAKS = [(1, 0), (2, 0)], [(0, 1), (0, 2)]
_STRONG_FACING, _MADE_FACING = [STRONG + FACING], [STRONG + FACING, ROUGH + FACING]
_LONG_FACING, _WEAK_FACING = [LONG_DRAW + FACING], [k + FACING for k in KINDS if k != STRONG]
_ANY_DRAW = list(product(range(OPTIONS), range(OPTIONS)))

# A slip belongs to the first that covers it. The usual leanings are round figures near those that
# fit the opponents in public badugi and 2-7 histories, who were loose and passive.
TENDENCIES = (
    Tendency("loose-entry", _ENTRY, _CALLS, Leaning(0.5, 3.5), loose=1),
    Tendency("limping", _ENTRY, _HOLDS_BACK, Leaning(1, 2.5), bold=-1),
    Tendency("tight-entry", _ENTRY, _FOLDS, Leaning(-2, 3.5), loose=-1),
    Tendency("light-raises", _ENTRY, _RAISES, Leaning(-2.5, 3), bold=1),
    Tendency("calling-down", _LATER, _CALLS, Leaning(1, 2), _MADE_FACING, loose=1),
    Tendency("long-shots", _MIDDLE, _CALLS, Leaning(0.5, 2), _LONG_FACING, loose=1),
    Tendency("calling-on", _MIDDLE, _CALLS, Leaning(0.5, 2), loose=1),
    Tendency("paying-off", _END, _CALLS, Leaning(0, 2.5), loose=1),
    Tendency("big-folds", _LATER, _FOLDS, Leaning(-4, 4), _STRONG_FACING, loose=-1),
    Tendency("early-folds", _MIDDLE, _FOLDS, Leaning(-1.5, 3.5), _LONG_FACING, loose=-1),
    Tendency("giving-up", _LATER, _FOLDS, Leaning(-2, 3.5), loose=-1),
    Tendency("passivity", _LATER, _HOLDS_BACK, Leaning(-0.5, 3), [STRONG], bold=-1),
    Tendency("not-raising", _LATER, _HOLDS_BACK, Leaning(0, 3), _STRONG_FACING, bold=-1),
    Tendency("not-raising-light", _LATER, _HOLDS_BACK, Leaning(1, 2), _WEAK_FACING, bold=-1),
    Tendency("checking-rough", _LATER, _HOLDS_BACK, Leaning(0, 3), [ROUGH], bold=-1),
    Tendency("checking-draws", _LATER, _HOLDS_BACK, Leaning(0, 2.5), DRAWS, bold=-1),
    Tendency("not-bluffing", _LATER, _HOLDS_BACK, Leaning(0.5, 2), bold=-1),
    Tendency("fast-play", _LATER, _RAISES, Leaning(0, 2.5), [STRONG], bold=1),
    Tendency("over-raising", _LATER, _RAISES, Leaning(-1.5, 4), _STRONG_FACING, bold=1),
    Tendency("raising-light", _LATER, _RAISES, Leaning(-3, 4), _WEAK_FACING, bold=1),
    Tendency("thin-bets", _LATER, _RAISES, Leaning(-1.5, 3), [ROUGH], bold=1),
    Tendency("bluffing", _LATER, _RAISES, Leaning(-2, 4), bold=1),
    Tendency("rough-pats", _DRAWS, _PATS, Leaning(0, 2.5), _MADE),
    Tendency("snowing", _DRAWS, _PATS, Leaning(-4, 4), bold=1),
    Tendency("not-snowing", _DRAWS, _BREAKS, Leaning(1.5, 2.5), _UNMADE, bold=-1),
    Tendency("breaking", _DRAWS, _BREAKS, Leaning(-2, 4)),
    Tendency("rough-draws", _DRAWS, [(2, 1), (3, 2), (4, 3)], Leaning(-1, 4.5)),
    Tendency("extra-cards", _DRAWS, [(1, 2), (2, 3), (3, 4)], Leaning(-2.5, 4.5)),
    Tendency("wild-draws", _DRAWS, _ANY_DRAW, Leaning(-6, 2)),
)
USUAL: Style = tuple(tendency.usual for tendency in TENDENCIES)
# A sound opponent. The few slips give every line a range.
CAREFUL: Style = tuple(Leaning(min(lean, -3.2), 6) for lean, _ in USUAL)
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


@lru_cache(256)
def slips_of(style: Style) -> Slips:
    lean, care = np.array([*style, (-np.inf, 0)]).T
    return slips_with(np.exp(lean[:, None] - care[:, None] * COSTLINESS)[tendency_numbers()])


def style_with(leanings: Mapping[str, tuple[float, float]], style: Style = USUAL) -> Style:
    """That style, but for the tendencies of those ids."""
    by_id = {tendency.id: leaning for tendency, leaning in zip(TENDENCIES, style, strict=True)}
    return tuple((by_id | {**leanings}).values())

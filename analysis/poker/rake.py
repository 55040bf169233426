"""A table's rake, as the player could have read it in the lobby.

A history says only what one hand paid, and that depends on how the hand ended. Pricing with it
would be hindsight, so the schedule is worked out from the player's own hands at the same stakes.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

_RATE_STEP = 0.005
# If a smaller share of the hands than this pay rake, the game is taken to have none.
_LEAST_RAKED = 0.1
# A hand is an outlier if its rake rate differs from the median by more than this factor.
_ODD = 1.5
# A hand shows a cap if the rate alone would have taken this many times as much.
_OVER_THE_CAP = 1.2


class Rake(NamedTuple):
    rate: float = 0.0
    # The cap is in hundredths, and is 0 if the hands show none.
    cap: int = 0


def infer_rake(pots: Sequence[tuple[int, int]]) -> Rake:
    """The schedule that most hands follow, from the (pot, rake) of each that reached a draw."""
    raked = sorted((pot, rake) for pot, rake in pots if rake)
    if not raked or len(raked) < _LEAST_RAKED * len(pots):
        return Rake()
    paid_more = len(raked)
    for amount, hands in sorted(Counter(rake for _, rake in raked).items()):
        paid_more -= hands
        # One hand is no evidence of a cap, and a few that paid more are none against it.
        needed = max(2, 2 * paid_more)
        if hands >= needed:
            rate = _rate([(pot, rake) for pot, rake in raked if rake < amount] or raked[:1])
            at_it = (pot for pot, rake in raked if rake == amount)
            if sum(rate * pot >= _OVER_THE_CAP * amount for pot in at_it) >= needed:
                return Rake(rate, amount)
    return Rake(_rate(raked))


def _rate(pots: Sequence[tuple[int, int]]) -> float:
    usual = median_high(rake / pot for pot, rake in pots)
    plain = [(pot, rake) for pot, rake in pots if usual / _ODD <= rake / pot <= usual * _ODD]
    rate = sum(rake for _, rake in plain) / sum(pot for pot, _ in plain)
    # The rate is rounded, so that new hands seldom change it and make the reviews stale.
    return round(round(rate / _RATE_STEP) * _RATE_STEP, 3)

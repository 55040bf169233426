"""A table's rake, as the player could have read it in the lobby.

A history says only what one hand paid, and that depends on how the hand ended. Pricing with it
would be hindsight, so the schedule is worked out from all the hands at the same stakes.
"""

from collections.abc import Sequence
from typing import NamedTuple

_RATE_STEP = 0.005


class Rake(NamedTuple):
    rate: float = 0.0
    # In hundredths. 0 when no cap has shown itself.
    cap: int = 0


def infer_rake(pots: Sequence[tuple[int, int]]) -> Rake:
    """The schedule behind the distinct (pot, rake) pairs of hands that reached a draw."""
    raked = sorted((pot, rake) for pot, rake in pots if rake)
    if not raked:
        return Rake()
    most = max(rake for _, rake in raked)
    at_most = [pot for pot, rake in raked if rake == most]
    capped = len(at_most) >= 3 and at_most[-1] >= 1.25 * at_most[0]
    below_cap = [(pot, rake) for pot, rake in raked if not capped or rake < most] or raked[:1]
    rate = sum(rake for _, rake in below_cap) / sum(pot for pot, _ in below_cap)
    # Rounded, so that more hands seldom change it and make the reviews stale.
    return Rake(round(round(rate / _RATE_STEP) * _RATE_STEP, 3), most if capped else 0)

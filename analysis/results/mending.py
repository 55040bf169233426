"""Whether a habit has stopped, and when."""

from collections.abc import Sequence
from math import log

# The log of the odds for a change. By chance, about one steady habit in 200 reaches it.
_EVIDENCE = 7
# Of the earlier rate: a habit that is still commoner than this has only shrunk.
_WHAT_IS_LEFT = 0.2


def _log_likelihood(times: int, chances: int) -> float:
    return sum(part * log(part / chances) for part in (times, chances - times) if part)


def mended_after(places: Sequence[int], chances: int) -> int | None:
    """`places` are the chances that were taken, in order. Returns the habit's last.

    >>> mended_after(range(0, 100, 4), 200), mended_after(range(0, 200, 4), 200)
    (96, None)
    """
    times, steady = len(places), _log_likelihood(len(places), chances)
    splits = []
    for before, at in enumerate(places, start=1):
        after, later = times - before, chances - at - 1
        if after <= _WHAT_IS_LEFT * before / (at + 1) * later:
            apart = _log_likelihood(before, at + 1) + _log_likelihood(after, later)
            splits.append((apart - steady, at))
    evidence, last = max(splits, default=(0, 0))
    return last if evidence > _EVIDENCE else None

"""Whether a habit has stopped, and when."""

from collections.abc import Sequence
from math import log

# A change needs this log-likelihood ratio. By chance, about one steady habit in 200 reaches it.
_EVIDENCE = 7
# A habit that keeps more than this share of its earlier rate has only shrunk.
_WHAT_IS_LEFT = 0.2


def _log_likelihood(times: int, chances: int) -> float:
    return sum(part * log(part / chances) for part in (times, chances - times) if part)


def mended_after(places: Sequence[int], chances: int) -> int | None:
    """Returns the index of the habit's last showing before it stopped, or None if it goes on.

    `places` are the indexes, in order, of the chances at which it showed.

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

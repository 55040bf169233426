"""Hold what a benchmark measures to the figure reached in docs/figures.md, and print it.

A target is printed and not asserted: a benchmark that always failed would hide a regression.
"""

from math import inf
from typing import NamedTuple

# Ratios of times on shared cores vary by up to a third from run to run.
TIMING_ROOM = 1.5


class Bounds(NamedTuple):
    low: float = -inf
    high: float = inf

    def __contains__(self, value):
        return self.low <= value <= self.high

    def __and__(self, other):
        return Bounds(max(self.low, other.low), min(self.high, other.high))

    def __format__(self, form):
        if self.low == -inf:
            return f"at most {self.high:{form}}"
        if self.high == inf:
            return f"at least {self.low:{form}}"
        return f"{self.low:{form}} to {self.high:{form}}"


def at_least(low):
    return Bounds(low=low)


def at_most(high):
    return Bounds(high=high)


def around(figure, room):
    return Bounds(figure - room, figure + room)


class Figure(NamedTuple):
    name: str
    value: float
    # None only for what depends on the machine, such as seconds.
    allowed: Bounds | None
    target: Bounds | None = None
    form: str = ",.1f"
    # Half the width of the 95% interval.
    error: float | None = None

    @property
    def regressed(self):
        return self.allowed is not None and self.value not in self.allowed

    def __str__(self):
        line = f"{self.name}: {self.value:{self.form}}"
        if self.error is not None:
            line += f" ± {self.error:{self.form}}"
        if self.allowed is not None:
            line += f"; must be {self.allowed:{self.form}}{', REGRESSED' if self.regressed else ''}"
        if self.target is not None:
            line += f"; target {self.target:{self.form}}"
            line += "" if self.value in self.target else ", MISSED"
        return line


def check(title, *figures):
    """All are printed before any fails, since a run can take many minutes."""
    print(f"\n{title}", *figures, sep="\n  ")
    regressed = [str(figure) for figure in figures if figure.regressed]
    assert not regressed, "\n".join([title, *regressed])

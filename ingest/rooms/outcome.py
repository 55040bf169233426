"""What becomes of a hand that is not imported."""

from typing import NamedTuple


class Skipped(NamedTuple):
    """Sound, but nothing to analyse: another game, or a cancelled hand."""

    reason: str


class Rejected(NamedTuple):
    file: str
    line: int
    reason: str

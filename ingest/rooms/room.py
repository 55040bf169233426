"""What becomes of a hand that is not imported."""

from typing import NamedTuple


class Skipped(NamedTuple):
    """Sound, but nothing to analyse: another game, or a cancelled hand."""

    reason: str


class Rejected(NamedTuple):
    file: str
    line: int
    reason: str


class StoredReject(NamedTuple):
    """A rejection as it is stored."""

    file: str
    line: int
    reason: str
    # The file on disk, which may be an archive.
    source: str
    # The hand's text and its first line, so that a later release can try it again.
    text: str | None = None
    first_line: int | None = None

    @property
    def rejected(self) -> Rejected:
        return Rejected(*self[:3])

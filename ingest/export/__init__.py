"""What leaves the database as files: leak reports, hands and tables."""

from enum import StrEnum

NO_MATCH = "No stored hand matches, so nothing was written. Check the options."


class Table(StrEnum):
    HANDS = "hands"
    RESULTS = "results"
    DECISIONS = "decisions"
    LEAKS = "leaks"
    NOTES = "notes"

"""Names that users type. The commands' help reads them here, which loads nothing heavy."""

from enum import StrEnum

from ingest.store.schema import VIEWS

VIEWS_IN_WORDS = f"{', '.join([*VIEWS][:-1])} and {[*VIEWS][-1]}"


class ExportedTable(StrEnum):
    HANDS = "hands"
    RESULTS = "results"
    DECISIONS = "decisions"
    LEAKS = "leaks"
    NOTES = "notes"
    PRACTICE = "practice"
    DRILL_ANSWERS = "drill_answers"

"""How often a player does what, beside the baseline."""

from ingest.store.queries import statistics
from ingest.workspace.calls import Topic, cached


class Statistics(Topic):
    statistics_report = cached(statistics.statistics_report)
    starting_hand_grid = cached(statistics.starting_hand_grid)
    starting_hand_results = cached(statistics.starting_hand_results)

"""Each statistic, counted by eye on the sample hands."""

from analysis.results.statistics import STATISTICS
from tests.samples import ROOT


def test_the_manual_has_each_definition():
    manual = (ROOT / "docs" / "statistics.md").read_text(encoding="utf-8")
    for statistic in STATISTICS.values():
        assert f"| `{statistic.id}` | {statistic.name} | {statistic.definition} |" in manual

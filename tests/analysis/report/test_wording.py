import pytest

from analysis.report import wording
from analysis.review.costs import LeakCost


@pytest.mark.parametrize(
    ("low", "high", "count", "significant", "finding"),
    [
        (1, 3, 50, True, "leak"),
        (-1, 3, 50, False, "cannot tell"),
        (-0.1, 0.2, 50, False, "costs little"),
        (-0.1, 0.2, 2, False, "cannot tell"),
        (0, 0, 0, False, "not seen"),
    ],
)
def test_findings(low, high, count, significant, finding):
    leak = LeakCost(
        id="chasing",
        cost_per_100=(low + high) / 2,
        low=low,
        high=high,
        count=count,
        opportunities=100,
        significant=significant,
    )
    assert wording.finding(leak) == finding

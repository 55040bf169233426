from types import SimpleNamespace

import pytest

from analysis.report import findings
from analysis.results.leaks import LeakCost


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
@pytest.mark.parametrize(("in_limit", "scale"), [(True, 1), (False, 4)])
def test_findings(low, high, count, significant, finding, in_limit, scale):
    low, high = scale * low, scale * high
    leak = LeakCost(
        in_limit=in_limit,
        id="chasing",
        cost_per_100=(low + high) / 2,
        low=low,
        high=high,
        count=count,
        opportunities=100,
        significant=significant,
    )
    assert findings.finding(leak) == finding


@pytest.mark.parametrize(
    ("high", "said"), [(0.3, "No leak found"), (1.5, "too small to tell for: chasing.")]
)
def test_a_player_is_cleared_only_when_no_costly_leak_could_be_hiding(high, said):
    chasing = SimpleNamespace(
        id="chasing", is_current=False, mended_since=None, high=high, in_limit=True
    )
    assert said in findings.headline(
        SimpleNamespace(hands=2_000, small_sample=False, leaks=[chasing])
    )

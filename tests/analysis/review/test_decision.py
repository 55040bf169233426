import pytest

from analysis.review.decision import grade


@pytest.mark.parametrize(
    ("loss", "verdict"), [(0.29, "inaccuracy"), (0.3, "mistake"), (1, "blunder")]
)
def test_grades(loss, verdict):
    assert grade(loss) == verdict

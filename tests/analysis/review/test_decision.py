import pytest

from analysis.review.decision import grade


@pytest.mark.parametrize(
    ("loss", "error", "verdict"),
    [
        (0, 0, "good"),
        (1.5, 1.6, "close"),
        (0.29, 0.1, "inaccuracy"),
        (0.3, 0.1, "mistake"),
        (1.0, 0.1, "blunder"),
    ],
)
def test_grades(loss, error, verdict):
    assert grade(loss, error) == verdict


def test_a_lenient_grade_goes_by_the_least_loss():
    grades = [grade(loss, 0.2, leniently=True) for loss in (0.2, 0.25, 0.45, 0.55, 1.1, 1.3)]
    assert grades == ["close", "inaccuracy", "inaccuracy", "mistake", "mistake", "blunder"]

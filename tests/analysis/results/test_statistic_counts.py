import pytest

from tests.analysis.reviews import review
from tests.samples import PAT_ALL_THE_WAY, SHOWDOWN, UNPRICED, WALK


def counted(text, *edits):
    """By statistic: what the hero did at each chance."""
    found = {}
    for count in review(text, *edits).counts:
        if count.chances:
            found.setdefault(count.statistic, []).append(count.did)
    return found


def test_a_steal_that_goes_to_showdown():
    assert counted(SHOWDOWN) == {
        "vpip": [1],
        "raise-first-in": [1],
        "steal": [1],
        "aggression": [1, 1, 1],
        "cards-drawn": [1, 1, 0],
        "pat": [0, 0, 1],
        "break": [0],
        "improvement": [0, 1],
        "bet-after-drawing-fewer": [1, 1],
        "went-to-showdown": [1],
        "won-at-showdown": [1],
    }


def test_a_defence_that_chases_a_pat_hand():
    assert counted(PAT_ALL_THE_WAY) == {
        "vpip": [1],
        "three-bet": [0],
        "defence": [1],
        "aggression": [0] * 6,
        "cards-drawn": [2, 2, 2],
        "pat": [0, 0, 0],
        "improvement": [0, 0, 0],
        "fold-to-pat": [0, 0, 1],
        "went-to-showdown": [0],
    }


def test_a_draws_chance_leaves_out_the_cards_seen():
    chances = [c.baseline_did for c in review(SHOWDOWN).counts if c.statistic == "improvement"]
    assert chances == pytest.approx([10 / 48, 10 / 47])


def test_a_fold_by_the_clock_counts_for_nothing():
    assert counted(WALK) == {"vpip": [0], "raise-first-in": [0], "steal": [0]}
    assert counted(WALK, ("Hero: folds", "Hero has timed out\nHero: folds")) == {}


def test_a_game_with_no_baseline_is_still_counted():
    counts = review(UNPRICED).counts
    assert {(c.statistic, c.chances, c.baseline_chances) for c in counts} == {
        (statistic, 1, 0) for statistic in ("vpip", "raise-first-in", "steal")
    }

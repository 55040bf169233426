import pytest

from analysis.review.advice import rule_for
from analysis.review.leaks import Fork
from tests.analysis.review.test_reasons import END, ENTRY, FOUR, TEN, V_PAT, case


@pytest.mark.parametrize(
    ("better", "made", "facts", "rule"),
    [
        (
            "fold",
            "call",
            V_PAT | {"draws": 2, "bets": 1},
            "Draws of two cards, facing a bet after draw 2 against a pat hand: fold instead of "
            "calling.",
        ),
        (
            "call",
            "fold",
            END | {"bets": 2},
            "Tens, facing a raise on the end against players who drew: call instead of folding.",
        ),
        (
            "raise",
            "call",
            ENTRY | {"first_in": True, "off_button": 3, "bets": 1},
            "One to a 7, with a deuce, first in from an early seat: raise instead of calling.",
        ),
        (
            TEN,
            FOUR,
            {"cards": TEN, "draws": 0},
            "Made tens, at draw 3 against players who drew: stand pat instead of drawing one.",
        ),
    ],
)
def test_a_rule_names_the_hands_the_spot_and_what_to_do(better, made, facts, rule):
    found = case(better, made, **facts)
    fork = Fork(found.spot.street, found.spot.needs_to_improve, found.wrong.play, found.right.play)
    assert rule_for(found.spot, fork) == rule

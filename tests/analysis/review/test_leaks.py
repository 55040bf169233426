from itertools import permutations, product

import pytest

from analysis.poker.hand import Move
from analysis.report.lessons import title_of
from analysis.results.habits import Habit
from analysis.review.leaks import LEAKS, Fork, Play, leak_of

FOLD, CHECK, CALL, BET, RAISE = (Play(Move(m)) for m in ("fold", "check", "call", "bet", "raise"))
PAT, ONE, TWO = (Play(Move.DRAW, count) for count in range(3))


@pytest.mark.parametrize(
    ("street", "needs_to_improve", "made", "instead", "leak"),
    [
        (1, True, CALL, FOLD, "chasing"),
        (2, True, CALL, FOLD, "chasing"),
        (2, False, CALL, FOLD, "paying-off"),
        (3, False, CALL, FOLD, "paying-off"),
        (0, True, CALL, FOLD, "loose-entry"),
        (0, True, RAISE, FOLD, "loose-entry"),
        (1, True, RAISE, FOLD, "over-betting"),
        (0, True, RAISE, CALL, "over-betting"),
        (3, False, BET, CHECK, "over-betting"),
        (0, True, FOLD, RAISE, "tight-entry"),
        (1, True, FOLD, CALL, "over-folding"),
        (0, True, CALL, RAISE, "limping"),
        (1, True, CALL, RAISE, "missed-value"),
        (3, False, CHECK, BET, "missed-value"),
        (0, True, RAISE, RAISE, "bet-sizing"),
        (3, False, BET, BET, "bet-sizing"),
        (0, True, TWO, ONE, "over-drawing"),
        (2, False, ONE, PAT, "over-drawing"),
        (2, False, PAT, ONE, "under-drawing"),
        (0, True, ONE, ONE, "wrong-hold"),
    ],
)
def test_a_fork_has_its_leak(street, needs_to_improve, made, instead, leak):
    assert leak_of(Fork(street, needs_to_improve, made, instead)) == leak


def test_every_fork_belongs_to_exactly_one_leak_and_every_leak_is_reached():
    pairs = [
        *permutations([FOLD, CALL, RAISE], 2),
        *permutations([CHECK, BET], 2),
        (FOLD, CHECK),
        (FOLD, BET),
        (BET, BET),
        (RAISE, RAISE),
        *product([PAT, ONE, TWO], repeat=2),
    ]
    reached = set()
    for street, needs_to_improve, pair in product(range(4), (True, False), pairs):
        covering = [k.id for k in LEAKS.values() if k.covers(Fork(street, needs_to_improve, *pair))]
        assert len(covering) == 1
        reached.update(covering)
    assert reached == set(LEAKS)


@pytest.mark.parametrize("leak", LEAKS)
def test_every_leak_can_be_told_as_a_lesson(leak):
    assert title_of(Habit("27td", leak)).startswith("You ")

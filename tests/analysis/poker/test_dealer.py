import pytest

from analysis.poker.dealer import IllegalHand
from tests.samples import (
    CHASE,
    SHOWDOWN,
    SIDE_POTS,
    WALK,
    changed,
    line_of,
    replayed,
)


@pytest.mark.parametrize(
    ("text", "edits", "reason", "at"),
    [
        (WALK, [("Hero: folds\n", "")], "it is Hero's turn to bet", "river rat: folds"),
        (SHOWDOWN, [("tri:corn: discards 2 cards\n", "")], "tri:corn's turn to draw", "Hero: disc"),
        (SHOWDOWN, [("tri:corn: calls $0.50\n***", "***")], "turn to bet", "corn: discards 1"),
        (CHASE, [("Hero: calls $1", "Hero: calls $0.50")], "a call is \\$1", None),
        (CHASE, [("Hero: calls $1", "Hero: checks")], "a call is \\$1", None),
        (CHASE, [("bets $0.50", "bets $1")], "stakes do not allow", "bets $1"),
        (CHASE, [("bets $0.50", "bets $0.25")], "stakes do not allow", "bets $0.25"),
        (CHASE, [("rat ($14.75", "rat ($2")], "with only \\$0.50 left", "rat: bets $1"),
        (CHASE, [("Hero: calls $1", "Hero: calls $1 and is all-in")], "all-in with", "all-in"),
        (CHASE, [("bet ($1) returned", "bet ($2) returned")], "uncalled bet is \\$1", "Uncalled"),
        (CHASE, [("2 cards [Qd Qc]", "5 cards [Qd Qc]")], "draws 5 cards", "5 cards"),
        (CHASE, [("Hero: folds\nUncalled bet ($1) returned to river rat\n", "")], "still", None),
        (WALK, [("big blind $0.50", "big blind $7")], "does not fit", "blind $7"),
        (WALK, [("big blind $0.50", "big blind $0.30")], "does not fit", "blind $0.30"),
        (WALK, [("Late [x]: posts big blind $0.50\n", "")], "nobody posts", None),
        (CHASE, [("raises $0.50 to $1", "bets $1")], "stakes do not allow", "bets $1"),
        (SIDE_POTS, [("Hero: bets 100", "Hero: bets 7")], "stakes do not allow", "bets 7"),
        (CHASE, [("pot $5.25", "pot $5.50")], "bets add up to \\$5.25.*pot is \\$5.50", None),
        (CHASE, [("collected $5 ", "collected $4 ")], "add up to \\$4.25.*pot is \\$5.25", None),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_an_impossible_hand_is_refused_at_its_line(text, edits, reason, at):
    with pytest.raises(IllegalHand, match=reason) as refusal:
        replayed(text, *edits)
    if at:
        assert refusal.value.line == line_of(changed(text, *edits), at)

"""Whether a review names a planted habit first. `test_networks.py` holds its price to its cost."""

import pytest

from tests.benchmarks.figures import Figure, at_least, at_most, check
from tests.benchmarks.players import HABITS, Player
from tests.benchmarks.sample import Sample, findings_of, on_every_core
from tests.games import limit_games

# A wrong hold is no slip between options, so the simulated table cannot plant it.
PLANTED = [habit for habit in HABITS if habit != "wrong-hold"]
# Among sound players it costs nothing that can be measured.
FREE = "limping"


@pytest.mark.parametrize("game", limit_games())
def test_each_planted_habit_is_named_first(game):
    samples, figures = [Sample(game, Player(habit), Player(), 3_000) for habit in PLANTED], []
    for habit, found in zip(PLANTED, on_every_core(findings_of, samples), strict=True):
        leak, must_show = found.leaks[habit], habit != FREE
        first, clear = (at_most(1), at_least(1)) if must_show else (None, None)
        figures += [
            Figure(f"{habit}, priced", leak.cost_per_100, None, error=(leak.high - leak.low) / 2),
            Figure(f"{habit}, rank", 1 + [*found.leaks].index(habit), first, at_most(1), "d"),
            Figure(f"{habit}, is a clear leak", leak.significant, clear, at_least(1), "d"),
        ]
    check(game, *figures)

"""A player who plays the baseline must be left in peace, and luck must average zero."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from tests.benchmarks.figures import Figure, around, at_least, at_most, check
from tests.benchmarks.players import Player, mean_and_error
from tests.benchmarks.rule_of_thumb import RULES
from tests.benchmarks.sample import Sample, findings_of, on_every_core
from tests.games import limit_games

every_game = pytest.mark.parametrize("game", limit_games())
games_with_rules = pytest.mark.parametrize("game", RULES)
SERIOUS = ("mistake", "blunder")
# The figures reached. A game that has none is held to the target.
MISTAKES = {"badugi": 0.01, "27td": 0}
REMOVED = {"badugi": 0.33, "27td": 0.32}
SAMPLES = 8


@cache
def sound_samples(game):
    samples = [Sample(game, Player(), Player(), 1_000, deal_seed=seed) for seed in range(SAMPLES)]
    return on_every_core(findings_of, samples)


@every_game
def test_a_sound_player_is_seldom_accused(game):
    samples, target = sound_samples(game), at_most(0.5)
    alarms = sum(any(leak.significant for leak in found.leaks.values()) for found in samples)
    verdicts = sum((found.verdicts for found in samples), Counter())
    mistakes = sum(verdicts[verdict] for verdict in SERIOUS) / (10 * SAMPLES)
    allowed = at_most(MISTAKES[game] + 0.1) if game in MISTAKES else target
    loss, error = mean_and_error([sum(x.cost_per_100 for x in f.leaks.values()) for f in samples])
    check(
        f"{game}, a sound player",
        Figure(f"samples with a leak, of {SAMPLES}", alarms, at_most(1), at_most(0), "d"),
        Figure("mistakes or worse per 100 hands", mistakes, allowed, target, ".2f"),
        Figure("unjudged", verdicts["unjudged"] / verdicts.total(), at_most(0.001), form=".2%"),
        Figure("loss per 100", loss, around(0, 2 * error), around(0, error), ".2f", error),
    )


def check_luck(title, samples, reached):
    results = np.concatenate([found.results for found in samples])
    luck = np.concatenate([found.luck for found in samples])
    removed = 1 - np.var(results - luck.sum(axis=1)) / np.var(results)

    def unbiased(name, by_hand, errors):
        bias, error = mean_and_error(100 * by_hand)
        return Figure(name, bias, around(0, errors * error), form=".2f", error=error)

    # Wider than 95%, since several tables are checked, and three times as many parts.
    check(
        title,
        unbiased("mean luck per 100", luck.sum(axis=1), 1.5),
        *(
            unbiased(f"of {of}", luck[:, at], 2)
            for at, of in enumerate(("deals", "draws", "all-ins"))
        ),
        Figure(
            "variance removed", removed, at_least(reached - 0.03 if reached else 0.01), form=".0%"
        ),
    )


@every_game
def test_luck_averages_zero_and_explains_part_of_the_result(game):
    check_luck(game, sound_samples(game), REMOVED.get(game))


@games_with_rules
def test_luck_averages_zero_for_a_loose_short_stack_among_other_players(game):
    hero, others = Player("loose-entry"), Player(by_rules=True)
    samples = [Sample(game, hero, others, 2_000, deal_seed=seed, stack=500) for seed in (0, 1)]
    found = on_every_core(findings_of, samples)
    check_luck(f"{game}, 2.5 big bets deep", found, None)

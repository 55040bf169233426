"""Whether a habit's price is its true cost, at simulated tables where that can be measured."""

from functools import partial
from math import hypot

import pytest

from analysis.poker.games import GAMES
from analysis.review.leaks import LEAKS
from analysis.strategy.shipped import priced_games
from tests.benchmarks.figures import Figure, around, at_least, at_most, check
from tests.benchmarks.players import Player, mean_and_error, results
from tests.benchmarks.sample import Sample, cost_of, leaks_by_habit, on_every_core, price_room

# The figures reached, in the order of LEAKS: each habit's measured cost, and its price. A game that
# has none is held to the target.
MEASURED = {}
PRICED = {}
UNCLEAR = set()
# The same among rule-of-thumb players.
MEASURED_BY_RULES = {
    "badugi": (0.5, 13.8, 3.9, 5.7, 7.2, 3.4, 0.6, 3.0, 0.4, 3.6, 3.8),
    "27td": (0.4, 14.9, 9.0, 12.0, 8.4, 3.7, 0.5, 2.9, 2.8, 4.7, 4.5),
}
PRICED_BY_RULES = {
    "badugi": (0.5, 14.6, 5.1, 6.0, 4.0, 4.2, 0.2, 3.0, 2.6, 3.7, 3.2),
    "27td": (0.7, 15.1, 8.4, 11.6, 5.3, 4.9, 0.2, 3.0, 5.3, 3.6, 2.9),
}
PRICED_WITH_NO_HABIT = {"badugi": 1.3, "27td": 2.0}
MISNAMED = {("badugi", "limping")}


def price_target(measured):
    return around(measured, max(0.25 * abs(measured), 0.5))


def whole_loss(leaks):
    return sum(leak.cost_per_100 for leak in leaks.values())


def rank_of(leak, costs):
    return 1 + sum(cost > costs[leak] for cost in costs.values())


@pytest.mark.parametrize("game", priced_games())
def test_each_planted_habit_is_named_and_priced_at_its_cost(game):
    sample, habits = Sample(game, Player(), Player(), 3_000), [*LEAKS]
    halves = on_every_core(partial(leaks_by_habit, sample), [habits[:4], habits[4:]])
    costs = on_every_core(cost_of, [sample._replace(hero=Player(habit)) for habit in habits])
    figures = []
    for at, leaks in enumerate(leaks for _, *half in halves for leaks in half):
        habit, (measured, error) = habits[at], costs[at]
        leak, target = leaks[habit], price_target(measured)
        cost = around(MEASURED[game][at], 2 * error) if game in MEASURED else None
        price = around(PRICED[game][at], price_room(leak)) if game in PRICED else target
        clear = at_least(0 if (game, habit) in UNCLEAR else 1)
        reach = (leak.high - leak.low) / 2
        figures += [
            Figure(f"{habit}, measured", measured, cost, error=error),
            Figure(f"{habit}, priced", leak.cost_per_100, price, target, error=reach),
            Figure(f"{habit}, rank", 1 + [*leaks].index(habit), at_most(1), form="d"),
            Figure(f"{habit}, is a clear leak", leak.significant, clear, at_least(1), "d"),
        ]
    check(game, *figures)


def test_each_habit_is_named_and_priced_among_players_who_go_by_rules_of_thumb():
    """They have leaks already, so a habit's price is how much its leak grows on the same deals."""
    rules, figures = Player(by_rules=True), []
    samples = [Sample(game, rules, rules, 5_000) for game in PRICED_BY_RULES]
    found = on_every_core(partial(leaks_by_habit, habits=[*LEAKS]), samples)
    for sample, (plain, *planted) in zip(samples, found, strict=True):
        game = sample.game
        costs = on_every_core(
            cost_of, [sample._replace(hero=rules._replace(habit=h)) for h in LEAKS]
        )
        really, error = mean_and_error(results(GAMES[game], Player(), rules))
        loss, room = whole_loss(plain), hypot(*map(price_room, plain.values()))
        reached = around(PRICED_WITH_NO_HABIT[game], room)
        figures.append(Figure(f"{game}, no habit", loss, reached, around(really, really / 3)))
        for at, habit in enumerate(LEAKS):
            leaks, (measured, error), name = planted[at], costs[at], f"{game}, {habit}"
            grown = {id: leaks[id].cost_per_100 - plain[id].cost_per_100 for id in LEAKS}
            cost = around(MEASURED_BY_RULES[game][at], 0.4)
            price = around(PRICED_BY_RULES[game][at], price_room(leaks[habit]))
            rank = at_most(2 if (game, habit) in MISNAMED else 1)
            figures += [
                Figure(f"{name}, measured", measured, cost, error=error),
                Figure(f"{name}, priced", grown[habit], price, price_target(measured)),
                Figure(f"{name}, in all leaks", whole_loss(leaks) - loss, None),
                Figure(f"{name}, rank", rank_of(habit, grown), rank, at_most(1), "d"),
            ]
    check("Among rule-of-thumb players", *figures)

"""Whether a habit's price is its true cost, at simulated tables where that can be measured."""

from math import hypot

import pytest

from analysis.review.leaks import LEAKS
from analysis.strategy.shipped import priced_games
from tests.benchmarks.figures import Figure, around, at_least, at_most, check
from tests.benchmarks.players import Player
from tests.benchmarks.sample import Sample, cost_of, findings_of, on_every_core, price_room

HANDS = 10_000
# The figures reached, in the order of LEAKS: each habit's measured cost, and its price.
MEASURED = {
    "badugi": (1.4, 23.3, 6.1, 9.5, 6.5, 4.6, 0.4, 1.9, 4.6, 4.3, 4.0),
    "27td": (1.1, 20.2, 7.5, 16.6, 7.9, 5.0, 0.5, 2.5, 6.6, 3.9, 3.7),
    "a5td": (1.2, 20.5, 7.6, 17.4, 7.8, 5.1, 0.4, 2.3, 6.7, 4.0, 3.9),
    "badeucey": (0.7, 15.7, 7.4, 14.3, 7.4, 4.7, 0.3, 1.0, 8.2, 4.0, 3.7),
    "badacey": (0.6, 15.5, 7.4, 14.5, 7.4, 4.7, 0.2, 1.0, 8.1, 3.8, 3.5),
    "duck-flush": (1.5, 20.4, 7.2, 14.4, 5.9, 5.0, 0.5, 2.1, 6.5, 4.0, 4.0),
    "badugi-hilo": (1.3, 23.3, 6.4, 9.7, 7.6, 5.0, 0.3, 1.7, 9.4, 4.3, 4.1),
}
PRICED = {
    "badugi": (1.3, 22.8, 6.2, 9.6, 6.6, 4.7, 0.5, 2.0, 4.2, 4.6, 4.2),
    "27td": (1.2, 19.6, 7.6, 16.0, 7.5, 5.3, 0.4, 2.3, 7.8, 4.3, 3.7),
    "a5td": (1.0, 20.3, 7.6, 17.1, 7.8, 5.0, 0.6, 2.3, 7.3, 4.6, 3.8),
    "badeucey": (0.6, 16.0, 7.4, 13.8, 7.1, 5.6, 0.3, 1.1, 8.4, 4.2, 3.5),
    "badacey": (0.6, 14.9, 7.4, 13.9, 7.4, 4.8, 0.1, 0.9, 8.2, 4.1, 3.4),
    "duck-flush": (1.4, 21.7, 7.4, 13.9, 5.7, 6.0, 0.5, 2.1, 7.1, 4.6, 4.0),
    "badugi-hilo": (1.4, 24.6, 6.4, 9.5, 7.4, 5.0, 0.3, 1.6, 9.7, 4.7, 4.0),
}
UNCLEAR = {("badacey", "limping")}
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


def rank_of(leak, costs):
    return 1 + sum(cost > costs[leak] for cost in costs.values())


@pytest.mark.parametrize("game", priced_games())
def test_each_planted_habit_is_named_and_priced_at_its_cost(game):
    samples = [Sample(game, Player(habit), Player(), HANDS) for habit in LEAKS]
    findings, costs = on_every_core(findings_of, samples), on_every_core(cost_of, samples)
    figures = []
    for at, habit in enumerate(LEAKS):
        leaks, (measured, error) = findings[at].leaks, costs[at]
        leak, target = leaks[habit], price_target(measured)
        reached = around(PRICED[game][at], price_room(leak))
        clear = at_least(0 if (game, habit) in UNCLEAR else 1)
        figures += [
            Figure(f"{habit}, measured", measured, around(MEASURED[game][at], 0.4), error=error),
            Figure(f"{habit}, priced", leak.cost_per_100, reached & target, target),
            Figure(f"{habit}, rank", 1 + [*leaks].index(habit), at_most(1), form="d"),
            Figure(f"{habit}, is a clear leak", leak.significant, clear, at_least(1), "d"),
        ]
    check(game, *figures)


@pytest.mark.parametrize("game", PRICED_BY_RULES)
def test_each_habit_is_named_and_priced_among_players_who_go_by_rules_of_thumb(game):
    """They have leaks already, so a habit's price is how much its leak grows on the same deals."""
    rules = Player(by_rules=True)
    samples = [Sample(game, rules._replace(habit=leak), rules, HANDS) for leak in ("none", *LEAKS)]
    plain, *planted = on_every_core(findings_of, samples)
    costs = on_every_core(cost_of, samples[1:])
    loss = sum(leak.cost_per_100 for leak in plain.leaks.values())
    room = hypot(*map(price_room, plain.leaks.values()))
    figures = [Figure("no habit, priced", loss, around(PRICED_WITH_NO_HABIT[game], room))]
    for at, habit in enumerate(LEAKS):
        leaks, (measured, error) = planted[at].leaks, costs[at]
        grown = {id: leaks[id].cost_per_100 - plain.leaks[id].cost_per_100 for id in LEAKS}
        cost = around(MEASURED_BY_RULES[game][at], 0.4)
        price = around(PRICED_BY_RULES[game][at], price_room(leaks[habit]))
        rank = at_most(2 if (game, habit) in MISNAMED else 1)
        figures += [
            Figure(f"{habit}, measured", measured, cost, error=error),
            Figure(f"{habit}, priced", grown[habit], price, price_target(measured)),
            Figure(f"{habit}, rank", rank_of(habit, grown), rank, at_most(1), "d"),
        ]
    check(f"{game}, among rule-of-thumb players", *figures)

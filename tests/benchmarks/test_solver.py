"""How right the solved prices are, and how well the whole strategy plays with real cards."""

from functools import partial

import numpy as np
import pytest

from analysis.poker.games import GAMES
from analysis.strategy.shipped import load_baseline, solved_game
from analysis.strategy.solver.solved_game import HEADS_UP, POT_STARTS
from analysis.strategy.tables import table_path
from tests.analysis.real_deals import results_by_deal
from tests.benchmarks.deviator import deviations, within_their_error
from tests.benchmarks.figures import Figure, at_least, at_most, check
from tests.benchmarks.players import mean_and_error
from tests.benchmarks.sample import on_every_core
from tests.benchmarks.second_opinion import FOLDER, compared
from tests.games import every_priced_game

# The figures reached. False mistakes per 100 hands, and the clear errors flagged and priced well.
AGREEMENT = {"badugi": (0, 0.89, 0.68), "27td": (0.17, 0.77, 0.58)}
# By game and seats: what a deviator gains, and its target.
DEVIATOR = {
    ("badugi", 2): (4.6, 4),
    ("27td", 2): (5.8, 6),
    ("badugi", 6): (11.4, 3),
    ("27td", 6): (5.3, 3),
}
EDGE = {("badugi", 2): 2.72, ("27td", 2): 1.39, ("badugi", 6): 0.26, ("27td", 6): -0.11}
COVERED = {2: 0.78, 6: 0.71}
_HANDS, _HANDS_AT_ONCE = 600, 100


@every_priced_game
def test_the_pots_solved_in_advance_are_hardly_exploitable_by_classes(game):
    """As each solve measured itself. The tests of games with known answers check that measure."""
    heads_up, *others = (100 * solved_game(game).pot(s).exploitability for s in POT_STARTS)
    assert POT_STARTS[0] == HEADS_UP
    check(
        f"{game.id}, big bets per 100",
        Figure("heads-up", heads_up, at_most(1), at_most(1), ".2f"),
        Figure("the worst six-handed pot", max(others), at_most(2), form=".2f"),
    )


@pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared/cases is absent")
@pytest.mark.parametrize("game", AGREEMENT)
def test_verdicts_agree_with_an_independent_solve(game):
    (hands, found), (sound_hands, sound) = on_every_core(
        compared, [f"{game}-slips", f"{game}-sound"]
    )
    false, flagged, priced = AGREEMENT[game]
    clear = [each for each in found if each.is_clear_error]
    first = [each for each in clear if not each.after_a_slip]

    def per_100(decisions, hands):
        return 100 * sum(each.is_false_mistake for each in decisions) / hands

    def share(name, hits, reached, target):
        return Figure(name, np.mean(hits), at_least(reached - 0.02), at_least(target), ".0%")

    check(
        f"{game}: {hands} hands, {len(clear)} clear errors, {len(first)} of them before any slip",
        Figure("false mistakes", per_100(found, hands), at_most(false + 0.2), at_most(0.5), ".2f"),
        Figure("of a sound player", per_100(sound, sound_hands), at_most(0.5), at_most(0.5), ".2f"),
        share("flagged", [each.is_flagged for each in clear], flagged, 0.95),
        share("before any slip", [each.is_flagged for each in first], flagged, 0.95),
        share("priced well", [each.is_priced_well for each in clear], priced, 0.75),
        share("before any slip", [each.is_priced_well for each in first], priced, 0.75),
    )


@pytest.mark.parametrize(("game", "seats"), DEVIATOR)
def test_what_a_deviator_gains_and_whether_values_are_within_their_error(game, seats):
    batches = [range(at, at + _HANDS_AT_ONCE) for at in range(0, _HANDS, _HANDS_AT_ONCE)]
    found = on_every_core(partial(deviations, game, seats), batches)
    by_stage = 100 * np.concatenate([each.gains for each in found])
    (gain, error), (reached, target) = mean_and_error(by_stage.sum(axis=1)), DEVIATOR[game, seats]
    covered = np.mean(within_their_error([row for each in found for row in each.stated]))
    check(
        f"{game}, {seats} seats; by stage {by_stage.mean(axis=0).round(1)}",
        Figure("gains per 100", gain, at_most(reached + error), at_most(target), error=error),
        Figure(
            "values within their error", covered, at_least(COVERED[seats]), at_least(0.95), ".0%"
        ),
        Figure("finished by self-play", np.mean([f.unsolved for f in found]), None, form=".1%"),
    )


def edge_over_self_play(case):
    """Self-play's table, as it is in its file, was the whole baseline of the first release."""
    game, seats = GAMES[case[0]], case[1]
    results, unsolved = results_by_deal(game, seats, 300_000, rival=load_baseline(table_path(game)))
    return *mean_and_error(results), unsolved


def test_the_baseline_beats_self_play():
    figures = []
    for case, (edge, error, unsolved) in zip(
        EDGE, on_every_core(edge_over_self_play, EDGE), strict=True
    ):
        name = f"{case[0]}, {case[1]} seats, {unsolved:.0%} finished by self-play"
        target = at_least(2 if case[1] == 2 else error)
        figures.append(Figure(name, edge, at_least(EDGE[case] - error), target, ".2f", error))
    check("Big bets per 100", *figures)

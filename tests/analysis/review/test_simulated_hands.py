"""Reviews of simulated hands by the shipped networks."""

from collections import Counter

from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.poker.rake import Rake
from analysis.poker.replay import replay
from analysis.review.decision import FAULTS, OFTEN
from analysis.strategy.planted_habits import OVER_DRAWER, SOUND
from tests.analysis.reviews import find, review, reviews_of
from tests.games import the_main_games
from tests.samples import PAT_ALL_THE_WAY


def decisions_at(game, habits, hands, rake=Rake(), **table):  # noqa: B008
    dealt = SimulatedTable(game=game, habits=habits, **table).deal(hands)
    return [d for each in reviews_of(map(replay, dealt), rake=rake) for d in each.decisions]


@the_main_games
def test_heads_up_every_decision_is_priced_and_no_usual_play_is_a_fault(game):
    decisions = decisions_at(game, {"Hero": OVER_DRAWER, "A": SOUND}, 40)
    assert {decision.method for decision in decisions} == {"network"}
    faults = [decision for decision in decisions if decision.verdict in FAULTS]
    assert Counter(fault.leak for fault in faults).most_common(1)[0][0] == "over-drawing"
    assert all(f.options[0].baseline_share < OFTEN and f.loss > f.error > 0 for f in faults)


def test_an_all_in_pot_is_priced_with_its_own_chips():
    habits, stacks = {"Hero": SOUND, "A": SOUND}, {"Hero": 100}
    decisions = decisions_at(GAMES["badugi"], habits, 12, stacks=stacks)
    assert {decision.method for decision in decisions} == {"network"}
    # One big bet is all that there is to win.
    assert 0.1 < max(abs(option.gain) for d in decisions for option in d.options) <= 1


def test_rake_makes_going_on_worth_less():
    def worth_of_calls(rake):
        decisions = decisions_at(GAMES["badugi"], {"Hero": SOUND, "A": SOUND}, 15, rake)
        calls = [d for d in decisions if d.action == "call"]
        return [-o.gain for call in calls for o in call.options if o.action == "fold"]

    free, raked = worth_of_calls(Rake()), worth_of_calls(Rake(0.05, 10_000))
    assert len(free) > 10
    assert sum(free) - sum(raked) > 0.05 * len(free)


def test_a_hand_that_should_have_folded_is_not_faulted_for_not_then_snowing():
    assert find(review(PAT_ALL_THE_WAY), 2, "draw").verdict not in FAULTS

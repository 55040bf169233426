"""What a read does to the values of a hand."""

import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.engine.styles import TENDENCIES, USUAL, Tendency
from analysis.opponents.read import Read
from analysis.poker.games import GAMES
from analysis.poker.replay import replay
from analysis.review.decision import FAULTS
from analysis.strategy.planted_habits import SOUND, planted_habit
from tests.analysis.reviews import reviews_of

FOLDS_ON_THE_END = planted_habit({(6, 1, 0): 1.0})


def decisions(read, hero=SOUND, hands=60):
    table = SimulatedTable(game=GAMES["27td"], habits={"Hero": hero, "A": SOUND})
    return [d for r in reviews_of(map(replay, table.deal(hands)), read=read) for d in r.decisions]


def moved(found, action, other):
    """How much more the other option gains as read than against sound play."""
    options = (o for d in found if d.action == action for o in d.options if o.action == other)
    return [option.read_gain - option.sound_gain for option in options]


def test_an_opponent_who_is_nearly_sound_is_worth_what_a_sound_one_is():
    gaps = [
        abs(o.read_gain - o.sound_gain)
        for d in decisions(Read(tuple(USUAL / 50)))
        for o in d.options[1:]
    ]
    assert len(gaps) > 300
    assert sum(gaps) / len(gaps) < 0.03


def test_a_call_on_the_end_is_worth_less_against_a_player_who_never_bluffs():
    def worth_of_folding(name):
        found = decisions(Read(set_reads=(name,)), hands=120)
        gaps = moved([d for d in found if d.street == 3], "call", "fold")
        return sum(gaps) / len(gaps)

    assert worth_of_folding("never-bluffs") > 0.3 > -0.3 > worth_of_folding("bluffs-often")


def test_a_fold_that_is_right_against_this_opponent_is_no_fault():
    def faulted_folds(read):
        found = decisions(read, FOLDS_ON_THE_END, 120)
        return {(d.cards, d.pot) for d in found if d.leak == "over-folding" and d.verdict in FAULTS}

    honest = Read(set_reads=("never-bluffs", "never-snows"))
    assert faulted_folds(honest) < faulted_folds(Read())


@pytest.mark.parametrize(("hands", "has_tips"), [(99, False), (110, True)])
def test_a_tip_needs_a_firm_read_and_says_what_it_rests_on(hands, has_tips):
    style = tuple(float(at in (Tendency.CHASES, Tendency.PAYS_OFF)) for at in range(TENDENCIES))
    tips = [d for d in decisions(Read(style, 0.1, hands, is_own=True), hands=300) if d.tip]
    assert bool(tips) == has_tips
    assert all("A tip, from 110 hands of this opponent" in d.explanation for d in tips)
    values = [option for d in tips for option in d.options if option.action == d.tip]
    assert all(o.read_gain > o.read_error and o.sound_gain <= o.sound_error for o in values)

from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.poker.hand import POSTS, Move
from analysis.strategy.planted_habits import CHASER, SOUND
from tests.analysis.reviews import always_calls


def test_the_table_plays_the_baseline_that_it_is_given():
    habits = dict.fromkeys("AB", SOUND)
    table = SimulatedTable(game=GAMES["badugi"], habits=habits, strategy=always_calls())
    moves = {action.move for hand in table.deal(20) for action in hand.actions}
    assert moves - POSTS == {Move.CHECK, Move.CALL, Move.DRAW}


def test_a_hand_is_the_same_whichever_others_are_played():
    table = SimulatedTable(game=GAMES["27td"], habits={"A": CHASER, "B": SOUND, "C": SOUND})
    assert [*table.deal(12)] == [table.play(index)[0] for index in range(12)]

from analysis.poker.games import GAMES
from analysis.poker.hand import POSTS, Move
from analysis.strategy.simulation import SimulatedTable
from analysis.strategy.slips import SOUND
from analysis.strategy.strategy import Strategy
from tests.analysis.reviews import always_calls


def test_the_table_plays_the_baseline_that_it_is_given():
    habits = dict.fromkeys("ABC", SOUND)
    table = SimulatedTable(game=GAMES["badugi"], habits=habits, strategy=Strategy(always_calls()))
    moves = {action.move for hand in table.deal(20) for action in hand.actions}
    assert moves - POSTS == {Move.CHECK, Move.CALL, Move.DRAW}

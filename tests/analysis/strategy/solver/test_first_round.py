import gc
from weakref import ref

from analysis.kernels.table import FOLD, blinds_table
from analysis.poker.games import GAMES
from analysis.strategy.lines import play_line
from analysis.strategy.shipped import shipped_strategy
from analysis.strategy.solver.first_round import first_round_values


def test_remembered_values_do_not_keep_their_line_alive():
    game = GAMES["badugi"]
    # No other test has these blinds, so the values are worked out here.
    line = shipped_strategy(game).follow(blinds_table(game.deal, [1000] * 4, small_blind=4))
    for option in play_line("f r f", line.table, game.cards):
        line.see(option)
    assert first_round_values(line, 0)[FOLD].value == 0
    left = ref(line)
    del line
    gc.collect()
    assert left() is None

import pytest

from analysis.odds.typed_ranges import read_range
from analysis.poker.games import GAMES


@pytest.mark.parametrize(
    ("game", "words", "holds"),
    [
        # 4 sevens, 14 eights and 34 nines, each in 1,020 suitings.
        ("27td", "pat 9 or better", 52 * 1_020),
        ("27td", "Pat eight", 14 * 1_020),
        ("27td", "pat 7-5", 1_020),
        # Of the 15 sets of four ranks from 2 to 7, only 3456 cannot make a seven.
        ("27td", "one card to a seven", 14 * 256),
        ("badugi", "any three-card 6", 10 * 24),
        ("badugi", "three card 4+", 4 * 24),
        ("badugi", "2 cards to a five", 10 * 12),
    ],
)
def test_a_range_has_the_holds_that_players_mean(game, words, holds):
    assert len(read_range(GAMES[game], words)) == holds

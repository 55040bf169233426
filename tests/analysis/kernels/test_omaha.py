from random import Random

import numpy as np
import pytest

from analysis.kernels.omaha import omaha_standings, standing_of
from analysis.poker.cards import parse_cards, to_mask
from analysis.poker.games import GAMES

OMAHA = GAMES["drawmaha"].sides[1]
# Few suits make flushes and straight flushes common, and few ranks make full houses so.
DECKS = {
    "whole": range(52),
    "two suits": [card for card in range(52) if card & 3 < 2],
    "low cards": [*range(20), *range(48, 52)],
}


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("size", [3, 4, 5])
def test_standings_are_in_the_order_of_the_hands(deck, size):
    random = Random(size)
    for _ in range(120):
        cards = random.sample(DECKS[deck], 15 + size)
        board, hands = tuple(cards[15:]), [tuple(cards[at : at + 5]) for at in (0, 5, 10)]
        values = [OMAHA.value(hand, board) for hand in hands]
        found = [standing_of(omaha_standings(), to_mask(hand), to_mask(board)) for hand in hands]
        assert np.sign(np.subtract.outer(found, found)).tolist() == [
            [(one > other) - (one < other) for other in values] for one in values
        ]


@pytest.mark.parametrize(
    ("hand", "board", "standing"),
    [
        ("Ks Kh 2c 3c 9d", "Kd 7c 2s", 0),
        ("7s 7h 2c 3c 9d", "Kd 7c 2s", 3),
        ("Ah 3h 2c 3c 9d", "Kh 7h 2h", 8),
    ],
)
def test_a_standing_counts_the_pairs_that_are_better(hand, board, standing):
    masks = (to_mask(parse_cards(cards)) for cards in (hand, board))
    assert standing_of(omaha_standings(), *masks) == standing

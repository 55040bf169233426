import pytest

from analysis.poker.cards import parse_cards
from analysis.poker.games import GAMES
from analysis.poker.hand import Move
from analysis.review.halves import Halves
from analysis.review.patterns import PATTERNS, pattern_of
from analysis.review.spot import Spot

# For each pattern: a spot that shows it, and the smallest change that does not.
BUSTED = {"cards": "2s2h4d7cKs", "hold": "2s2h4d7cKs", "street": 3, "equity": 0.05}
SEVEN = {"cards": "2s3h4d5c7s", "hold": "2s3h4d5c7s", "street": 3, "equity": 0.99}
FLOP = {"game": "drawmaha-27", "street": 1, "board": parse_cards("KdQh9s")}
MADE_LOW = FLOP | {"cards": "2s3h4d5c7s", "hold": "2s3h4d5c7s"}
CASES = {
    "broke-a-half": (MADE_LOW | {"kept": "2s3h4d"}, {"cards": "2s3h4d5c4s"}),
    "one-way": (MADE_LOW | {"halves": Halves(0.6, 0.05)}, {"halves": Halves(0.6, 0.3)}),
    "folded-a-half": (MADE_LOW | {"move": "fold"}, {"cards": "2s3h4d5c4s"}),
    "missed-bluff": (BUSTED | {"move": "check"}, {"equity": 0.4}),
    "bad-bluff": (BUSTED | {"move": "bet"}, {"cards": "2s3h4d7cJs", "hold": "2s3h4d7cJs"}),
    "fast-play": (SEVEN | {"move": "bet"}, {"acts_last": True}),
    "bad-snow": (
        {"cards": "2s2h4d7cKs", "hold": "2s4d7c", "kept": "2s2h4d7cKs"},
        {"kept": "2s4d7c"},
    ),
    "no-deuce-open": (
        {"cards": "3s4h7dKcKs", "hold": "3s4h7d", "first_in": True, "off_button": 3},
        {"off_button": 1},
    ),
    "two-at-last-draw": ({"cards": "2s3h7dKcKs", "hold": "2s3h7d", "street": 2}, {"street": 1}),
    "three-out-of-position": ({"cards": "2s7hQdKcKs", "hold": "2s7h"}, {"off_button": 0}),
    "rough-draw-against-pat": (
        {"cards": "3s5h7d8cKs", "hold": "3s5h7d8c", "street": 1, "their_draws": (0,)},
        {"cards": "3s5h7d2cKs", "hold": "3s5h7d2c"},
    ),
    "straight-draw": (
        {"cards": "3s4h5d6cKs", "hold": "3s4h5d", "kept": "3s4h5d6c"},
        {"kept": "3s4h5d8c"},
    ),
    "one-half": (
        {"game": "badeucey", "cards": "2s3s4h7hKs", "hold": "2s3s4h7h", "off_button": 0},
        {"cards": "2s3s4h7dKs", "hold": "2s3s4h7d"},
    ),
    "queen-king-badugi": (
        {"game": "badugi", "cards": "As2h3dQc", "hold": "As2h3d"},
        {"cards": "As2h3dJc"},
    ),
    "smooth-nine-early": (
        {"cards": "2s3h4d7c9s", "hold": "2s3h4d7c", "kept": "2s3h4d7c9s"},
        {"cards": "2s3h4d8c9s", "kept": "2s3h4d8c9s"},
    ),
    "check-after-drawing-fewer": (
        {
            "cards": "2s3h4d7cKs",
            "hold": "2s3h4d7c",
            "move": "check",
            "my_draw": 1,
            "their_draws": (2,),
        },
        {"their_draws": (1,)},
    ),
}


def found(leak, cards, hold, game="27td", street=0, move="call", kept="", **facts):
    spot = Spot(
        game=GAMES[game],
        street=street,
        cards=parse_cards(cards),
        hold=parse_cards(hold),
        pot=3,
        to_call=1,
        **facts,
    )
    return pattern_of(leak, spot, Move(move), parse_cards(kept))


@pytest.mark.parametrize("pattern", PATTERNS.values(), ids=list(PATTERNS))
def test_each_pattern_has_a_hit_and_a_near_miss(pattern):
    hit, change = CASES[pattern.id]
    assert found(pattern.leaks[0], **hit) == pattern.id
    assert found(pattern.leaks[0], **(hit | change)) is None
    assert found("limping", **hit) is None


def test_patterns_of_low_cards_are_not_named_where_a_high_hand_can_win():
    hit, _ = CASES["straight-draw"]
    assert found("wrong-hold", **hit, game="archie") is None

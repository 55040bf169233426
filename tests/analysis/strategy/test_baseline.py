import pytest

from analysis.kernels.shapes import shape_of
from analysis.kernels.table import FOLD, RAISE, bet, blinds_table, chips_for
from analysis.poker.cards import from_mask, parse_cards, to_mask
from analysis.poker.games import GAMES, TRIPLE_DRAW
from analysis.strategy.baseline import PARTS, hold_for, row_of
from analysis.strategy.shipped import shipped_baseline


def bucket(baseline, cards, street=0):
    return baseline.bucket[shape_of(to_mask(parse_cards(cards))), street]


def shares_after(game, seats, *options):
    """The shares of all hands that fold, call and raise after those options."""
    baseline = shipped_baseline(game)
    table = blinds_table(TRIPLE_DRAW, [1000] * seats)
    for option in options:
        bet(table, option, chips_for(table, option))
    return baseline.dealt @ baseline.parts[row_of(baseline, table), :, :3] / PARTS


def first_in(baseline, cards):
    table = blinds_table(TRIPLE_DRAW, [1000] * 6)
    return baseline.parts[row_of(baseline, table), bucket(baseline, cards)] / PARTS


@pytest.mark.parametrize(
    ("game_id", "premium", "junk"),
    [
        ("badugi", "As2h3dKd", "KsQs9s9h"),
        ("27td", "2s3h4d7cKs", "KsKhQd9c9s"),
        ("a5td", "As2h3d4c5s", "KsKhQd9c9s"),
        ("badeucey", "2s3h4d7cKs", "KsKhQd9c9s"),
        ("badacey", "As2h3d4cKs", "KsKhQd9c9s"),
        ("duck-flush", "AsKs9s5s2s", "KsQhJd9c9s"),
        ("badugi-hilo", "As2h3d4c", "9s8s7s9h"),
    ],
)
def test_the_baseline_raises_premiums_and_folds_junk(game_id, premium, junk):
    baseline = shipped_baseline(GAMES[game_id])
    assert first_in(baseline, premium)[RAISE] > 0.9
    assert first_in(baseline, junk)[FOLD] == 1


@pytest.mark.parametrize(
    ("game_id", "cards", "count", "hold"),
    [
        ("badugi", "As2sAh3d", 1, "Ah2s3d"),
        ("27td", "2s3h4d5c6s", 1, "2s3h4d5c"),
        ("27td", "2s3s4s7s7h", 1, "2s3s4s7h"),
        ("27td", "2s3h7dJcKs", 2, "2s3h7d"),
        ("a5td", "As2s3s4s7h", 1, "As2s3s4s"),
        # For the low alone the four would stay, but the five makes a three-card badugi.
        ("badeucey", "2s3h4h5dKs", 2, "2s3h5d"),
        ("badacey", "As2h3h4dKs", 2, "As2h4d"),
        ("duck-flush", "AsKs9s5s2h", 1, "AsKs9s5s"),
    ],
)
def test_holds_avoid_clashes_straights_and_flushes(game_id, cards, count, hold):
    mask = to_mask(parse_cards(cards))
    kept = hold_for(shipped_baseline(GAMES[game_id]), mask, shape_of(mask), 0, count)
    assert set(from_mask(kept)) == set(parse_cards(hold))

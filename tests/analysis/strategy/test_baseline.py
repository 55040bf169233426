import numpy as np
import pytest

from analysis.kernels.shapes import shape_of
from analysis.kernels.table import CALL, FOLD, RAISE, bet, blinds_table, chips_for
from analysis.poker.cards import from_mask, parse_cards, to_mask
from analysis.poker.games import GAMES
from analysis.strategy.baseline import PARTS, hold_for, row_of
from analysis.strategy.selfplay.buckets import sort_hands
from analysis.strategy.selfplay.trainer import train
from analysis.strategy.shipped import (
    load_baseline,
    save_baseline,
    shipped_baseline,
    table_path,
)
from tests.games import every_priced_game

BADUGI = GAMES["badugi"]


def bucket(baseline, cards, street=0):
    return baseline.bucket[shape_of(to_mask(parse_cards(cards))), street]


def shares_after(game, seats, *options):
    """The shares of all hands that fold, call and raise after those options."""
    baseline = shipped_baseline(game)
    table = blinds_table([1000] * seats, small_blind=5, small_bet=10)
    for option in options:
        bet(table, option, chips_for(table, option))
    return baseline.dealt @ baseline.parts[row_of(baseline, table), :, :3] / PARTS


def first_in(baseline, cards):
    table = blinds_table([1000] * 6, small_blind=5, small_bet=10)
    return baseline.parts[row_of(baseline, table), bucket(baseline, cards)] / PARTS


@every_priced_game
def test_a_shipped_table_has_a_whole_strategy_for_every_situation(game):
    baseline = shipped_baseline(game)
    rows = np.union1d(baseline.row, baseline.leads_to[baseline.asks > 0])
    assert (baseline.parts[rows[baseline.asks[rows] == 0]].sum(axis=2) == PARTS).all()
    assert not any(shares_after(game, 6, *[FOLD] * folds)[CALL] for folds in range(4))
    assert table_path(game).stat().st_size < 5_000_000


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


@pytest.mark.parametrize(
    ("game_id", "one", "other"),
    [
        ("27td", "2s3h4d7cKs", "2s3s4s7sKd"),
        ("27td", "2s4h5d7cKs", "4s5h6d7cKs"),
        ("badugi", "As2h3dKc", "TsJhQdKc"),
    ],
    ids=["flush draw", "straight draw", "three cards under a badugi"],
)
def test_buckets_see_what_players_see(game_id, one, other):
    baseline = shipped_baseline(GAMES[game_id])
    assert bucket(baseline, one, 1) != bucket(baseline, other, 1)


@pytest.mark.parametrize("game", [BADUGI, GAMES["badugi-hilo"]], ids=["one way", "split"])
def test_the_shipped_buckets_are_the_ones_that_this_code_makes(game):
    made, shipped = sort_hands(game), shipped_baseline(game)
    assert np.allclose(made.hold_chance, shipped.hold_chance, atol=1e-6)
    assert np.array_equal(made.bucket, shipped.bucket)


@pytest.mark.long
def test_a_short_training_learns_the_obvious_and_survives_saving(tmp_path):
    save_baseline(train(BADUGI, 300_000, 0, lambda done, total: None), tmp_path / "table.npz")
    baseline = load_baseline(tmp_path / "table.npz")
    assert first_in(baseline, "KsQs9s9h")[FOLD] > 0.8
    assert first_in(baseline, "As2h3dKd")[FOLD] < 0.2

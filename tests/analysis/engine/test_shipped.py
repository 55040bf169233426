import numpy as np
import pytest

from analysis.engine.evaluation import evaluate
from analysis.engine.ranges import dealt_range, holding
from analysis.engine.shipped import shipped_committee
from analysis.kernels.table import CALL, FOLD, RAISE, bet, blinds_table
from analysis.poker.cards import from_mask, parse_cards, to_mask
from analysis.poker.games import GAMES, TRIPLE_DRAW
from analysis.strategy.tables import networks_path, solver_path
from tests.games import every_priced_game


def opens(game, folds):
    """Six-handed: the shares of all hands that fold, call and raise after that many folds."""
    table, held = blinds_table(TRIPLE_DRAW, [1000] * 6), dealt_range(shipped_committee(game), 3_000)
    for _ in range(folds):
        bet(table, FOLD, 0)
    return held.weights @ held.plays(table).shares[:, :3]


def first_in(game_id, cards):
    table, hands = blinds_table(TRIPLE_DRAW, [1000] * 6), np.array([to_mask(parse_cards(cards))])
    return evaluate(shipped_committee(GAMES[game_id]), holding(table, hands, 0 * hands))


def test_each_game_ships_the_files_that_its_row_needs_and_no_other():
    needed = {networks_path(game, kind) for game in GAMES.values() for kind in game.priced_in}
    needed |= {
        networks_path(game, kind, with_prizes=True)
        for game in GAMES.values()
        for kind in game.with_prizes_in
    }
    needed |= {solver_path(game) for game in GAMES.values() if game.has_a_solver}
    assert {*solver_path(GAMES["badugi"]).parent.glob("*.npz")} == needed


@every_priced_game
def test_the_baseline_opens_wider_toward_the_button_and_never_limps_first_in(game):
    assert shipped_committee(game).game is game
    by_seat = np.array([opens(game, folds) for folds in range(4)])
    assert not by_seat[:, CALL].any()
    assert by_seat[0, RAISE] > 0.1
    assert (np.diff(by_seat[:, RAISE]) > 0).all()
    assert by_seat[-1, RAISE] < 0.6


@pytest.mark.parametrize(
    ("game_id", "premium", "junk"),
    [
        ("badugi", "As2h3dKd", "KsQs9s9h"),
        ("27td", "2s3h4d7cKs", "KsKhQd9c9s"),
        ("a5td", "As2h3d4c5s", "KsKhQd9c9s"),
        ("badeucey", "2s3h4d7cKs", "KsKhQd9c9s"),
        ("badacey", "As2h3d4cKs", "KsKhQd9c9s"),
        ("archie", "As2h3d4c5s", "KsJh9d3c3s"),
        ("duck-flush", "AsKs9s5s2s", "KsQhJd9c9s"),
        ("badugi-hilo", "As2h3d4c", "9s8s7s9h"),
    ],
)
def test_the_baseline_raises_premiums_and_folds_junk(game_id, premium, junk):
    assert first_in(game_id, premium).shares[0, RAISE] > 0.9
    assert first_in(game_id, junk).shares[0, FOLD] > 0.99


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
    kept = int(first_in(game_id, cards).holds[0, count])
    assert set(from_mask(kept)) == set(parse_cards(hold))

import numpy as np
import pytest

from analysis.poker.games import GAMES
from analysis.strategy.solver import on_demand
from tests.analysis.reviews import review
from tests.analysis.strategy.solver.test_hand_values import line_after
from tests.samples import CHASE

LINES = [f"r c / 2 {drew} / {bets} / 1 1" for drew in (1, 2) for bets in ("x x", "b c", "x b c")]


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """Lists the solves in a cache of the test's own."""
    monkeypatch.setattr(on_demand, "cache_folder", lambda: tmp_path / "kernels")
    return lambda: [path for path in tmp_path.rglob("*") if path.is_file()]


def weights_after(line):
    return line_after(GAMES["badugi"], line).point().solution.weights


def test_a_review_from_the_cache_equals_a_fresh_one_and_solves_nothing_large(kept, monkeypatch):
    fresh = review(CHASE)
    assert kept()
    solve = on_demand.solve

    def small_only(tree, *arguments):
        assert tree.records[0].size < on_demand._SMALLEST_KEPT
        return solve(tree, *arguments)

    monkeypatch.setattr(on_demand, "solve", small_only)
    assert review(CHASE) == fresh


@pytest.mark.parametrize("damage", [lambda _: b"", lambda b: b[:999], lambda b: b[:-9] + b"0" * 9])
def test_a_damaged_solve_is_made_again(kept, damage):
    fresh = weights_after(LINES[0])
    [path] = kept()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert np.array_equal(weights_after(LINES[0]), fresh)
    assert path.read_bytes() == whole


def test_the_cache_keeps_to_its_bound(kept, monkeypatch):
    weights_after(LINES[0])
    size = kept()[0].stat().st_size
    kept()[0].unlink()
    monkeypatch.setattr(on_demand, "_FOLDERS", 1)
    monkeypatch.setattr(on_demand, "CACHE_BYTES", 3 * size)
    for line in LINES:
        weights_after(line)
    assert [path.stat().st_size for path in kept()] == [size] * 3


def test_with_nowhere_to_keep_it_a_solve_is_the_same(kept, monkeypatch):
    with_a_cache = weights_after(LINES[0])
    monkeypatch.setattr(on_demand, "cache_folder", lambda: None)
    assert np.array_equal(weights_after(LINES[0]), with_a_cache)

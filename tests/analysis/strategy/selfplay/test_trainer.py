import pytest

from analysis.kernels.table import FOLD
from analysis.poker.games import GAMES
from analysis.strategy.selfplay.trainer import train
from analysis.strategy.shipped import load_baseline, save_baseline
from tests.analysis.strategy.test_baseline import first_in

BADUGI = GAMES["badugi"]


@pytest.mark.long
def test_a_short_training_learns_the_obvious_and_survives_saving(tmp_path):
    save_baseline(train(BADUGI, 300_000, 0, lambda done, total: None), tmp_path / "table.npz")
    baseline = load_baseline(tmp_path / "table.npz")
    assert first_in(baseline, "KsQs9s9h")[FOLD] > 0.8
    assert first_in(baseline, "As2h3dKd")[FOLD] < 0.2

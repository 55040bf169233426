import pytest

from analysis.engine.simulation import SimulatedTable
from analysis.poker.games import GAMES
from analysis.poker.hand import seat_names
from analysis.strategy.planted_habits import SOUND
from tests.samples import WALK, replayed


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        (2, ["big blind", "button"]),
        (3, ["small blind", "big blind", "button"]),
        (7, ["small blind", "big blind", "early", "early", "hijack", "cutoff", "button"]),
    ],
)
def test_seats_have_their_usual_names(seats, names):
    table = SimulatedTable(game=GAMES["badugi"], habits={f"P{n}": SOUND for n in range(seats)})
    assert list(seat_names(table.play(0)[0]).values()) == names
    assert seat_names(replayed(WALK).hand)["Hero"] == "cutoff"

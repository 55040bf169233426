"""The shipped baselines' files. Finding and reading them does not load Numba."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

import numpy as np

from analysis.poker.games import Betting, Game

# NumPy reads an array's header with `ast`, which in Python 3.11.7 can fail in two threads at once.
_READING = RLock()


def networks_path(game: Game, betting: Betting, *, with_prizes: bool = False) -> Path:
    """A game of three draws has networks of their own for pot-limit and no-limit."""
    kind = "big-bet-" if betting.pot_share and game.draws > 1 else ""
    return Path(__file__).with_name(f"{game.id}-{kind}{'prize-' * with_prizes}networks.npz")


def solver_path(game: Game) -> Path:
    return Path(__file__).with_name(f"{game.id}-solver.npz")


@contextmanager
def arrays_in(path: Path) -> Iterator[np.lib.npyio.NpzFile]:
    with _READING, np.load(path) as saved:
        yield saved

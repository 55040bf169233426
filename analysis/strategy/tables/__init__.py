"""The shipped files: each priced game's trained networks, and the solver's classes of hand.

They are NumPy archives, named after the game's id and the betting that they serve. Finding and
reading them does not load Numba.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from analysis.poker.games import Betting, Game

if TYPE_CHECKING:
    from numpy.lib.npyio import NpzFile

# NumPy reads an array's header with `ast`, which in Python 3.11.7 can fail in two threads at once.
_READING = RLock()


def networks_path(game: Game, betting: Betting, *, with_prizes: bool = False) -> Path:
    """Returns the file's path. A triple-draw game has separate networks for big-bet play."""
    kind = "big-bet-" if betting.pot_share and game.draws > 1 else ""
    prizes = "prize-" if with_prizes else ""
    return Path(__file__).with_name(f"{game.id}-{kind}{prizes}networks.npz")


def solver_path(game: Game) -> Path:
    return Path(__file__).with_name(f"{game.id}-solver.npz")


@contextmanager
def arrays_in(path: Path) -> Iterator["NpzFile"]:
    # Every command asks for the paths, and many need no NumPy.
    import numpy as np

    with _READING, np.load(path) as saved:
        yield saved

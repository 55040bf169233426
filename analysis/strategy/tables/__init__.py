"""The shipped baselines' files. Finding and reading them does not load Numba."""

import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import NamedTuple, TypeVar

import numpy as np

from analysis.poker.games import Betting, Game

_Part = TypeVar("_Part", bound=NamedTuple)
# NumPy reads an array's header with `ast`, which in Python 3.11.7 can fail in two threads at once.
_READING = RLock()


def networks_path(game: Game) -> Path:
    return Path(__file__).with_name(f"{game.id}-networks.npz")


def shipped_paths(game: Game) -> list[Path]:
    """Those that a review rests on."""
    paths = [networks_path(game)] if game.has_networks else []
    return [*paths, lookahead_path(game)] if any(map(game.looks_ahead, Betting)) else paths


def lookahead_path(game: Game) -> Path:
    return Path(__file__).with_name(f"{game.id}-lookahead.npz")


@contextmanager
def arrays_in(path: Path) -> Iterator[np.lib.npyio.NpzFile]:
    with _READING, np.load(path) as saved:
        yield saved


def read_part(path: Path, kind: type[_Part], folder: str) -> _Part:
    with arrays_in(path) as saved:
        return kind._make(saved[f"{folder}/{field}"] for field in kind._fields)


def save_parts(parts: Mapping[str, NamedTuple], path: Path) -> None:
    """As `numpy.savez_compressed` would, but with LZMA, which is a third smaller here."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_LZMA) as archive:
        for folder, part in parts.items():
            for field, array in part._asdict().items():
                with archive.open(f"{folder}/{field}.npy", "w") as file:
                    np.lib.format.write_array(file, array)

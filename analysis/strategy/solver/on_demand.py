"""Solve the rest of a pot when it is needed, and keep the result in the cache folder."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from analysis.kernels.cache_files import read_cached, write_cached
from analysis.kernels.compiler import cache_folder
from analysis.kernels.table import MAX_DRAWS, Table
from analysis.strategy.regrets import Singles
from analysis.strategy.solver import solving
from analysis.strategy.solver.solved_game import SolvedGame
from analysis.strategy.solver.solving import Solution, solve
from analysis.strategy.solver.tree import Keyed, Tree, build_tree, live_seats, tree_key

ITERATIONS, _THRESHOLD = 80, 3e-4
# A solve of three players, or of more than two rounds, allows only this many bets in each later
# round. That makes it several times smaller, and those rounds are solved again when they come.
_LATER_CAP = 2

CACHE_BYTES = 2**30
# Solves are spread over folders by the first byte of their name. Each has its part of the bound,
# so that keeping to it never lists more than a hundred files or so.
_FOLDERS = 32
# Reading a smaller solve back would take about as long as making it.
_SMALLEST_KEPT = 4_000


def is_capped(table: Table) -> bool:
    """Whether a solve from here has fewer bets in its later rounds than the game allows."""
    return bool(table.street < MAX_DRAWS - (len(live_seats(table)) == 2))


@lru_cache(1024)
def _tree(root: Keyed[Table]) -> Tree:
    return build_tree(root.thing, later_cap=_LATER_CAP if is_capped(root.thing) else None)


def tree_from(table: Table) -> Tree:
    return _tree(Keyed(tree_key(table), table))


@cache
def _method() -> bytes:
    """All the code that a solve depends on. The kernels' folder is named after theirs."""
    folder = cache_folder()
    sources = (Path(file).read_bytes() for file in (__file__, solving.__file__))
    return hashlib.sha256(b"".join(sources) + (folder.name if folder else "").encode()).digest()


def _path(game: SolvedGame, tree: Tree, ranges: Singles) -> Path | None:
    if not (folder := cache_folder()) or tree.records[0].size < _SMALLEST_KEPT:
        return None
    parts = (_method(), game.digest.encode(), tree.nodes.tobytes(), ranges.tobytes())
    name = hashlib.sha256(b"".join(parts)).digest()[:16]
    return folder.with_name("solves") / str(name[0] % _FOLDERS) / name.hex()


def _read(path: Path) -> bytes | None:
    packed = read_cached(path)
    if packed:
        with suppress(OSError):
            path.touch()
    return packed


def _keep(path: Path, packed: bytes) -> None:
    """Those used longest ago make room. Another process may be doing the same."""
    write_cached(path, packed)
    with suppress(OSError):
        room = CACHE_BYTES // _FOLDERS
        for entry in sorted(os.scandir(path.parent), key=lambda e: -e.stat().st_mtime_ns):
            if (room := room - entry.stat().st_size) < 0:
                Path(entry.path).unlink()


def solve_on_demand(
    game: SolvedGame, tree: Tree, ranges: Singles, progress: Callable[[int, int], None]
) -> Solution:
    """The same whether or not it was kept: either way, only half of each float is used."""
    path = _path(game, tree, ranges)
    if not (packed := path and _read(path)):
        weights = solve(tree, ranges, game.chance, ITERATIONS, _THRESHOLD, progress).weights
        packed = (weights.view(np.uint32) >> 16).astype(np.uint16).tobytes()
        if path:
            _keep(path, packed)
    weights = (np.frombuffer(packed, np.uint16).astype(np.uint32) << 16).view(np.float32)
    return Solution(tree, weights, weights)

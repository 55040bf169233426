"""The version that each stored review is stamped with. Asking for it does not load Numba."""

import hashlib
from functools import cache

from analysis.poker.games import GAMES
from analysis.strategy.tables import networks_path

# Raise this with any change that can alter a review. Stored reviews are then made again.
_METHOD = 13


@cache
def engine_version() -> str:
    """Changes with the method and with any shipped baseline. A missing one is an error."""
    digest = hashlib.sha256()
    for path in sorted({networks_path(g, kind) for g in GAMES.values() for kind in g.priced_in}):
        digest.update(path.read_bytes())
    return f"{_METHOD}-{digest.hexdigest()[:8]}"

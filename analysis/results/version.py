"""The version that each stored review is stamped with. Asking for it does not load Numba."""

import hashlib
from functools import cache

from analysis.poker.games import GAMES
from analysis.strategy.tables import networks_path

# Raise this with any change that can alter a review. Stored reviews are then made again.
_METHOD = 16


@cache
def engine_version() -> str:
    """Returns a version that changes with the method and any shipped baseline, which must exist."""
    digest = hashlib.sha256()
    paths = {
        networks_path(game, betting, with_prizes=with_prizes)
        for game in GAMES.values()
        for with_prizes, bettings in ((False, game.priced_in), (True, game.with_prizes_in))
        for betting in bettings
    }
    for path in sorted(paths):
        digest.update(path.read_bytes())
    return f"{_METHOD}-{digest.hexdigest()[:8]}"

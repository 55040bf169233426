"""The version that each stored review is stamped with. Asking for it does not load Numba."""

import hashlib
from functools import cache
from pathlib import Path

# Raise this with any change that can alter a review. Stored reviews are then made again.
_METHOD = 7
_TABLES = Path(__file__).parents[1] / "strategy" / "tables"


@cache
def engine_version() -> str:
    """Changes with the method and with any shipped baseline."""
    tables = b"".join(path.read_bytes() for path in sorted(_TABLES.glob("*.npz")))
    return f"{_METHOD}-{hashlib.sha256(tables).hexdigest()[:8]}"

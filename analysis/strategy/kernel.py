"""Compile a function with Numba, and keep the machine code between runs."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])


class _Record(np.void):  # type: ignore[misc]
    """Fields as attributes, as inside a kernel. `np.record` does the same several times slower."""

    __setattr__ = np.void.__setitem__

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except ValueError:
            # Numba probes its arguments for attributes of its own.
            raise AttributeError(name) from None


def new_record(fields: np.dtype[np.void]) -> Any:
    """A zeroed record, which kernels take by reference."""
    return np.zeros(1, (_Record, fields))[0]


@cache
def _cache_folder() -> Path | None:
    """A writable folder named after every kernel's source, or None if there is none.

    Numba notices a change only in a function's own file, and would run stale code after a
    change to a callee. So constants that kernels read must live in a file that has a kernel.
    """
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        source = path.read_bytes()
        if b"@kernel" in source:
            digest.update(source)
    root = Path(os.environ.get("STANDPAT_CACHE") or user_cache_path("standpat", appauthor=False))
    folder = root / f"kernels-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def kernel(function: Function) -> Function:
    """Mark a function as compiled. Kernels release the GIL, so threads can share the work."""
    folder = _cache_folder()
    previous = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or "")
    try:
        compiled = numba.njit(
            function,
            cache=folder is not None,
            nogil=True,
            error_model="numpy",
            no_cfunc_wrapper=True,
        )
    finally:
        numba.config.CACHE_DIR = previous
    return cast(Function, compiled)

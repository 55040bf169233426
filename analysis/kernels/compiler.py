"""Compile a function with Numba, and keep the machine code between runs."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def _with_attributes(fields: np.dtype[np.void]) -> np.dtype[np.void]:
    """Fields as attributes, as inside a kernel. `np.record` does the same several times slower.

    Numba recognises a type at once only if it is the very same object, so each is made once.
    """
    attributes = {name: property(itemgetter(name)) for name in fields.names or ()}
    record = type(
        "Record", (np.void,), {**attributes, "__setattr__": np.void.__setitem__, "data": None}
    )
    return np.dtype((record, fields))


def new_record(fields: np.dtype[np.void], copy_of: Any = None) -> Any:
    """A record that kernels take by reference: zeroed, or a copy."""
    array = np.zeros(1, _with_attributes(fields))
    if copy_of is not None:
        array[0] = copy_of
    record = array[0]
    # Numba asks for `data` at every call. NumPy's own answer spells out each field, and takes
    # longer than most kernels do.
    vars(record)["data"] = array.view(np.uint8).data
    return record


@cache
def cache_folder() -> Path | None:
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


class _HealingCache(FunctionCache):  # type: ignore[misc]
    """Compiles again in place of a file that is empty or cut short, as after a power cut.

    The files are pickles, and a damaged pickle can raise any error.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # noqa: BLE001
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except Exception:  # noqa: BLE001
            # Saving reads the index first.
            self.flush()
            super().save_overload(sig, data)


def kernel(function: Function) -> Function:
    """Mark a function as compiled. Kernels release the GIL, so threads can share the work."""
    folder = cache_folder()
    previous = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or "")
    try:
        compiled = numba.njit(
            function,
            nogil=True,
            # A call costs more than most kernels do: inlined, play-outs take a third less time.
            forceinline=True,
            error_model="numpy",
            no_cfunc_wrapper=True,
        )
        if folder:
            compiled._cache = _HealingCache(function)
    finally:
        numba.config.CACHE_DIR = previous
    return cast(Function, compiled)

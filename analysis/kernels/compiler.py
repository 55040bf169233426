"""Compile a function with Numba, and keep the machine code between runs."""

import hashlib
import inspect
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def _kernel_sources() -> dict[Path, bytes]:
    """This folder's files, and every other file of the engine that has a kernel."""
    here = Path(__file__).parent
    sources = {path: path.read_bytes() for path in sorted(here.parent.rglob("*.py"))}
    return {p: text for p, text in sources.items() if p.parent == here or b"@kernel" in text}


@cache
def cache_folder() -> Path | None:
    """A writable folder named after every kernel's source, or None if there is none.

    Numba notices a change only in a function's own file, and would run stale code after a
    change to a callee. So constants that kernels read must live in one of those sources.
    """
    digest = hashlib.sha256(b"".join(_kernel_sources().values()))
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
    return _compiled(function)


def kernel_in_place(function: Function) -> Function:
    """A kernel that makes no array, and so is spared counting references to those it is given."""
    return _compiled(function, _nrt=False)


def _compiled(function: Function, **options: bool) -> Function:
    if (source := Path(inspect.getfile(function))) not in _kernel_sources():
        raise RuntimeError(f"{source} has a kernel, but is not in the hash that names the cache.")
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
            **options,
        )
        if folder:
            compiled._cache = _HealingCache(function)
    finally:
        numba.config.CACHE_DIR = previous
    return cast(Function, compiled)

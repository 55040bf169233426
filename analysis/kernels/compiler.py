"""Compile a function with Numba, and keep the machine code between runs."""

import hashlib
import inspect
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

from analysis.kernels.numba_internals import Kernel

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def _kernel_sources() -> dict[Path, bytes]:
    """This folder's files, and every other file of the engine that has a kernel."""
    here = Path(__file__).parent
    sources = {path: path.read_bytes() for path in sorted(here.parent.rglob("*.py"))}
    return {
        p: text
        for p, text in sources.items()
        if p.parent == here or b"kernels.compiler import" in text
    }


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


def kernel(function: Function) -> Function:
    """Mark a function as compiled. Kernels release the GIL, so threads can share the work."""
    return _compiled(function)


def large_kernel(function: Function) -> Function:
    """Compiles a kernel that is not inlined, since copies of it would be slow to compile."""
    return _compiled(function, is_inlined=False)


def kernel_in_place(function: Function) -> Function:
    """Compiles a kernel that allocates no array, and so can skip Numba's reference counting."""
    return _compiled(function, _nrt=False)


def _compiled(function: Function, is_inlined: bool = True, **options: bool) -> Function:
    if (source := Path(inspect.getfile(function))) not in _kernel_sources():
        raise RuntimeError(f"{source} has a kernel, but is not in the hash that names the cache.")
    # A call costs more than most kernels do: inlined, play-outs take a third less time.
    return cast(Function, Kernel(function, cache_folder(), forceinline=is_inlined, **options))

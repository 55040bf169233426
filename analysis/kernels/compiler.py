"""Compile a function with Numba, and keep the machine code between runs."""

import hashlib
import inspect
import os
import pickle
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

from analysis.kernels.cache_files import read_cached, write_cached
from analysis.kernels.numba_internals import FunctionCache, dumps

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


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """Keeps each signature's code in one file, which is named after the signature.

    Numba's own cache numbers its files and lists them in an index, which it writes first. A full
    disk, a kill or a second process can leave that index pointing at another signature's code.
    """

    def _path(self, key: object) -> Path:
        identity = repr((numba.__version__, self._impl.locator.get_source_stamp(), key))
        digest = hashlib.sha256(identity.encode()).hexdigest()[:16]
        return Path(self.cache_path) / f"{self._impl.filename_base}.{digest}.nbc"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        key = self._index_key(sig, target_context.codegen())
        content = read_cached(self._path(key))
        if content is None:
            return None
        try:
            saved_key, code = pickle.loads(content)
        except Exception:  # noqa: BLE001
            # A pickle from before a library was upgraded can raise any error.
            return None
        # Two types can print alike, such as named tuples of one name from two modules.
        return self._impl.rebuild(target_context, code) if saved_key == key else None

    def save_overload(self, sig: Any, data: Any) -> None:
        if self._impl.check_cachable(data):
            key = self._index_key(sig, data.codegen)
            write_cached(self._path(key), dumps((key, self._impl.reduce(data))))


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
    folder = cache_folder()
    previous = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or "")
    try:
        compiled = numba.njit(
            function,
            nogil=True,
            # A call costs more than most kernels do: inlined, play-outs take a third less time.
            forceinline=is_inlined,
            error_model="numpy",
            no_cfunc_wrapper=True,
            **options,
        )
        if folder:
            compiled._cache = _KernelCache(function)
    finally:
        numba.config.CACHE_DIR = previous
    return cast(Function, compiled)

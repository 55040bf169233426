"""All that the kernels use of Numba's private parts. No other file may import them.

A release of Numba may move or change any of these without notice. After an upgrade,
tests/analysis/kernels/test_numba_internals.py says which of them has gone.
"""

import hashlib
import pickle
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.cgutils import get_or_insert_function
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.core.serialize import dumps
from numba.cpython.unsafe.numbers import trailing_zeros

from analysis.kernels.cache_files import read_cached, write_cached

__all__ = ["Kernel", "get_or_insert_function", "trailing_zeros"]


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """A compiled function. Machine code is made only if Python calls it. `folder` is the cache.

    Numba would optimise a function and make its machine code once for itself and again for every
    kernel above it. Leaving that to the outermost one halves the time to compile.
    """

    def __init__(self, function: Callable[..., Any], folder: Path | None, **options: bool) -> None:
        self._folder = folder
        self._options = {"error_model": "numpy", "no_cfunc_wrapper": True, **options}
        super().__init__(function, targetoptions={"nopython": True, "nogil": True, **self._options})
        if folder:
            self._cache = _KernelCache(function, folder)

    @cached_property
    def _for_kernels(self) -> Any:
        linked = numba.njit(
            self.py_func, pipeline_class=_LinkingCompiler, no_cpython_wrapper=True, **self._options
        )
        # An inlined kernel is small, and about as quick to compile as to save and load.
        if self._folder and not self._options.get("forceinline"):
            linked._cache = _KernelCache(self.py_func, self._folder / "linked")
        return linked

    @property
    def _numba_type_(self) -> Any:
        """Numba asks for this when another kernel names the function."""
        return numba.typeof(self._for_kernels)


class _LinkedCode(JITCodeLibrary):  # type: ignore[misc]
    """LLVM code that is only copied into its callers, and so has no address."""

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def serialize_using_object_code(self) -> Any:
        return self.serialize_using_bitcode()


class _LinkingCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, typingctx: Any, targetctx: Any, library: None, *more: Any) -> None:
        super().__init__(typingctx, targetctx, _LinkedCode(targetctx.codegen(), "linked"), *more)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """Keeps each signature's code in one file, which is named after the signature.

    Numba's own cache numbers its files and lists them in an index, which it writes first. A full
    disk, a kill or a second process can leave that index pointing at another signature's code.
    """

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = previous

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

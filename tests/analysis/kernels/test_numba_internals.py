"""Numba's private parts are imported in one file, and still have what the kernels rely on."""

import ast
import inspect
from operator import attrgetter
from unittest.mock import patch

import pytest

from analysis.kernels.numba_internals import FunctionCache, Kernel, _KernelCache, _LinkedCode
from tests.samples import ROOT

PRIVATE = ("numba.core.", "numba.cpython.")
SOURCE_FOLDERS = ("analysis", "ingest", "dashboard", "tests", ".ci")


def imports_private_numba(source):
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return any(f"{name}.".startswith(PRIVATE) for name in names)


def add_one(number):
    return number + 1


def doubling(inner):
    return Kernel(lambda number: 2 * inner(number), None)


@pytest.fixture
def cache(tmp_path):
    return _KernelCache(add_one, tmp_path)


def test_only_one_file_imports_private_parts_of_numba():
    importers = [
        path.relative_to(ROOT).as_posix()
        for folder in SOURCE_FOLDERS
        for path in (ROOT / folder).rglob("*.py")
        if imports_private_numba(path.read_bytes())
    ]
    assert importers == ["analysis/kernels/numba_internals.py"]


@pytest.mark.parametrize(
    ("source", "is_private"),
    [
        ("import numba.core", True),
        ("from numba import cpython", True),
        ("def late():\n    from numba.core.caching import Cache", True),
        ("from numba import types", False),
        ("from numba.extending import intrinsic", False),
    ],
)
def test_each_form_of_import_is_recognised(source, is_private):
    assert imports_private_numba(source) == is_private


@pytest.mark.parametrize("method", ["load_overload", "save_overload"])
def test_the_methods_that_the_cache_overrides_still_exist(method):
    theirs, ours = (inspect.signature(getattr(c, method)) for c in (FunctionCache, _KernelCache))
    assert [*theirs.parameters] == [*ours.parameters]


@pytest.mark.parametrize(
    "name",
    [
        "cache_path",
        "_index_key",
        "_impl.check_cachable",
        "_impl.filename_base",
        "_impl.locator.get_source_stamp",
        "_impl.rebuild",
        "_impl.reduce",
    ],
)
def test_the_attributes_that_the_cache_uses_still_exist(cache, name):
    assert attrgetter(name)(cache)


def test_numba_saves_and_loads_through_the_cache_that_it_is_given(tmp_path):
    # If Numba renamed `_cache`, setting it would raise nothing, and every run would recompile.
    hits = []
    for _ in range(2):
        compiled = Kernel(add_one, tmp_path, _nrt=False)
        assert compiled(1) == 2
        hits.append(len(compiled.stats.cache_hits))
    assert hits == [0, 1]
    assert [path.suffix for path in tmp_path.rglob("*.nb?")] == [".nbc"]


@pytest.mark.parametrize("is_inlined", [True, False])
def test_a_kernel_gets_machine_code_of_its_own_only_once_python_calls_it(is_inlined):
    inner = Kernel(add_one, None, forceinline=is_inlined)
    assert doubling(inner)(1) == 4
    assert not inner.signatures
    assert inner(1) == 2


@pytest.mark.parametrize(
    "method", ["_optimize_final_module", "_finalize_final_module", "get_pointer_to_function"]
)
def test_numba_still_calls_the_methods_that_linked_code_overrides(method):
    # If Numba renamed one, every kernel would still be right, but slow to compile.
    inner = Kernel(add_one, None)
    ours = vars(_LinkedCode)[method]
    with patch.object(_LinkedCode, method, autospec=True, side_effect=ours) as spy:
        assert doubling(inner)(1) == 4
    assert spy.call_count == 1


def test_the_linked_code_of_a_large_kernel_is_kept_too(tmp_path):
    hits = []
    for _ in range(2):
        inner = Kernel(add_one, tmp_path, forceinline=False)
        assert doubling(inner)(1) == 4
        hits.append(len(inner._for_kernels.stats.cache_hits))
    assert hits == [0, 1]

"""64 floats as one value in a kernel, so that they stay in the processor's vector registers.

A plain loop stores each step's result to memory. Here the order of every sum is also fixed, so a
result does not depend on the width of the processor's vectors.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

from analysis.kernels.numba_internals import get_or_insert_function

LANES = 64

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, LANES)


def aligned_zeros(size: int) -> NDArray[np.float32]:
    """Returns zeros that start at the edge of a cache line, so that no vector straddles two."""
    spare = np.zeros(size + LANES, np.float32)
    return spare[-(spare.ctypes.data // 4) % 16 :][:size]


def aligned(array: NDArray[np.float32]) -> NDArray[np.float32]:
    copy = aligned_zeros(array.size).reshape(array.shape)
    copy[:] = array
    return copy


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


class Lanes(Protocol):
    """A vector of LANES floats, usable only in kernels.

    A number on the right applies to every lane.
    """

    def __add__(self, other: "Lanes | float", /) -> "Lanes": ...
    def __sub__(self, other: "Lanes | float", /) -> "Lanes": ...
    def __mul__(self, other: "Lanes | float", /) -> "Lanes": ...
    def __truediv__(self, other: "Lanes | float", /) -> "Lanes": ...


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(lanes))(lanes))


def _operation(emit: Callable[..., Any], result: Any = _LANES) -> Any:
    """Returns an intrinsic that calls `emit(builder, ...)`, with numbers broadcast to lanes."""

    def typed(*kinds: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            def spread(value: Any, kind: Any) -> Any:
                number = context.cast(builder, value, kind, types.float32)
                first = builder.insert_element(_VECTOR(ir.Undefined), number, _INDEX(0))
                return _pick(builder, first, [0] * LANES)

            given = zip(values, kinds, strict=True)
            return emit(builder, *(v if kind == _LANES else spread(v, kind) for v, kind in given))

        return result(*kinds), generate

    by_count = (
        lambda _, a: typed(a),
        lambda _, a, b: typed(a, b),
        lambda _, a, b, c: typed(a, b, c),
    )
    return intrinsic(by_count[emit.__code__.co_argcount - 2])


def _overload(symbol: Callable[[Any, Any], Any], emit: Callable[..., Any]) -> None:
    operation = _operation(emit)

    def choose(a: Any, b: Any) -> Any:
        def apply(a: Any, b: Any) -> Any:
            return operation(a, b)

        return apply if a == _LANES else None

    overload(symbol, jit_options={"forceinline": True}, strict=False)(choose)


_overload(operator.add, lambda builder, a, b: builder.fadd(a, b))
_overload(operator.sub, lambda builder, a, b: builder.fsub(a, b))
_overload(operator.mul, lambda builder, a, b: builder.fmul(a, b))
_overload(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))


def _address(context: Any, builder: Any, kind: Any, array: Any, at: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), _VECTOR.as_pointer())


def _holds_lanes(array: Any) -> bool:
    return isinstance(array, types.Array) and (array.dtype, array.layout) == (types.float32, "C")


def _load(_: Any, array: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, *values), align=4)

    return (_LANES(array, types.intp), generate) if _holds_lanes(array) else None


def _store(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, array, *values[:2]), align=4)
        return context.get_dummy_value()

    return (types.none(array, types.intp, _LANES), generate) if _holds_lanes(array) else None


def _total(builder: Any, vector: Any) -> Any:
    while (half := vector.type.count // 2) > 0:
        halves = (_pick(builder, vector, [*range(at, at + half)]) for at in (0, half))
        vector = builder.fadd(*halves)
    return builder.extract_element(vector, _INDEX(0))


def _sums_onward(builder: Any, vector: Any) -> Any:
    for step in (1 << power for power in range(LANES.bit_length() - 1)):
        shifted = ir.VectorType(_INDEX, LANES)([*range(step, LANES + step)])
        vector = builder.fadd(vector, builder.shuffle_vector(vector, _VECTOR(None), shifted))
    return vector


def _multiply_add(builder: Any, a: Any, b: Any, c: Any) -> Any:
    kind = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
    fused = get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{LANES}f32")
    return builder.call(fused, [a, b, c])


if TYPE_CHECKING:

    def load(array: NDArray[np.float32], at: int) -> Lanes:
        """Loads LANES floats from that flat index. Nothing checks the bounds."""

    def store(array: NDArray[np.float32], at: int, lanes: Lanes) -> None: ...
    def filled(number: float) -> Lanes: ...
    def total(lanes: Lanes) -> float: ...
    def sums_onward(lanes: Lanes) -> Lanes:
        """In each lane, the sum of itself and all later ones."""

    def larger(a: Lanes, b: Lanes | float) -> Lanes: ...
    def smaller(a: Lanes, b: Lanes | float) -> Lanes: ...
    def multiply_add(a: Lanes, b: Lanes | float, c: Lanes | float) -> Lanes: ...
else:
    load, store = intrinsic(_load), intrinsic(_store)
    filled = _operation(lambda _, a: a)
    total = _operation(_total, types.float32)
    sums_onward = _operation(_sums_onward)
    larger = _operation(lambda do, a, b: do.select(do.fcmp_ordered(">", a, b), a, b))
    smaller = _operation(lambda do, a, b: do.select(do.fcmp_ordered("<", a, b), a, b))
    multiply_add = _operation(_multiply_add)

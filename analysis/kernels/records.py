"""Records that kernels take by reference, each declared once as a class that mypy checks."""

from collections.abc import Sequence
from functools import cache
from inspect import get_annotations
from operator import itemgetter
from typing import ClassVar, Protocol, Self, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

_Number = TypeVar("_Number", bound=np.generic)


def array_field(kind: type[_Number], *shape: int) -> NDArray[_Number]:
    """Declare a field of a `Record` that is an array of fixed shape."""
    return cast("NDArray[_Number]", np.dtype((kind, shape)))


class Record:
    """A flat NumPy record. A field is annotated `int` or `float`, or is an `array_field`.

    Outside a kernel, an `int` field reads as a `np.int64`.

    >>> class Seat(Record):
    ...     stack: int
    ...     cards = array_field(np.uint8, 4)
    >>> seat = new_record(Seat)
    >>> seat.stack += 5
    >>> print(seat.stack, seat.cards, Seat.DTYPE.names)
    5 [0 0 0 0] ('stack', 'cards')
    """

    DTYPE: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        if not issubclass(cls, np.void):
            arrays = {name: kind for name, kind in vars(cls).items() if isinstance(kind, np.dtype)}
            cls.DTYPE = np.dtype([*(get_annotations(cls) | arrays).items()], align=True)


_Record = TypeVar("_Record", bound=Record)


class Records(Protocol[_Record]):
    """An array with a record's `DTYPE`. Only kernels can use its items."""

    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, at: int, /) -> _Record: ...
    @overload
    def __getitem__(self, part: slice, /) -> Self: ...
    def __setitem__(self, at: int, record: _Record, /) -> None: ...


@cache
def _with_attributes(kind: type[Record]) -> np.dtype[np.void]:
    """Returns a dtype whose fields read as attributes, like `np.record` but several times faster.

    Numba recognises a type at once only if it is the very same object, so each is made once.
    """
    fields = {name: property(itemgetter(name)) for name in kind.DTYPE.names or ()}
    # Records compare by identity, so that one can be the key of a cache.
    identity = {"__eq__": object.__eq__, "__ne__": object.__ne__, "__hash__": object.__hash__}
    members = {**fields, **identity, "__setattr__": np.void.__setitem__, "data": None}
    return np.dtype((type(kind.__name__, (np.void, kind), members), kind.DTYPE))


def new_records(kind: type[_Record], records: Sequence[_Record]) -> Records[_Record]:
    """Returns an array of copies of the records."""
    array = np.empty(len(records), _with_attributes(cast(type, kind)))
    for at, record in enumerate(records):
        array[at] = record
    return array


def snapshot(record: Record) -> bytes:
    """Returns the bytes of a record from `new_record`, which is far quicker than copying it."""
    return bytes(vars(record)["data"])


def from_snapshots(kind: type[_Record], snapshots: Sequence[bytes]) -> Records[_Record]:
    return np.frombuffer(bytearray().join(snapshots), _with_attributes(cast(type, kind)))


def new_record(kind: type[_Record], copy_of: _Record | None = None) -> _Record:
    """Returns a record of zeros, or a copy of the given one."""
    array = np.zeros(1, _with_attributes(cast(type, kind)))
    if copy_of is not None:
        array[0] = copy_of
    record: _Record = array[0]
    # Numba asks for `data` at every call. NumPy's own answer spells out each field, and takes
    # longer than most kernels do.
    vars(record)["data"] = array.view(np.uint8).data
    return record


def record_field(kind: type[_Record]) -> _Record:
    """Declare a field of a `Record` that is another record."""
    return cast("_Record", kind.DTYPE)

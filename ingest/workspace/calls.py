"""Turn a function of a database into a method of a workspace's topic."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import nullcontext
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeAlias, TypeVar, cast

from ingest.store.database import Database

if TYPE_CHECKING:
    from ingest.workspace.workspace import Workspace

P = ParamSpec("P")
T = TypeVar("T")
_OnDatabase: TypeAlias = Callable[Concatenate[Database, P], T]
_Method: TypeAlias = Callable[Concatenate["Topic", P], T]

_MOST_ANSWERS = 300


class Topic:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace


def _as_key(value: object) -> Hashable:
    """Turns containers into tuples, each with its type, since two records can hold the same."""
    if is_dataclass(value):
        return _as_key([type(value).__name__, *(getattr(value, f.name) for f in fields(value))])
    if isinstance(value, Mapping):
        return _as_key([*value.items()])
    if isinstance(value, list | tuple):
        return type(value), *map(_as_key, value)
    return frozenset(value) if isinstance(value, set) else value


def cached(query: _OnDatabase[P, T], *, is_heavy: bool = False) -> _Method[P, T]:
    """The answer is kept until the database changes. It is shared, so nobody may change it."""

    def method(topic: Topic, /, *args: P.args, **kwargs: P.kwargs) -> T:
        workspace = topic._workspace
        key, answers = (query, workspace.last_change(), _as_key([args, kwargs])), workspace._answers
        if (kept := answers.get(key)) is None:
            if len(answers) >= _MOST_ANSWERS:
                answers.clear()
            with workspace.in_turn() if is_heavy else nullcontext():
                kept = answers[key] = [query(workspace._database, *args, **kwargs)]
        return cast(T, kept[0])

    return method


def uncached(function: _OnDatabase[P, T], *, only_locally: bool = False) -> _Method[P, T]:
    """What takes a path or SQL is done `only_locally`, and never for a server's visitor."""

    def method(topic: Topic, /, *args: P.args, **kwargs: P.kwargs) -> T:
        topic._workspace._admit(only_locally=only_locally)
        return function(topic._workspace._database, *args, **kwargs)

    return method


def local(function: _OnDatabase[P, T]) -> _Method[P, T]:
    return uncached(function, only_locally=True)


def on_the_disk(function: Callable[P, T]) -> _Method[P, T]:
    """For a function that takes a path, and no database."""
    return local(lambda _, /, *args, **kwargs: function(*args, **kwargs))


def change(function: _OnDatabase[P, T], *, only_locally: bool = False) -> _Method[P, T]:
    write = uncached(function, only_locally=only_locally)

    def method(topic: Topic, /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return write(topic, *args, **kwargs)
        finally:
            # Some disks keep a file's time only to two seconds, so the change may not show in it.
            topic._workspace._answers.clear()

    return method

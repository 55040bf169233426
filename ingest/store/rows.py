"""Records into a table, and rows out of a query. A record's fields are named as the columns are."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, NewType, TypeAlias, get_args, get_origin

# Workers import this module. DuckDB and Polars are slow to load, and they need neither.
if TYPE_CHECKING:
    import polars as pl
    from numpy.typing import NDArray

    from ingest.store.database import Connection

# One JSON array for each column's name, or a plain list for a column of long texts. Arrow would
# load pandas in each process, which only 100,000 hands repay, and Polars is slow to build lists.
Columns: TypeAlias = dict[str, str | list[str]]
Arrays: TypeAlias = dict[str, "NDArray[Any]"]
# Such as 2025-01-31T20:15:00, in UTC.
Timestamp = NewType("Timestamp", str)

_SQL_TYPES = {str: "VARCHAR", int: "BIGINT", bool: "BOOLEAN", Timestamp: "TIMESTAMP"}
# NumPy's numbers have `item`.
_encode = json.JSONEncoder(
    separators=(",", ":"), check_circular=False, default=lambda number: number.item()
).encode


def to_columns(
    rows: Sequence[NamedTuple], *, plain: str = "", only: Sequence[str] = (), **more: list[Any]
) -> Columns:
    """Of all the fields, or `only` those, and `more` columns. `plain` names one of long texts."""
    if not rows:
        return {}
    fields = dict(zip(rows[0]._fields, zip(*rows, strict=True), strict=True))
    columns = {**{name: fields[name] for name in only or fields}, **more}
    return {name: [*held] if name == plain else _encode(held) for name, held in columns.items()}


def create_temporary(connection: "Connection", table: str, record: type[NamedTuple]) -> None:
    """With a column for each of the record's fields."""
    columns = (f"{name} {_sql_type(kind)}" for name, kind in record.__annotations__.items())
    connection.execute(f"CREATE TEMP TABLE {table} ({', '.join(columns)})")


def _sql_type(kind: Any) -> str:
    if not get_args(kind):
        return _SQL_TYPES[kind]
    # A sequence, or an optional value.
    inner = _sql_type(get_args(kind)[0])
    return f"{inner}[]" if get_origin(kind) is Sequence else inner


def insert(connection: "Connection", table: str, rows: Sequence[NamedTuple]) -> None:
    """A column for which the records have no field gets its default."""
    insert_columns(connection, table, [to_columns(rows)])


def insert_columns(
    connection: "Connection", table: str, parts: Iterable[Columns], where: str = "true"
) -> None:
    """The rows of all the parts that pass the test, in one statement."""
    if not (filled := [part for part in parts if part]):
        return
    names = ", ".join(filled[0])
    selected = []
    values: list[object] = []
    for name, kind, *_ in connection.execute(f"SELECT {names} FROM {table} LIMIT 0").description:
        column = [part[name] for part in filled]
        if isinstance(column[0], str):
            selected.append(f"""unnest(from_json_strict(?, '["{kind}"]')) AS {name}""")
            values.append(f"[{','.join(str(array[1:-1]) for array in column)}]")
        else:
            selected.append(f"unnest(?) AS {name}")
            values.append([*chain(*column)])
    connection.execute(
        f"INSERT INTO {table} ({names}) FROM (SELECT {', '.join(selected)}) WHERE {where}", values
    )


def count_of(connection: "Connection", rows: str, values: object = None) -> int:
    """`rows` is what follows FROM."""
    [(count,)] = connection.execute(f"SELECT count(*) FROM {rows}", values).fetchall()
    return int(count)


def records(
    connection: "Connection", query: str, values: Mapping[str, object] | None = None
) -> list[dict[str, Any]]:
    result = connection.execute(query, values)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def arrays(connection: "Connection", query: str) -> Arrays:
    """For columns of numbers without nulls. Unlike `frame`, it does not load Polars."""
    columns: Arrays = connection.sql(query).fetchnumpy()
    return columns


def rows_at(columns: Arrays, places: "NDArray[Any]") -> Arrays:
    return {name: column.take(places) for name, column in columns.items()}


def number_of(column: str, names: Iterable[str]) -> str:
    """Returns SQL for the column with each name as its place among `names`, from 1, or else 0.

    Numbers are fetched several times as fast as texts.
    """
    return f"coalesce(list_position({[*names]}, {column}), 0)::UTINYINT AS {column}"


def frame(
    connection: "Connection", query: str, values: Mapping[str, object] | None = None
) -> "pl.DataFrame":
    rows: pl.DataFrame = connection.sql(query, params=values).pl()
    return rows

"""The terminal itself: plain text, JSON, and progress bars."""

import json
import math
import re
import sys
import textwrap
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, is_dataclass
from datetime import date, time
from decimal import Decimal
from typing import TYPE_CHECKING

from analysis.results.leaks import Rate

# Rich is imported where it is used, since loading it would treble the wait for --help.
if TYPE_CHECKING:
    from rich.console import Console

    from analysis.report.tables import Cell, Table

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# A table that goes to a file or a pipe is as wide as it needs to be.
_UNFOLDED = 10_000
_WIDEST_PROSE = 100


def console(*, stderr: bool = False) -> "Console":
    """Markup is off, because a screen name such as [red] or :smile: is just a name."""
    from rich.console import Console

    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not made.is_terminal:
        made.width = max(made.width, _WIDEST_PROSE)
    return made


def printable(text: object) -> str:
    """With control characters spelled out, so that no file can steer the terminal."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], str(text))


def say(text: str = "", style: str | None = None) -> None:
    console().print(printable(text), style=style, soft_wrap=True)


def explain(text: str, style: str | None = None, indent: int = 0) -> None:
    """A sentence or more, wrapped between words."""
    margin, width = " " * indent, min(console().width, _WIDEST_PROSE)
    say(textwrap.fill(text, width, initial_indent=margin, subsequent_indent=margin), style)


def print_table(table: "Table", bold: Container[int] = ()) -> None:
    """Without the columns that only a wide page has room for."""

    def text(cell: "str | Cell") -> str:
        return cell if isinstance(cell, str) else "\n".join(filter(None, cell[:2]))

    kept = [at for at, column in enumerate(table.columns) if "roomy" not in column.kind]
    columns = [table.columns[at] for at in kept]
    print_rows(
        ["\n".join(filter(None, column[:2])) for column in columns],
        [[text(row[at]) for at in kept] for row in table.rows],
        [at for at, column in enumerate(columns) if "number" in column.kind],
        bold,
    )


def print_rows(
    headings: Sequence[str],
    rows: Sequence[Sequence[object]],
    right: Container[int] = (),
    bold: Container[int] = (),
) -> None:
    """`right` numbers the columns to align right, and `bold` the rows to stress."""
    import rich.table
    from rich import box

    table = rich.table.Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for at, heading in enumerate(headings):
        table.add_column(
            printable(heading), justify="right" if at in right else "left", overflow="fold"
        )
    for at, row in enumerate(rows):
        cells = ("" if value is None else printable(value) for value in row)
        table.add_row(*cells, style="bold" if at in bold else None)
    screen = console()
    if not screen.is_terminal:
        screen.width = _UNFOLDED
    screen.print(table)


def note(text: str) -> None:
    console(stderr=True).print(printable(text), soft_wrap=True)


def confirm(question: str, *, default: bool = False) -> bool | None:
    """None if there is nobody to answer. Standard output stays free for the result."""
    print(
        printable(question), "[Y/n]" if default else "[y/N]", end=" ", file=sys.stderr, flush=True
    )
    reply = sys.stdin.readline() if sys.stdin else ""
    if not reply or not sys.stdin.isatty():
        note("")
    if not reply:
        return None
    return reply.strip().lower() in ("y", "yes") if reply.strip() else default


def _jsonable(value: object) -> object:
    if is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    # A record is an object, except that scripts read a Rate as a list.
    elif hasattr(value, "_asdict") and not isinstance(value, Rate):
        value = value._asdict()
    match value:
        case dict():
            return {str(key): _jsonable(item) for key, item in value.items()}
        case list() | tuple():
            return [_jsonable(item) for item in value]
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case date() | time():
            return value.isoformat()
        case None | int() | str():
            return value
    return str(value)


def print_json(value: object) -> None:
    print(json.dumps(_jsonable(value)), flush=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """On standard error. Yields a function to tell how much is done, of how much."""
    from rich import progress

    columns = (
        progress.TextColumn(f"{label:<10}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
    )
    remaining = progress.TimeRemainingColumn(elapsed_when_finished=True)
    with progress.Progress(
        *columns, remaining, console=console(stderr=True), redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=None)
        try:
            yield lambda done, total: bar.update(task, completed=done, total=total)
        except BaseException:
            # The reason should stand alone.
            bar.update(task, visible=False)
            bar.live.transient = True
            bar.live.stop()
            bar.disable = True
            raise
        bar.update(task, completed=1, total=1)

"""What every command has: its example, its shared options, its workspace and its answer."""

import inspect
import signal
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ingest.cli.options import Filters, flag
from ingest.cli.terminal import note, print_json, progress_bar, say

if TYPE_CHECKING:
    from ingest.workspace import Job, Workspace

FAILED, WRONG_USAGE, SOME_REJECTED = 1, 2, 3

Db = Annotated[
    Path | None,
    typer.Option(
        "--db",
        metavar="PATH",
        help="The database file. Default: STANDPAT_DB, else one in your data folder.",
    ),
]
Json = Annotated[bool, flag("--json", "Print one JSON value instead of text.")]
NoReview = Annotated[bool, flag("--no-review", "Leave the pricing for: standpat review")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


@dataclass(frozen=True)
class Run:
    """One run of a command."""

    db: Path | None
    as_json: bool

    def workspace(self, *, may_be_new: bool = False) -> "Workspace":
        from ingest.workspace import Workspace

        if sys.platform != "win32":
            # Loading Polars has the system resume a wait after Ctrl-C, so Python would not see it.
            signal.siginterrupt(signal.SIGINT, True)
        workspace = Workspace.open(self.db).seen_from(_computers_zone())
        if not may_be_new and not workspace.path.exists():
            note(f"There is no database at {workspace.path} yet.")
        return workspace

    def job(self) -> "Job":
        from ingest.workspace import Job

        return Job(progress_bar)

    def answer(self, value: object, text: str | Callable[[], None]) -> None:
        """The value as JSON, or else the text, or whatever that function prints."""
        if self.as_json:
            print_json(value)
        elif isinstance(text, str):
            say(text)
        else:
            text()


def _computers_zone() -> str:
    from zoneinfo import ZoneInfo

    from tzlocal import get_localzone_name

    try:
        return ZoneInfo(get_localzone_name() or "UTC").key
    except (LookupError, ValueError):
        # It has no name, as with TZ=UTC+3.
        return "UTC"


def command(
    app: typer.Typer, example: str, *, without: Collection[str] = (), help: str | None = None
) -> Callable[[Callable[..., None]], None]:
    """The example's first word names the command.

    Typer has no groups of options, so a parameter `run` stands for --db and --json, and `filters`
    for those of `Filters`. `without` names the ones that do not apply.
    """
    filters = [p for p in inspect.signature(Filters).parameters.values() if p.name not in without]

    def keyword(name: str, kind: object, **default: Any) -> inspect.Parameter:
        return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=kind, **default)

    shared = [keyword("context", typer.Context)]
    if "db" not in without:
        shared.append(keyword("db", Db, default=None))
    if "json" not in without:
        shared.append(keyword("as_json", Json, default=False))

    def register(function: Callable[..., None]) -> None:
        signature = inspect.signature(function)

        @wraps(function)
        def run(
            context: typer.Context, db: Path | None = None, as_json: bool = False, **own: Any
        ) -> None:
            if "filters" in signature.parameters:
                own["filters"] = Filters(**{p.name: own.pop(p.name) for p in filters})
            # Both also work before the command's name.
            function(Run(db or context.obj.db, as_json or context.obj.as_json), **own)

        parameters = [
            each.replace(kind=each.KEYWORD_ONLY)
            for own in [*signature.parameters.values()][1:]
            for each in (filters if own.name == "filters" else [own])
        ] + shared
        vars(run)["__signature__"] = signature.replace(parameters=parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        app.command(example.split()[0], epilog=f"Example: standpat {example}", help=help)(run)

    return register

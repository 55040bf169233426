"""The standpat command: its shared options, and its groups of commands."""

from collections.abc import Mapping
from functools import cache, partial
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_group

from analysis.errors import StandpatError
from ingest.cli.command import FAILED, WRONG_USAGE, Db, Json, Run
from ingest.cli.terminal import note

# The modules of commands, in the order of the help. The everyday ones come early, since a command
# is found by loading each in turn.
_TOPICS = (
    *("dashboard", "importing", "results", "tournaments", "opponents", "hands", "coaching"),
    *("serving", "exporting", "calculators", "solving", "database", "training"),
)
# Loading Rich to draw the help would treble the wait for it.
_Typer = partial(typer.Typer, pretty_exceptions_enable=False, rich_markup_mode=None)
# Values that may be left empty: cards, a line, a query, and a note's text or tags, to delete them.
_MAY_BE_EMPTY = ("CARDS", "HAND", "HOLD", "LINE", "QUERY")
_MAY_BE_EMPTY_IN_A_NOTE = ("text", "tag")


def _refuse_blanks(command: Any, context: Any, arguments: list[str]) -> None:
    """A script's unset variable would otherwise mean the current folder, or everyone.

    It looks at the words as typed, since an empty path is "." once it is converted.
    """
    typed = command.make_parser(context).parse_args([*arguments])[0]
    for parameter in command.params:
        if parameter.metavar in _MAY_BE_EMPTY or (
            command.name == "note" and parameter.name in _MAY_BE_EMPTY_IN_A_NOTE
        ):
            continue
        given = typed.get(parameter.name)
        values = given if isinstance(given, list | tuple) else [given]
        if any(isinstance(value, str) and not value.strip() for value in values):
            name = parameter.opts[0] if parameter.opts[0].startswith("-") else parameter.metavar
            raise typer.BadParameter(f"{name or parameter.name} is empty. Give it a value.")


@cache
def _commands_of(topic: str) -> Mapping[str, Any]:
    group = _Typer()
    group.add_typer(import_module(f"ingest.cli.{topic}").app)
    return get_group(group).commands


class _Commands(TyperGroup):
    """Loads only the commands that are needed, and turns errors meant for users into messages."""

    def get_command(self, context: Any, name: str) -> Any:
        for topic in _TOPICS:
            if name not in self.commands:
                self.commands.update(_commands_of(topic))
        return self.commands.get(name)

    def list_commands(self, context: Any) -> list[str]:
        return [name for topic in _TOPICS for name in _commands_of(topic)]

    def parse_args(self, context: Any, args: list[str]) -> list[str]:
        _refuse_blanks(self, context, args)
        return super().parse_args(context, args)

    def resolve_command(self, context: Any, args: list[str]) -> Any:
        name, command, arguments = super().resolve_command(context, args)
        if command:
            context.invoked_subcommand = name
            _refuse_blanks(command, command.context_class(command, parent=context), arguments)
        return name, command, arguments

    def invoke(self, context: Any) -> Any:
        try:
            return super().invoke(context)
        except StandpatError as error:
            message, status = str(error), FAILED
        except typer.TyperException as error:
            message, status = self._with_an_example(error, context), WRONG_USAGE
        note(f"Error: {message}")
        raise typer.Exit(status)

    def _with_an_example(self, error: Any, context: Any) -> str:
        message = str(error.format_message()).removeprefix("Invalid value: ")
        if not (command := self.commands.get(name := context.invoked_subcommand)):
            return f"{message}\nFor the commands: standpat --help"
        if "extra argument" in message:
            if any("--student" in option.opts for option in command.params):
                message += ". A student's name goes after --student"
            message += ". Put anything that has spaces in quotes."
        return f"{message}\n{command.epilog}\nFor more: standpat {name} --help"


app = _Typer(
    cls=_Commands,
    help="Review draw poker hands, and see what each habit costs.",
    epilog="New here? Try: standpat demo",
    no_args_is_help=True,
    add_completion=False,
    context_settings={"max_content_width": 100, "help_option_names": ["--help", "-h"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"standpat {version('standpat')}")
        raise typer.Exit


@app.callback()
def _shared_options(
    context: typer.Context,
    db: Db = None,
    as_json: Json = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    # --db and --json work before the command's name as well as after it.
    context.obj = Run(db, as_json)


@app.command("help", hidden=True, epilog="Example: standpat help import")
def help_(command: Annotated[str | None, typer.Argument()] = None) -> None:
    """The same as --help."""
    app([*filter(None, [command]), "--help"], prog_name="standpat")

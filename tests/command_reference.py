"""Write docs/reference.md from the commands themselves: python -m tests.command_reference"""

import inspect
from pathlib import Path

from typer import Context
from typer.main import get_command

from ingest.cli.app import app
from ingest.cli.options import Filters

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
_TOP = """# Command reference

This page is made from the commands' own help, by `python -m tests.command_reference`.
[Commands](commands.md) has their JSON, exit statuses and files.

## Shared options
"""
_SHARED = ("db", "as_json")


def _spelling(parameter):
    if parameter.param_type_name == "argument":
        name = parameter.metavar or parameter.name.upper()
        return name + ("..." if parameter.nargs == -1 else "")
    spelling = parameter.get_help_record(Context(get_command(app)))[0].replace("|", "\\|")
    return spelling + ("..." if parameter.multiple else "")


def _meaning(parameter):
    has_default = parameter.default and getattr(parameter, "show_default", False)
    words = [
        parameter.help,
        "Required." if parameter.required else "",
        f"Default: {parameter.default}." if has_default else "",
    ]
    return " ".join(filter(None, words))


def _table(parameters):
    rows = [f"| `{_spelling(each)}` | {_meaning(each)} |" for each in parameters]
    return "\n".join(["| Option | Meaning |", "|---|---|", *rows, ""]) if rows else ""


def _section(name, command, filters):
    names = {each.name for each in command.params}
    shared, note = {*_SHARED}, ""
    if "tournaments" in names:
        shared |= {*Filters._fields}
        lacking = ", ".join(f"`{each.opts[0]}`" for each in filters if each.name not in names)
        note = f"It takes the [filters](#filters){f', but not {lacking}' if lacking else ''}.\n"
    about = inspect.cleandoc(command.help).replace("\n\n", " ").replace("\n", " ")
    example = command.epilog.removeprefix("Example: ")
    own = _table([each for each in command.params if each.name not in shared])
    return "\n".join(filter(None, [f"## {name}\n", f"{about}\n", f"`{example}`\n", note, own]))


def reference():
    commands = get_command(app).commands
    every = commands["leaks"].params
    filters = [each for each in every if each.name in Filters._fields]
    parts = [_TOP, _table([each for each in every if each.name in _SHARED])]
    parts += ["## Filters\n", _table(filters)]
    parts += [_section(name, c, filters) for name, c in commands.items() if not c.hidden]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")

"""Write docs/reference.md from the commands themselves: python -m tests.command_reference"""

import inspect
import shlex
import shutil
from dataclasses import fields, is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args, get_origin, get_type_hints
from unittest.mock import patch

from typer import Context
from typer.main import get_command

from ingest.cli import terminal
from ingest.cli.app import app
from ingest.cli.options import Filters
from ingest.server import account_code
from ingest.store.database import Database
from tests.running import every_command, standpat
from tests.samples import CHASE, ROOT, SHOWDOWN, TILT_CASH, WALK, changed
from tests.tournaments import WITH_FINISHES

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
_TOP = """# Command reference

This page is made from the code, by `python -m tests.command_reference`. It has each command's
options and JSON keys, and the columns of the [SQL views](#sql-views).
[Scripts](commands.md) and [SQL](sql.md) explain the less obvious ones. In a JSON path, `[]` stands
for each item of a list, and `*` for each value of an object whose keys are names or ids.

## Shared options
"""
_SHARED = ("db", "as_json")
FILES = {
    "path/to/HandHistory/today.txt": SHOWDOWN,
    "path/to/old session.txt": changed(SHOWDOWN, ("0101", "0100")),
    "path/to/full tilt.txt": changed(TILT_CASH, ("Hero", "chaser_ftp")),
    "path/to/sit-and-go.txt": "\n\n".join(WITH_FINISHES),
    "students/chaser/1.txt": changed(CHASE, ("Hero", "chaser"), ("2025/07", "2026/01")),
    "students/sound/1.txt": changed(WALK, ("Hero", "sound")),
}
# The first two take minutes, and the keys of the next two are the user's own.
_NOT_ASKED = ("demo", "train", "sql", "my-chart", "dashboard", "serve")
# These objects' keys are the names of students, reasons and tables.
_BY_NAME = ("files", "left_out", "rows")
# In place of a help's example that would leave a list empty, or show only one form of answer.
_ASKED_WITH = {
    "import": ["students/sound cut.txt --student Sound"],
    "opponents": ["--player Hero"],
    "export": ["--player Hero --out hands.txt", "--table hands --out hands.csv"],
    "accounts": [f"ann@example.com --approve {account_code('https://a.example', 'ann')}"],
}


def fill_a_coachs_folder(folder):
    """With the files and the database that the examples speak of."""
    shutil.copytree(ROOT / "data", folder / "data")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    for line in (
        "import path/to/HandHistory path/to --no-review",
        "import students/chaser --student Chaser --no-review",
        "import students/sound --student Sound",
    ):
        standpat(*line.split(), "--db", "hands.duckdb", cwd=folder)


def _answers(name, command, folder):
    """The records behind the JSON, whose types also give the keys under a null or an empty list."""
    example = command.epilog.removeprefix(f"Example: standpat {name}")
    for line in [] if name in _NOT_ASKED else _ASKED_WITH.get(name, [example]):
        with patch.object(terminal, "_jsonable", wraps=terminal._jsonable) as printed:
            standpat(
                *(name, *shlex.split(line), "--json"),
                status=3 if name == "import" else 0,
                cwd=folder,
                env={"STANDPAT_DB": str(folder / "hands.duckdb")},
                input="y\n",
            )
        answer = printed.call_args_list[0].args[0]
        assert answer or name == "folders", f"{name} needs an example with an answer"
        yield answer


def _keys_of(kind):
    """None unless the JSON has this type as an object."""
    if is_dataclass(kind):
        return [each.name for each in fields(kind)]
    return None if kind is terminal.Rate else getattr(kind, "_fields", None)


def _objects(thing, path, name, seen):
    """The path and the keys of each object in a value, or in a value of a type."""
    kind = thing if isinstance(thing, type) else type(thing)
    if origin := get_origin(thing):
        is_map, is_list = hasattr(origin, "keys"), hasattr(origin, "__len__")
        for each in get_args(thing)[is_map:]:
            yield from _objects(each, path + (".*" if is_map else "[]" * is_list), name, seen)
    elif kind in seen:
        yield path, f"as {seen[kind]}"
    elif keys := _keys_of(kind):
        seen[kind] = f"{f'`{path}`' if path else 'the answer'} in [{name}](#{name})"
        yield path, _listed(keys)
        types = get_type_hints(kind)
        for key in keys:
            yield from _objects(types[key], f"{path}.{key}".lstrip("."), name, seen)
    elif isinstance(thing, dict) and path not in _BY_NAME:
        yield path, _listed(thing)
        for key, value in thing.items():
            yield from _objects(value, f"{path}.{key}".lstrip("."), name, seen)
    elif isinstance(thing, list | tuple) and thing:
        yield from _objects(thing[0], f"{path}[]", name, seen)


def _listed(names):
    return ", ".join(f"`{each}`" for each in names)


def _json(name, answers, seen):
    lines = [
        f"- {f'`{path}`' if path else 'The answer'}: {keys}\n"
        for answer in answers
        for path, keys in _objects(answer, "", name, seen)
    ]
    return "".join(["JSON keys:\n\n", *lines]) if lines else ""


def _views(folder):
    with Database(folder / "none.duckdb").reading() as connection:
        views = connection.execute(
            "SELECT table_name, list(column_name ORDER BY ordinal_position) "
            "FROM information_schema.columns JOIN information_schema.tables "
            "USING (table_catalog, table_schema, table_name) "
            "WHERE table_type = 'VIEW' GROUP BY ALL ORDER BY 1"
        ).fetchall()
    return "".join(f"- `{name}`: {_listed(columns)}\n" for name, columns in views)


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


def _section(name, command, filters, json):
    names = {each.name for each in command.params}
    shared, note = {*_SHARED}, ""
    if "tournaments" in names:
        shared |= {*Filters._fields}
        lacking = ", ".join(f"`{each.opts[0]}`" for each in filters if each.name not in names)
        note = f"It takes the [filters](#filters){f', but not {lacking}' if lacking else ''}.\n"
    about = inspect.cleandoc(command.help).replace("\n\n", " ").replace("\n", " ")
    example = command.epilog.removeprefix("Example: ")
    own = _table([each for each in command.params if each.name not in shared])
    parts = [f"## {name}\n", f"{about}\n", f"`{example}`\n", note, own, json]
    return "\n".join(filter(None, parts))


def reference():
    commands = every_command()
    every = commands["leaks"].params
    filters = [each for each in every if each.name in Filters._fields]
    parts = [_TOP, _table([each for each in every if each.name in _SHARED])]
    parts += ["## Filters\n", _table(filters)]
    with TemporaryDirectory() as temporary:
        folder, seen = Path(temporary), {}
        fill_a_coachs_folder(folder)
        (folder / "cut.txt").write_text(CHASE[: len(CHASE) // 2], encoding="utf-8")
        for name, command in commands.items():
            if not command.hidden:
                json = _json(name, _answers(name, command, folder), seen)
                parts.append(_section(name, command, filters, json))
        parts += ["## SQL views\n", _views(folder)]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")

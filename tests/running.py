"""Run the standpat command: in this process, which is quick, or as a process of its own."""

import json
import shutil
import subprocess
import sys
import sysconfig
from contextlib import chdir

from typer.main import get_command
from typer.testing import CliRunner

from ingest.cli.app import app

COMMAND = shutil.which("standpat", path=sysconfig.get_path("scripts"))
# The command as installed, but with batches so small that a few seconds' import has many.
IN_SMALL_BATCHES = [
    *(sys.executable, "-P", "-c"),
    "from ingest.pipeline import importing; importing.JOBS_A_BATCH = 1\n"
    "from ingest.cli.main import main; main()",
]


def every_command():
    group = get_command(app)
    return {name: group.get_command(None, name) for name in [*group.list_commands(None), "help"]}


def standpat(*arguments, status=0, cwd=".", **options):
    """The options are CliRunner's: `input` and `env`."""
    with chdir(cwd):
        done = CliRunner().invoke(
            app, [*map(str, arguments)], catch_exceptions=False, prog_name="standpat", **options
        )
    assert done.exit_code == status, done.stderr
    return done


def standpat_process(*arguments, status=0, command=COMMAND, **options):
    done = subprocess.run(
        [command, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        check=False,
        **({"input": ""} | options),
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    assert "a fault of its own" not in done.stderr
    return done


def standpat_json(*arguments, run=standpat, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)

"""Run the installed standpat command as a real process."""

import json
import shutil
import subprocess
import sysconfig

COMMAND = shutil.which("standpat", path=sysconfig.get_path("scripts"))


def standpat(*arguments, status=0, **options):
    done = subprocess.run(
        [COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        check=False,
        **options,
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def standpat_json(*arguments, status=0, **options):
    return json.loads(standpat(*arguments, "--json", status=status, **options).stdout)

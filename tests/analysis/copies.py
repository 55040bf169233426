"""A copy of the engine, whose files a test can change."""

import os
import shutil
import subprocess
import sys

from tests.samples import ROOT


def copy_of_the_engine(folder):
    return shutil.copytree(ROOT / "analysis", folder / "analysis")


def printed_by(engine, code):
    folder = str(engine.parent)
    environment = os.environ | {"PYTHONPATH": folder, "STANDPAT_CACHE": folder}
    return subprocess.check_output(
        [sys.executable, "-c", code], env=environment, cwd=folder
    ).split()

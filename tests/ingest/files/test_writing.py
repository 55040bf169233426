import subprocess
import sys

from ingest.files.writing import replacing
from tests.samples import CHASE, WALK, imported


def test_the_next_write_clears_a_killed_commands_draft_and_not_a_running_ones(database, tmp_path):
    killed = (
        "import os, pathlib, sys; from ingest.files.writing import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as draft: draft.touch(); os._exit(0)"
    )
    imported(database, WALK)
    with replacing(tmp_path / "running") as draft:
        draft.write_text("whole")
        subprocess.run([sys.executable, "-c", killed, tmp_path / "killed"], check=True)
        assert len([*tmp_path.glob(".*")]) == 2
        imported(database, CHASE)
    assert (tmp_path / "running").read_text() == "whole"
    assert not any(tmp_path.glob(".*"))

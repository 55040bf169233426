import re
import subprocess
import sys

from tests.samples import ROOT

PRIVATE = re.compile(r"^\s*(?:from|import) streamlit\.(?!errors\b)|^\s*from streamlit import", re.M)
# Setting a name that has moved would not fail, so each is read in a process that has not set it.
STILL_THERE = """
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from dashboard import streamlit_internals as internals
internals.config.get_config_files("config.toml")
internals.manifest_scanner.scan_component_manifests
internals.delta_generator._use_warning_has_been_displayed
MemoryUploadedFileManager("/").remove_file(session_id="none", file_id="none")
"""


def test_one_file_uses_the_private_parts_of_streamlit():
    files = (ROOT / "dashboard").rglob("*.py")
    using = [file.name for file in files if PRIVATE.search(file.read_text(encoding="utf-8"))]
    assert using == ["streamlit_internals.py"]


def test_those_parts_are_still_there():
    done = subprocess.run([sys.executable, "-c", STILL_THERE], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()

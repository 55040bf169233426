"""Start the dashboard as a process of its own, reachable from this computer alone."""

import os
import signal
import socket
import subprocess
import sys
import time
import webbrowser
from contextlib import nullcontext

from analysis.errors import StandpatError
from ingest.cli.terminal import note
from ingest.pipeline.workers import deaf_to_ctrl_c
from ingest.store.database import Database

_HOST = "127.0.0.1"
_USUAL_PORTS = range(8501, 8601)


def _is_free(port: int) -> bool:
    try:
        socket.create_server((_HOST, port)).close()
    except OSError:
        return False
    return True


def _choose_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else _USUAL_PORTS:
        if _is_free(port):
            return port
    raise StandpatError(f"Port {port} is in use or not allowed. Choose another with --port.")


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_HOST, port)) == 0


def serve(database: Database, port: int | None, *, open_browser: bool, demo: bool = False) -> None:
    """Runs until Ctrl-C. In the `demo`, the database is opened only if the user leaves that."""
    # A database that cannot be opened is better reported here than on a page.
    with nullcontext() if demo else database.reading():
        port = _choose_port(port)
    # -P keeps the current folder off the path, where a user's analysis.py would shadow ours.
    command = [sys.executable, "-P", "-m", "dashboard.launch", _HOST, str(port)]
    environment = {
        **os.environ,
        "STANDPAT_DB": str(database.path),
        "STANDPAT_DEMO": "1" if demo else "",
    }
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with deaf_to_ctrl_c():
        server = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    with server:
        try:
            while server.poll() is None and not _answers(port):
                time.sleep(0.1)
            if server.poll() is None:
                note(f"The dashboard is at http://{_HOST}:{port} (Ctrl-C stops it).")
                if open_browser:
                    webbrowser.open(f"http://{_HOST}:{port}")
            if server.wait():
                raise StandpatError("The dashboard stopped by itself. Its reason is printed above.")
        except KeyboardInterrupt:
            note("The dashboard has stopped. If it was importing, import again to finish.")
        finally:
            # It holds nothing that a stop could harm, and would otherwise finish its review first.
            server.kill()

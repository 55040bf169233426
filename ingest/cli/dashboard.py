"""The commands that open the dashboard, in a process that only this computer can reach."""

import os
import signal
import socket
import subprocess
import sys
import time
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from analysis.errors import StandpatError
from analysis.poker.money import unit_of
from analysis.report import wording
from analysis.results.leaks import LeakReport
from analysis.review.leaks import LEAKS
from ingest.cli.command import Run, command
from ingest.cli.options import flag
from ingest.cli.terminal import explain, note, print_rows, say

app = typer.Typer()

Port = Annotated[
    int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")
]
NoBrowser = Annotated[bool, flag("--no-browser", "Do not open a browser window.")]
_HOST = "127.0.0.1"
_USUAL_PORTS = range(8501, 8601)


@command(app, "demo --no-serve", without=["db"])
def demo(
    run: Run,
    no_serve: Annotated[bool, flag("--no-serve", "Open no dashboard.")] = False,
    port: Port = None,
    no_browser: NoBrowser = False,
) -> None:
    """Review simulated hands, and open the dashboard on them."""
    workspace = run.workspace(may_be_new=True)
    if run.db:
        note("The demo has a database of its own, so --db is left untouched.")
    job, path = run.job(), workspace.demo().path

    def review() -> None:
        found = workspace.review_demo(job)
        value = {"simulated": True, "database": path, "reports": found}
        run.answer(value, lambda: _print_demo(path, found))

    workspace.deal_demo(job)
    if no_serve:
        review()
    else:
        _serve(run, port, open_browser=not no_browser, review_demo=review)


@command(app, "dashboard --port 8600", without=["json"])
def dashboard(run: Run, port: Port = None, no_browser: NoBrowser = False) -> None:
    """Open the dashboard, which only this computer can reach."""
    _serve(run, port, open_browser=not no_browser)


def _print_demo(database: Path, reports: Sequence[LeakReport]) -> None:
    explain(wording.SIMULATED, style="yellow")
    say()
    print_rows(
        ["Student", "Hands", "Lost/100", "Unit", "Top leak"],
        [
            [
                report.player,
                f"{report.hands:,}",
                wording.figure(report.loss_per_100),
                unit_of(report.in_limit),
                next((LEAKS[leak.id].name for leak in report.leaks if leak.significant), "none"),
            ]
            for report in sorted(reports, key=lambda r: (not r.in_limit, -r.loss_per_100))
        ],
        right=[1, 2],
    )
    say()
    explain("Losses are per 100 hands, against standpat's baseline.", style="dim")
    say(f'To try any command on these hands, add: --db "{database}"')
    say("For your own hands: standpat import FOLDER")


def _is_free(port: int) -> bool:
    try:
        socket.create_server((_HOST, port)).close()
    except OSError:
        return False
    return True


def choose_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else _USUAL_PORTS:
        if _is_free(port):
            return port
    raise StandpatError(f"Port {port} is in use or not allowed. Choose another with --port.")


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_HOST, port)) == 0


def _serve(
    run: Run, port: int | None, *, open_browser: bool, review_demo: Callable[[], None] | None = None
) -> None:
    """Runs until Ctrl-C. With `review_demo` it shows the demo, and calls that once it is open."""
    from ingest.pipeline.workers import ctrl_c_blocked

    port = choose_port(port)
    # -P keeps the current folder off the path, where a user's analysis.py would shadow ours.
    launch = [sys.executable, "-P", "-m", "dashboard.launch", _HOST, str(port)]
    environment = {**os.environ, "STANDPAT_DEMO": "1" if review_demo else ""}
    environment |= {"STANDPAT_DB": str(run.db)} if run.db else {}
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ctrl_c_blocked():
        server = subprocess.Popen(launch, env=environment, stdout=subprocess.DEVNULL)
    with server:
        try:
            if not review_demo:
                # A database that cannot be opened is better reported here than on a page.
                run.workspace().storage.status()
            while server.poll() is None and not _answers(port):
                time.sleep(0.02)
            if server.poll() is None:
                note(f"The dashboard is at http://{_HOST}:{port} (Ctrl-C stops it).")
                if open_browser:
                    webbrowser.open(f"http://{_HOST}:{port}")
                if review_demo:
                    review_demo()
            if server.wait():
                raise StandpatError("The dashboard stopped by itself. Its reason is printed above.")
        except KeyboardInterrupt:
            note("The dashboard has stopped. If it was importing, import again to finish.")
        finally:
            # It holds nothing that a stop could harm, and would otherwise finish its review first.
            server.kill()

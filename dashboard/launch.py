"""Run Streamlit's server for the dashboard, with our settings and none of the user's."""

import asyncio
import gc
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from analysis.errors import StandpatError
from dashboard.streamlit_internals import ignore_the_users_settings, skip_slow_searches
from dashboard.widgets.text import literal

_HERE = Path(__file__).parent
_SETTINGS = {
    "server.headless": True,
    "server.showEmailPrompt": False,
    "server.fileWatcherType": "none",
    "server.maxUploadSize": 1000,
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "minimal",
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "logger.hideWelcomeMessage": True,
    "global.disableWidgetStateDuplicationWarning": True,
    "logger.level": "warning",
    # With Rich, tracebacks would go to standard output, which is not shown.
    "logger.enableRich": False,
    # A garbage collection after every run would slow each step of the replayer. Python's own
    # collections still run.
    "runner.postScriptGC": False,
    # With fast reruns, a superseded run can finish last and drop the newer run's fragments. The
    # progress bar and the replayer's buttons then stop responding.
    "runner.fastReruns": False,
    "theme.base": str(_HERE / "theme.toml"),
}
# Each browser tab has its own thread. While one thread imports a package, another can get the
# half-initialised module, so these are imported before any page runs.
LOADED_FIRST = ("altair", "duckdb", "numba", "pandas", "polars", "pyarrow")
# These are imported early only so that the first page loads sooner.
_LOADED_EARLY = ("ingest.workspace", "analysis.report.charts", "streamlit.emojis")
UNFORESEEN = (
    "standpat met a fault of its own while drawing this page. Your hands and notes are safe. "
    "Reload the page, or open another. If it happens again, please report it, with the page's "
    "address and what the terminal printed."
)


def show_fault(fault: Exception) -> bool:
    """Shows an exception from a page, a fragment or a callback. Streamlit also logs it."""
    st.error(literal(str(fault)) if isinstance(fault, StandpatError) else UNFORESEEN)
    return True


def warm_up() -> None:
    """Load what the pages need. No page may run until it returns."""
    # Nearly all objects that an import creates are permanent, so collecting garbage wastes time.
    gc.disable()
    try:
        from analysis.results.version import engine_version

        with ThreadPoolExecutor() as beside:
            # Hashing the shipped tables releases the GIL, so it can run alongside the imports. If
            # it fails, a page reports the error later.
            beside.submit(engine_version)
            for module in (*LOADED_FIRST, *_LOADED_EARLY):
                import_module(module)
    finally:
        gc.freeze()
        gc.enable()


class WarmingUp:
    """Middleware that runs `warm_up` while the browser starts. Only websockets wait for it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._warm = asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def warm_up_once_started(message: Message) -> None:
            await send(message)
            if message["type"] == "lifespan.startup.complete":
                work = asyncio.get_running_loop().run_in_executor(None, warm_up)
                work.add_done_callback(lambda _: self._warm.set())

        if scope["type"] == "websocket":
            await self._warm.wait()
        await self._app(
            scope, receive, warm_up_once_started if scope["type"] == "lifespan" else send
        )


def run(settings: Mapping[str, object], **parts: Any) -> None:
    """Runs the app until it is stopped. `parts` are keyword arguments for `st.App`."""
    ignore_the_users_settings()
    skip_slow_searches()
    app = st.App(_HERE / "app.py", on_script_error=show_fault, **parts)
    app.run(config={**_SETTINGS, **settings})


def main(host: str, port: str) -> None:
    where = {
        "server.address": host,
        "server.port": int(port),
        # This blocks DNS rebinding, in which a web page points its own host name at loopback.
        "server.allowedHosts": [host, "localhost"],
    }
    run(where, middleware=[Middleware(WarmingUp)])


if __name__ == "__main__":
    main(*sys.argv[1:])

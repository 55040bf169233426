"""Run the dashboard as a coach's server. `standpat serve` has checked the settings."""

import json
import os
import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from filelock import FileLock, Timeout
from starlette.middleware import Middleware
from starlette.routing import Route

from analysis.errors import StandpatError
from dashboard import launch
from dashboard.server import oidc
from dashboard.server.gate import Gate, send_download
from dashboard.state import downloads, sign_in
from ingest.server import Server


def _cookie_secret(database: Path) -> str:
    """Returns the key that signs cookies. It is kept in a file, so a restart signs nobody out."""
    path = Path(f"{database}.cookie-key")
    if not path.exists() or not path.stat().st_size:
        path.write_text(secrets.token_hex(32), "ascii")
    return path.read_text("ascii")


def _run(settings: dict[str, Any]) -> None:
    database, url = Path(settings["database"]), settings["url"]
    server = sign_in.server = Server(database, settings["coaches"])
    try:
        server.prepare()
    except StandpatError as error:
        sys.exit(f"Error: {error}")
    auth = {
        "redirect_uri": f"{url}/oauth2callback",
        "cookie_secret": _cookie_secret(database),
        **settings["provider"],
    }
    where = {
        "server.address": "127.0.0.1",
        "server.port": settings["port"],
        "server.allowedHosts": [urlsplit(url).hostname],
        "server.maxUploadSize": server.limits.megabytes,
    }

    @asynccontextmanager
    async def lifespan(app: st.App) -> AsyncIterator[None]:
        server.resume()
        listening = f"It listens on 127.0.0.1:{settings['port']}"
        print(f"standpat is serving {url}. {listening} (Ctrl-C stops it).", file=sys.stderr)
        yield
        # It is safe to exit without waiting for jobs, since unfinished work resumes at the next
        # start.
        os._exit(0)

    # Warm up before starting, not in parallel, since the backlog's threads import the same
    # packages.
    launch.warm_up()
    launch.run(
        where,
        secrets={"auth": auth},
        lifespan=lifespan,
        routes=[Route(f"{downloads.ROUTE}{{token}}", send_download), *oidc.routes(server, url)],
        middleware=[Middleware(Gate, origin=url)],
    )


def main() -> None:
    # Workers would otherwise inherit the provider's secret.
    settings = json.loads(os.environ.pop("STANDPAT_SERVING"))
    with suppress(Timeout), FileLock(f"{settings['database']}.server", timeout=0):
        return _run(settings)
    sys.exit(f"Error: Another server has {settings['database']} already. Stop that one first.")


if __name__ == "__main__":
    main()

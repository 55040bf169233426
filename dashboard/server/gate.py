"""What a server checks outside the pages: sockets, uploads and downloads."""

from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from analysis.errors import StandpatError
from dashboard.server.oidc import cookie_of
from dashboard.state import downloads, sign_in
from ingest.server import CoachsWorkspace, NotInvited, ServedWorkspace, UploadRefused


def _workspace_of(request: Request) -> ServedWorkspace:
    return sign_in.workspace_for(cookie_of(request))


def _refusal(error: StandpatError) -> Response:
    if isinstance(error, NotInvited):
        return PlainTextResponse(str(error), 403)
    return PlainTextResponse(str(error), 429 if isinstance(error, UploadRefused) else 400)


def _check(request: Request) -> Response | None:
    """Checks an upload or a request for Streamlit's metrics. Returns the refusal, if any."""
    try:
        workspace = _workspace_of(request)
        if request.method != "PUT":
            return None if isinstance(workspace, CoachsWorkspace) else Response(status_code=403)
        if "transfer-encoding" in request.headers or "content-length" not in request.headers:
            return PlainTextResponse("An upload must give its length.", 411)
        workspace.allow_upload(int(request.headers["content-length"]))
    except StandpatError as error:
        return _refusal(error)
    return None


class Gate:
    """Middleware that checks websockets, uploads and requests for metrics.

    Without it, Streamlit would read an upload from any open tab into memory, signed in or not.
    """

    def __init__(self, app: ASGIApp, origin: str) -> None:
        self._app, self._origin = app, origin

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            # Streamlit would refuse it too, but only after asking the internet for our address.
            if (socket := WebSocket(scope, receive, send)).headers.get("origin") != self._origin:
                return await socket.close(1008)
        elif scope["type"] == "http" and (scope["method"] == "PUT" or "/metrics" in scope["path"]):
            refusal = await run_in_threadpool(_check, Request(scope))
            if refusal:
                return await refusal(scope, receive, send)
        return await self._app(scope, receive, send)


def send_download(request: Request) -> Response:
    try:
        workspace = _workspace_of(request)
        if not (offer := downloads.offered(workspace, request.path_params["token"])):
            return PlainTextResponse("This link has expired. Reload the page that had it.", 404)
        with workspace.in_turn():
            content = offer.make()
    except StandpatError as error:
        return _refusal(error)
    headers = {
        "Content-Disposition": f"attachment; filename*=utf-8''{quote(offer.name, safe='')}",
        "Cache-Control": "no-store",
    }
    return Response(content, headers=headers, media_type="application/octet-stream")

"""A server's side of signing in and out.

Streamlit's own routes read only the ID token, say nothing when a sign-in fails, and sign out only
by clearing the browser's cookie. These take their place.
"""

import json
import logging
from collections.abc import Mapping
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from dashboard import streamlit_internals as streamlit
from dashboard.state import sign_in
from ingest.server import Server, SignIn, account_code

_LOG = logging.getLogger(__name__)
_PROVIDER = "default"


def cookie_of(request: Request) -> dict[str, object]:
    """Reads the signed cookie behind `st.user`, which Streamlit offers only inside a page."""
    cookie = streamlit.read_cookie(request, streamlit.USER_COOKIE_NAME)
    return dict(json.loads(cookie or "{}"))


def routes(server: Server, origin: str) -> list[Route]:
    async def begin(request: Request) -> Response:
        try:
            client, callback = streamlit.oauth_client(_PROVIDER)
            response: Response = await client.authorize_redirect(request, callback)
        except Exception as error:  # noqa: BLE001
            return _failure("failed", error)
        return response

    async def finish(request: Request) -> Response:
        query = request.query_params
        if "error" in query:
            why = "denied" if query["error"] == "access_denied" else "failed"
            return _failure(why, (query["error"], query.get("error_description")))
        if "code" not in query:
            # The provider also comes back here after signing out.
            return RedirectResponse("/", 302)
        if not streamlit.provider_by_state(request, query.get("state")):
            return _failure("expired", "its state is not this browser's")
        response = RedirectResponse("/", 302)
        try:
            client, _ = streamlit.oauth_client(_PROVIDER)
            token = await client.authorize_access_token(request)
            person = await _person(client, token)
            if not person.address:
                return _failure("no-address", "the provider gave no email address")
            signed_in = await run_in_threadpool(server.admission.sign_in, person)
            cookie = sign_in.to_cookie(signed_in) | {"origin": origin, "provider": _PROVIDER}
            await streamlit.set_cookie(
                response, cookie, streamlit.get_tokens_to_store(token), request=request
            )
        # Authlib, its token library, the HTTP client and the database all raise different errors.
        except Exception as error:  # noqa: BLE001
            return _failure("failed", error)
        # Sign out this browser's previous user, or its other tabs would stay signed in as them.
        earlier = sign_in.from_cookie(cookie_of(request))
        if earlier and earlier.code != signed_in.code:
            server.admission.sign_out(earlier)
        return response

    async def end(request: Request) -> Response:
        if leaving := sign_in.from_cookie(cookie_of(request)):
            server.admission.sign_out(leaving)
        return await streamlit.sign_out(request, "")

    return [
        Route("/auth/login", begin),
        Route("/oauth2callback", finish),
        Route("/auth/logout", end),
    ]


def _failure(why: str, cause: object) -> Response:
    """Logs the cause, and redirects to a page with the message `sign_in.FAILURES[why]`.

    The provider's own error text is only logged, and is never shown to the visitor.
    """
    _LOG.warning("A sign-in did not succeed: %.500r", cause)
    return RedirectResponse(f"/?{sign_in.FAILURE}={why}", 302)


async def _person(client: Any, token: Mapping[str, Any]) -> SignIn:
    """Returns the person who signed in, from the ID token or else the UserInfo endpoint.

    Okta and Authelia give the email address, or its verification, only through UserInfo.
    """
    identity = claims = token["userinfo"]
    if not {"email", "email_verified"} <= claims.keys() and not _is_verified(claims):
        metadata = await client.load_server_metadata()
        if metadata.get("userinfo_endpoint"):
            more = await client.userinfo(token=token)
            if more.get("sub") != identity["sub"]:
                raise ValueError("UserInfo is of another subject than the ID token")
            # The two sets of claims are not merged, because `email_verified` applies only to the
            # address that came with it.
            claims = more if more.get("email") else claims
    code = account_code(identity["iss"], identity["sub"])
    if claims.get("email"):
        return SignIn(str(claims["email"]), _is_verified(claims), code)
    # Entra often sends only `preferred_username`. It is unverified, but tells the coach who is
    # asking.
    return SignIn(str(identity.get("preferred_username") or ""), False, code)


def _is_verified(claims: Mapping[str, Any]) -> bool:
    """Whether the provider says that the email address is verified.

    Entra uses the claim `xms_edov`, if configured to. Some providers send a string, not a boolean.
    """
    return str(claims.get("email_verified", claims.get("xms_edov"))).lower() in ("true", "1")

"""A small OpenID Connect provider, which can behave as Google, Okta or Entra do."""

import base64
import hashlib
import json
import secrets
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey

CLIENT_ID, CLIENT_SECRET = "standpat", "secret"
FORM = """<form method="post"><input name="sub"><button>Authorize</button>
<button name="deny" value="1">Deny</button></form>"""


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.key = ECKey.generate_key("P-256", auto_kid=True)
        # By subject: the claims of the ID token, and those of UserInfo.
        self.people = {}
        self.codes = {}
        self.claims_supported = ["sub", "email", "email_verified"]

    def register(self, subject, in_token, in_userinfo=None):
        self.people[subject] = in_token, in_token if in_userinfo is None else in_userinfo


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def _send(self, body, status=200, **headers):
        is_page = isinstance(body, str)
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if is_page else json.dumps(body)).encode())

    def do_GET(self):
        provider, url = self.server, urlsplit(self.path)
        if url.path == "/.well-known/openid-configuration":
            ends = ("authorization", "token", "userinfo", "end_session")
            self._send(
                {
                    "issuer": provider.issuer,
                    "jwks_uri": f"{provider.issuer}/keys",
                    "id_token_signing_alg_values_supported": ["ES256"],
                    "code_challenge_methods_supported": ["S256"],
                    "claims_supported": provider.claims_supported,
                    **{f"{end}_endpoint": f"{provider.issuer}/{end}" for end in ends},
                }
            )
        elif url.path == "/keys":
            self._send({"keys": [provider.key.as_dict(private=False)]})
        elif url.path == "/authorization":
            self._send(FORM)
        elif url.path == "/userinfo":
            subject = provider.codes[self.headers["Authorization"].split()[1]]["sub"]
            self._send({"sub": subject} | provider.people[subject][1])
        elif url.path == "/end_session":
            self._send("", 302, Location=dict(parse_qsl(url.query))["post_logout_redirect_uri"])
        else:
            self._send("Not found", 404)

    def do_POST(self):
        url = urlsplit(self.path)
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if url.path == "/authorization":
            self._authorize(dict(parse_qsl(url.query)) | form)
        else:
            self._give_tokens(form)

    def _authorize(self, asked):
        answer = {"error": "access_denied"} if "deny" in asked else {"code": secrets.token_hex()}
        self.server.codes[answer.get("code")] = asked
        query = urlencode(answer | {"state": asked["state"]})
        self._send("", 302, Location=f"{asked['redirect_uri']}?{query}")

    def _give_tokens(self, form):
        provider, asked = self.server, self.server.codes[form["code"]]
        client = base64.b64decode(self.headers["Authorization"].split()[1]).decode()
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        if client != f"{CLIENT_ID}:{CLIENT_SECRET}" or asked["sub"] not in provider.people:
            return self._send({"error": "invalid_client"}, 401)
        if proof.decode().rstrip("=") != asked["code_challenge"]:
            return self._send({"error": "invalid_grant"}, 400)
        now = int(time.time())
        claims = {"iss": provider.issuer, "sub": asked["sub"], "aud": CLIENT_ID}
        claims |= {"iat": now, "exp": now + 600, "nonce": asked["nonce"]}
        claims |= provider.people[asked["sub"]][0]
        signed = jwt.encode({"alg": "ES256", "kid": provider.key.kid}, claims, provider.key)
        tokens = {"access_token": form["code"], "token_type": "Bearer", "id_token": signed}
        return self._send(tokens)


@contextmanager
def provider():
    with Provider() as running:
        Thread(target=running.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield running
        finally:
            running.shutdown()

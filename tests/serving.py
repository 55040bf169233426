"""A coach's server as the manual sets it up: the real command, a local provider, and Caddy."""

import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest

from tests.provider import CLIENT_ID, CLIENT_SECRET, provider
from tests.running import COMMAND
from tests.samples import ROOT
from tests.students import COACH

MANUAL = (ROOT / "docs" / "server.md").read_text("utf-8")
# So that Caddy asks nothing of the internet, and leaves this machine's trust and ports alone.
LOCAL_CADDY = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def settings(url, issuer):
    return {
        "STANDPAT_URL": url,
        "STANDPAT_COACH": COACH,
        "STANDPAT_PROVIDER": issuer,
        "STANDPAT_CLIENT_ID": CLIENT_ID,
        "STANDPAT_CLIENT_SECRET": CLIENT_SECRET,
    }


@contextmanager
def caddy(folder, port):
    """Yields the public address."""
    if not shutil.which("caddy") and not os.environ.get("CI"):
        pytest.skip("no Caddy on the PATH")
    url, folder = f"https://127.0.0.1:{free_port()}", Path(tempfile.mkdtemp(dir=folder))
    site = re.search(r"```caddyfile\n(.*?)```", MANUAL, re.S)[1]
    site = site.replace(":8501", f":{port}").replace("poker.example.com", url)
    (folder / "Caddyfile").write_text(LOCAL_CADDY + site)
    own = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    log = folder / "caddy.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            ["caddy", "run"], cwd=folder, env=os.environ | own, stderr=errors
        ) as proxy,
    ):
        try:
            while "certificate obtained" not in log.read_text():
                assert proxy.poll() is None, log.read_text()
                time.sleep(0.1)
            yield url
        finally:
            proxy.kill()


def new_context(browser):
    context = browser.new_context(
        ignore_https_errors=True, viewport={"width": 1366, "height": 1400}, timezone_id="UTC"
    )
    context.set_default_timeout(90_000)
    return context


class Site:
    def __init__(self, database, port, url, provider):
        self.database, self.port, self.url = database, port, url
        self.provider, self.issuer = provider, provider.issuer
        self.log = database.beside("log")

    def start(self):
        command = [COMMAND, "serve", "--port", str(self.port), "--db", self.database.path]
        starts = self.log.read_text().count("is serving") if self.log.exists() else 0
        with self.log.open("a") as errors:
            environment = os.environ | settings(self.url, self.issuer)
            self.process = subprocess.Popen(command, env=environment, stderr=errors)
        while self.log.read_text().count("is serving") == starts or not self._answers():
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.1)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        return self.process.wait()

    def register(self, address, verified=True):
        """With the provider, under the address itself."""
        claims = {"email": address} | ({} if verified is None else {"email_verified": verified})
        self.provider.register(address, claims)

    @contextmanager
    def client(self):
        """Cookies and redirects as in a browser, and much quicker than one."""
        with httpx2.Client(base_url=self.url, verify=False, trust_env=False) as client:
            yield client

    def sign_in(self, client, subject, **form):
        """Returns the address at which the server leaves them."""
        at_the_provider = client.get("/auth/login").headers["location"]
        back = client.post(at_the_provider, data={"sub": subject, **form}).headers["location"]
        return client.get(back).headers["location"]

    @contextmanager
    def browser(self, chromium):
        """A tab with cookies of its own."""
        with new_context(chromium.browser) as context:
            yield context.new_page()

    def give_cookies(self, page, address, verified=True):
        """Those of a real sign-in."""
        self.register(address, verified)
        with self.client() as client:
            assert self.sign_in(client, address) == "/"
            cookies = client.cookies.items()
        page.context.add_cookies([{"name": n, "value": v, "url": self.url} for n, v in cookies])

    @contextmanager
    def signed_in(self, chromium, address):
        """A blank tab in a new browser."""
        with self.browser(chromium) as page:
            self.give_cookies(page, address)
            yield page


@contextmanager
def site(database):
    port = free_port()
    with provider() as running, caddy(database.path.parent, port) as url:
        served = Site(database, port, url, running)
        served.start()
        try:
            yield served
            assert "Traceback" not in served.log.read_text(), served.log.read_text()
        finally:
            served.stop()

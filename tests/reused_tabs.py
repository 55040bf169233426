"""Tabs on a coach's server that one test passes on to the next, with the site's files cached."""

import base64
import hashlib
import ssl
from contextlib import contextmanager
from urllib.parse import urlsplit

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.browsing import CHROMIUM, QUIET
from tests.serving import new_context


def _key_digest(url):
    """Of the public key in the site's certificate, in the form that Chromium takes."""
    certificate = ssl.get_server_certificate(("127.0.0.1", urlsplit(url).port))
    key = x509.load_pem_x509_certificate(certificate.encode()).public_key()
    encoded = key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return base64.b64encode(hashlib.sha256(encoded).digest()).decode()


class ReusedTabs:
    def __init__(self, url, chromium):
        # Chromium caches no file from a site whose certificate it does not trust.
        trust = f"--ignore-certificate-errors-spki-list={_key_digest(url)}"
        launch = chromium.browser.browser_type.launch
        self._browser = launch(executable_path=CHROMIUM, args=[*QUIET, trust])
        self._url, self._spare = url, []

    @contextmanager
    def borrow(self):
        """A tab that has no cookies and shares none, and has nothing in its storage."""
        page = self._spare.pop() if self._spare else new_context(self._browser).new_page()
        yield page
        for other in page.context.pages[1:]:
            other.close()
        # Storage can be cleared only from a page of the same site.
        page.goto(f"{self._url}/_stcore/health")
        page.evaluate("localStorage.clear(); sessionStorage.clear()")
        page.context.clear_cookies()
        self._spare.append(page)

    def close(self):
        self._browser.close()

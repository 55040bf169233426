"""A saved mail's text and attachments, as a mail program encodes both."""

import io
import re
from collections.abc import Iterator
from email import message_from_bytes
from email.message import Message
from html.parser import HTMLParser

from ingest.files.decoding import decode

OPENING = re.compile(
    rb"(?:From .*\n)?(?:[\w-]+: .*\n(?:[ \t].*\n)*)*?(?:mime-version|content-type): ", re.I
)
_NEXT_IN_A_MAILBOX = re.compile(rb"\n(?=From \S+ .*\n[\w-]+: )")
_BASE64 = re.compile(r"(?:[A-Za-z0-9+/=]*\r?\n)*(?:[A-Za-z0-9+/=]*\Z)?")


def mail_parts(data: bytes) -> Iterator[tuple[str | None, bytes]]:
    """Each with its file name, if it has one. Raises RecursionError if they nest without end."""
    for mail in _NEXT_IN_A_MAILBOX.split(data) if data.startswith(b"From ") else [data]:
        yield from _parts(message_from_bytes(mail))


def _parts(part: Message) -> Iterator[tuple[str | None, bytes]]:
    payload = part.get_payload()
    # Whatever was joined to the mail comes after its last part, or after its base64.
    joined = part.epilogue or ""
    if isinstance(payload, list):
        inner = [each for each in payload if isinstance(each, Message)]
        if part.get_content_subtype() == "alternative":
            inner = [each for each in inner if each.get_content_type() == "text/plain"] or inner
        for each in inner:
            yield from _parts(each)
    else:
        encoding = str(part.get("Content-Transfer-Encoding", "")).strip().lower()
        if isinstance(payload, str) and encoding == "base64" and (own := _BASE64.match(payload)):
            part.set_payload(own[0])
            joined = payload[own.end() :]
        yield part.get_filename(), _content(part)
    if joined.strip():
        yield None, joined.lstrip().encode(errors="surrogateescape")


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    content = content if isinstance(content, bytes) else b""
    is_html = part.get_content_subtype() == "html"
    # An attachment's label is the mail program's guess, and the bytes are the room's own.
    if part.get_content_maintype() != "text" or (part.get_filename() and not is_html):
        return content
    try:
        text = content.decode(part.get_content_charset(""))
    except (LookupError, ValueError):
        # It has no label, or a wrong one.
        text = "".join(decode(io.BytesIO(content)))
    return (_Page(text).text if is_html else text).encode(errors="replace")


class _Page(HTMLParser):
    """The words of a mail that has only an HTML body."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._words: list[str] = []
        self._line_end = "\n" if "<pre" in html.lower() else " "
        self.feed(html)
        self.close()
        self.text = "".join(self._words)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("br", "div", "p", "pre", "tr", "li", "blockquote"):
            self._words.append("\n")

    def handle_data(self, data: str) -> None:
        self._words.append(re.sub(r"\r?\n", self._line_end, data))

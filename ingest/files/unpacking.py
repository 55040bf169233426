"""Open a file, and the files inside it if it is a zip archive or a saved mail."""

import io
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from email import message_from_bytes
from email.message import Message
from html.parser import HTMLParser
from typing import IO, NamedTuple

from ingest.files import limits
from ingest.files.decoding import MixedEncodings, decode, encoding_of

_MAIL_HEADERS = re.compile(
    rb"(?:From .*\n)?(?:[\w-]+: .*\n(?:[ \t].*\n)*)*?(?:mime-version|content-type): ", re.I
)
_NEXT_IN_A_MAILBOX = re.compile(rb"\n(?=From \S+ .*\n[\w-]+: )")
_BASE64 = re.compile(r"(?:[A-Za-z0-9+/=]*\r?\n)*(?:[A-Za-z0-9+/=]*\Z)?")


_SNIFFED = 16_384
_UNPACK = "Unpack it, and import the files"
_RESAVE = "Import the room's own text file, or save it as plain text"
_NOT_TEXT = {
    b"Rar!": f"is a RAR archive, and only zip can be read. {_UNPACK}",
    b"7z\xbc\xaf": f"is a 7-Zip archive, and only zip can be read. {_UNPACK}",
    b"\x1f\x8b": f"is a gzip archive, and only zip can be read. {_UNPACK}",
    b"%PDF": f"is a PDF. {_RESAVE}",
    b"{\\rtf": f"is rich text (RTF). {_RESAVE}",
    b"\xd0\xcf\x11\xe0": f"is an Office or Outlook document. {_RESAVE}",
    b"\xff\xfe\0\0": f"is UTF-32 text. {_RESAVE} in UTF-8",
    b"\0\0\xfe\xff": f"is UTF-32 text. {_RESAVE} in UTF-8",
}
_TOO_LARGE = (
    f"unpacks to more than the limits of {limits.ARCHIVE_BYTES // 10**9} GB, "
    f"{limits.ARCHIVE_FILES:,} files and {limits.TIGHTEST_PACKING} times its size. "
    "If it does hold histories, unpack it, and import the files"
)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)


class Text(NamedTuple):
    name: str
    # The stream stays open only until the next file is requested.
    stream: IO[bytes]


class UnreadFile(NamedTuple):
    name: str
    reason: str
    # True if nothing suggests that it holds hands. It is then an error only if the user named it.
    unrelated: bool = False


@dataclass
class _Budget:
    """The bytes and files that one archive, including nested archives, may still unpack to."""

    size: int
    files: int


def unpack(name: str, stream: IO[bytes], size: int) -> Iterator[Text | UnreadFile]:
    """Yields the text files in a stream, and those it cannot read. `size` is 0 if unknown."""
    return _unpack(name, stream, _budget_for(size), 0)


def _budget_for(size: int) -> _Budget:
    # Any archive may unpack to 10 MB, whatever its compression ratio.
    most = max(size * limits.TIGHTEST_PACKING, 10_000_000) if size else limits.ARCHIVE_BYTES
    return _Budget(min(most, limits.ARCHIVE_BYTES), limits.ARCHIVE_FILES)


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, as a pipe cannot seek."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = start, rest

    def read(self, size: int = -1) -> bytes:
        start, self._start = self._start, b""
        return start or self._rest.read(size)


def _unpack(name: str, stream: IO[bytes], left: _Budget, depth: int) -> Iterator[Text | UnreadFile]:
    start = stream.read(_SNIFFED)
    is_zip, is_mail = start.startswith((b"PK\3\4", b"PK\5\6")), _MAIL_HEADERS.match(start)
    if (is_zip or is_mail) and depth == limits.DEEPEST_ARCHIVE:
        yield UnreadFile(name, f"is past the limit of {depth} archives in each other. {_UNPACK}")
    elif is_zip and depth == 0 and stream.seekable():
        yield from _unzip(name, stream, left, depth)
    elif is_zip:
        with tempfile.TemporaryFile() as copy:
            copy.write(start)
            while (block := stream.read(1 << 20)) and copy.tell() < limits.ARCHIVE_BYTES:
                copy.write(block)
            yield from _unzip(name, copy, left if depth else _budget_for(copy.tell()), depth)
    elif is_mail:
        yield from _open_mail(name, start + stream.read(limits.MAIL_BYTES), left, depth)
    elif reason := _why_not_text(start):
        yield UnreadFile(name, reason, unrelated=True)
    else:
        yield Text(name, _Rewound(start, stream))  # type: ignore[arg-type]


def _why_not_text(start: bytes) -> str | None:
    for signature, reason in _NOT_TEXT.items():
        if start.startswith(signature):
            return reason
    if not encoding_of(start):
        return f"is not text, so it holds no hands. {_RESAVE}"
    return None


def _unzip(name: str, stream: IO[bytes], left: _Budget, depth: int) -> Iterator[Text | UnreadFile]:
    try:
        archive = zipfile.ZipFile(stream)
    except _ZIP_ERRORS:
        yield UnreadFile(name, "is a damaged or unfinished zip archive. Download or make it again")
        return
    with archive:
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        # The stated sizes can be trusted, since `zipfile` never reads more than that of a member.
        left.size -= sum(member.file_size for member in members)
        left.files -= len(members)
        if {"[Content_Types].xml", "mimetype"} & {member.filename for member in members}:
            yield UnreadFile(name, f"is an office document. {_RESAVE}", unrelated=True)
        elif left.size < 0 or left.files < 0:
            yield UnreadFile(name, _TOO_LARGE)
        else:
            for member in members:
                parts = [part for part in re.split(r"[/\\]", member.filename) if part.strip(".")]
                if "__MACOSX" not in parts and not "".join(parts[-1:]).startswith("."):
                    inner = os.sep.join([name, *parts])  # noqa: PTH118
                    yield from _open_member(inner, archive, member, left, depth + 1)
                if left.size < 0 or left.files < 0:
                    return


def _open_member(
    name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, left: _Budget, depth: int
) -> Iterator[Text | UnreadFile]:
    if member.flag_bits & 1:
        yield UnreadFile(name, "has a password. Unpack the archive, and import the files")
        return
    # Python unpacks the other methods without a bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        yield UnreadFile(name, "is packed in a rare way. Unpack the archive, and import the files")
        return
    try:
        # Read the member through once first. Its checksum is tested only at its end, and by then a
        # hand with a damaged card could have been stored.
        with archive.open(member) as stream:
            while stream.read(1 << 20):
                pass
    except _ZIP_ERRORS:
        yield UnreadFile(name, "is damaged in its archive. Download or make the archive again")
        return
    with archive.open(member) as stream:
        yield from _unpack(name, stream, left, depth)


def _open_mail(name: str, data: bytes, left: _Budget, depth: int) -> Iterator[Text | UnreadFile]:
    advice = "Save its text and attachments as files, and import those"
    if len(data) > limits.MAIL_BYTES:
        yield UnreadFile(
            name, f"is a mail past the limit of {limits.MAIL_BYTES // 10**6} MB. {advice}"
        )
        return
    try:
        parts = list(_mail_parts(data))
    except RecursionError:
        yield UnreadFile(name, f"is a mail that is nested too deeply. {advice}")
        return
    except MixedEncodings:
        yield UnreadFile(name, f"is a mail that mixes UTF-8 and Windows-1252 text. {advice}")
        return
    # Python's parsers of mail and HTML raise these on malformed headers and markup.
    except (AssertionError, TypeError, ValueError):
        yield UnreadFile(name, f"is a mail that is damaged. {advice}")
        return
    for at, (file, content) in enumerate(parts, start=1):
        inner = f"{name}{os.sep}{file or f'part {at}'}"
        yield from _unpack(inner, io.BytesIO(content), left, depth + 1)


def _mail_parts(data: bytes) -> Iterator[tuple[str | None, bytes]]:
    """Yields each part's file name and content. Raises RecursionError if nested too deeply."""
    for mail in _NEXT_IN_A_MAILBOX.split(data) if data.startswith(b"From ") else [data]:
        yield from _parts(message_from_bytes(mail))


def _parts(part: Message) -> Iterator[tuple[str | None, bytes]]:
    payload = part.get_payload()
    # A file that was appended to the mail comes after its last part, or after its base64 text.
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
    # An attachment's charset is only the mail program's guess, so its bytes are left as they are.
    if part.get_content_maintype() != "text" or (part.get_filename() and not is_html):
        return content
    try:
        text = content.decode(part.get_content_charset(""))
    except (LookupError, ValueError):
        # The charset is missing or wrong.
        if not is_html:
            return content
        text = "".join(decode(io.BytesIO(content)))
    return (_Page(text).text if is_html else text).encode(errors="replace")


class _Page(HTMLParser):
    """Extracts the text from a mail's HTML body."""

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

"""Open a file, and the files inside it if it is a zip archive or a saved mail."""

import io
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple

from ingest import limits
from ingest.files import mail
from ingest.files.decoding import encoding_of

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
    # Open until the next is asked for.
    stream: IO[bytes]


class Unopened(NamedTuple):
    name: str
    reason: str
    # Nothing suggests that it holds hands, so it is a fault only if the user named it.
    unrelated: bool = False


@dataclass
class _Allowance:
    """What one archive, with all that it holds, may still unpack to."""

    size: int
    files: int


def unpack(name: str, stream: IO[bytes], size: int) -> Iterator[Text | Unopened]:
    """`size` is 0 if it is not known."""
    return _unpack(name, stream, _allowance(size), 0)


def _allowance(size: int) -> _Allowance:
    # A small archive may be as tight as it likes.
    most = max(size * limits.TIGHTEST_PACKING, 10_000_000) if size else limits.ARCHIVE_BYTES
    return _Allowance(min(most, limits.ARCHIVE_BYTES), limits.ARCHIVE_FILES)


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, as a pipe cannot seek."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = start, rest

    def read(self, size: int = -1) -> bytes:
        start, self._start = self._start, b""
        return start or self._rest.read(size)


def _unpack(
    name: str, stream: IO[bytes], left: _Allowance, depth: int
) -> Iterator[Text | Unopened]:
    start = stream.read(_SNIFFED)
    is_zip, is_mail = start.startswith((b"PK\3\4", b"PK\5\6")), mail.OPENING.match(start)
    if (is_zip or is_mail) and depth == limits.DEEPEST_ARCHIVE:
        yield Unopened(name, f"is past the limit of {depth} archives in each other. {_UNPACK}")
    elif is_zip and depth == 0 and stream.seekable():
        yield from _unzip(name, stream, left, depth)
    elif is_zip:
        with tempfile.TemporaryFile() as copy:
            copy.write(start)
            while (block := stream.read(1 << 20)) and copy.tell() < limits.ARCHIVE_BYTES:
                copy.write(block)
            yield from _unzip(name, copy, left if depth else _allowance(copy.tell()), depth)
    elif is_mail:
        yield from _open_mail(name, start + stream.read(limits.MAIL_BYTES), left, depth)
    elif reason := _why_not_text(start):
        yield Unopened(name, reason, unrelated=True)
    else:
        yield Text(name, _Rewound(start, stream))  # type: ignore[arg-type]


def _why_not_text(start: bytes) -> str | None:
    for signature, reason in _NOT_TEXT.items():
        if start.startswith(signature):
            return reason
    if not encoding_of(start):
        return f"is not text, so it holds no hands. {_RESAVE}"
    return None


def _unzip(name: str, stream: IO[bytes], left: _Allowance, depth: int) -> Iterator[Text | Unopened]:
    try:
        archive = zipfile.ZipFile(stream)
    except _ZIP_ERRORS:
        yield Unopened(name, "is a damaged or unfinished zip archive. Download or make it again")
        return
    with archive:
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        # The sizes can be trusted: no more than its stated size is ever read of a member.
        left.size -= sum(member.file_size for member in members)
        left.files -= len(members)
        if {"[Content_Types].xml", "mimetype"} & {member.filename for member in members}:
            yield Unopened(name, f"is an office document. {_RESAVE}", unrelated=True)
        elif left.size < 0 or left.files < 0:
            yield Unopened(name, _TOO_LARGE)
        else:
            for member in members:
                parts = [part for part in re.split(r"[/\\]", member.filename) if part.strip(".")]
                if "__MACOSX" not in parts and not "".join(parts[-1:]).startswith("."):
                    inner = os.sep.join([name, *parts])  # noqa: PTH118
                    yield from _open_member(inner, archive, member, left, depth + 1)
                if left.size < 0 or left.files < 0:
                    return


def _open_member(
    name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, left: _Allowance, depth: int
) -> Iterator[Text | Unopened]:
    if member.flag_bits & 1:
        yield Unopened(name, "has a password. Unpack the archive, and import the files")
        return
    # Python unpacks the other methods without a bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        yield Unopened(name, "is packed in a rare way. Unpack the archive, and import the files")
        return
    try:
        # Its checksum is tested only at its end, and by then a damaged card would be stored.
        with archive.open(member) as stream:
            while stream.read(1 << 20):
                pass
    except _ZIP_ERRORS:
        yield Unopened(name, "is damaged in its archive. Download or make the archive again")
        return
    with archive.open(member) as stream:
        yield from _unpack(name, stream, left, depth)


def _open_mail(name: str, data: bytes, left: _Allowance, depth: int) -> Iterator[Text | Unopened]:
    advice = "Save its text and attachments as files, and import those"
    if len(data) > limits.MAIL_BYTES:
        yield Unopened(
            name, f"is a mail past the limit of {limits.MAIL_BYTES // 10**6} MB. {advice}"
        )
        return
    try:
        parts = list(mail.mail_parts(data))
    except RecursionError:
        yield Unopened(name, f"is a mail that is nested too deeply. {advice}")
        return
    for at, (file, content) in enumerate(parts, start=1):
        inner = f"{name}{os.sep}{file or f'part {at}'}"
        yield from _unpack(inner, io.BytesIO(content), left, depth + 1)

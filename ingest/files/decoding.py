"""From bytes to stripped lines. Files get joined, and a byte-order mark starts the next one."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import IO

import chardet

from ingest.files.limits import LONGEST_LINE

_BLOCK = 1 << 19
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Two bytes of UTF-16 text can look like its mark, so a plain letter must follow.
_MARK = re.compile(rb"\xef\xbb\xbf|\xff\xfe[\t-~](?:\0|\Z)|\xfe\xff\0[\t-~]")
_ACCENTED = re.compile(r".[\u0300-\u036f]+")
_UNSEEN = {"\ufeff": "", "\u200b": "", "\0": "", "\x1a": "", "\xa0": " "}


def read_blocks(file: IO[bytes]) -> Iterator[str]:
    """Runs of whole lines, each stripped at both ends. A line may end in LF, CRLF or CR."""
    rest = ""
    for decoded in decode(file):
        text = rest + decoded
        # A last CR may be half of a line end.
        cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
        yield _tidy(text[:cut])
        rest = text[cut:]
        if len(rest) > 3 * LONGEST_LINE:
            rest = rest[: LONGEST_LINE + 1] + rest[-LONGEST_LINE:]
    yield _tidy(f"{rest}\n") if rest else ""


def _tidy(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for unseen, plain in _UNSEEN.items():
        text = text.replace(unseen, plain)
    # An accent may be saved as a character of its own, which would make one player two.
    if not unicodedata.is_normalized("NFC", text):
        text = _ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)
    return "\n".join(map(str.strip, text.split("\n")))


def encoding_of(data: bytes) -> str | None:
    """None if it is not text."""
    # A crash can leave runs of zeros in a text.
    written = data.replace(bytes(4), b"") if b"\0" in data else data
    return chardet.detect(
        written, include_encodings=_ENCODINGS, max_bytes=len(written) + 1, compat_names=False
    )["encoding"]


def decode(file: IO[bytes]) -> Iterator[str]:
    """Each block is judged anew, since the first letter that is not ASCII may come at any point.

    UTF-16 lasts until the next mark, as a block may end inside one of its letters.
    """
    encoding = ""
    for piece in _pieces(file):
        if _MARK.match(piece) or not encoding.startswith("utf-16"):
            encoding = encoding_of(piece) or "cp1252"
            decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
        yield decoder.decode(piece)


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    """Blocks of whole lines, cut again before each byte-order mark."""
    rest = b""
    while (block := file.read(_BLOCK)) or rest:
        data = rest + block
        line_end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        end = line_end if block and line_end else len(data)
        # Every mark has one of these bytes, and looking for them is far quicker than the pattern.
        marked = b"\xfe" in data or b"\xef" in data
        marks = [mark.start() for mark in _MARK.finditer(data, 1, end)] if marked else []
        yield from (data[start:stop] for start, stop in pairwise([0, *marks, end]))
        rest = data[end:]

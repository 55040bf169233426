"""Decodes bytes to stripped lines.

Users join files together, so a byte-order mark in mid-stream is read as the start of a new file.
"""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import IO

import chardet

from analysis.errors import StandpatError
from ingest.files.limits import LONGEST_LINE

_BLOCK = 1 << 19
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Two bytes of UTF-16 text can look like a byte-order mark, so an ASCII character must follow it.
_MARK = re.compile(rb"\xef\xbb\xbf|\xff\xfe[\t-~](?:\0|\Z)|\xfe\xff\0[\t-~]")
_ACCENTED = re.compile(r".[\u0300-\u036f]+")
_UNSEEN = {"\ufeff": "", "\u200b": "", "\0": "", "\x1a": "", "\xa0": " "}


class MixedEncodings(StandpatError):
    """The text mixes encodings. The message is meant to follow the file's name and `line`."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


def read_blocks(file: IO[bytes]) -> Iterator[str]:
    """Runs of whole lines, each stripped at both ends. A line may end in LF, CRLF or CR.

    Raises MixedEncodings.
    """
    rest = ""
    for decoded in decode(file):
        text = rest + decoded
        # A CR at the very end may be the first half of a CRLF, so it is left for the next block.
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
    # An accent may be saved as a combining character, which would give one player two names.
    if not unicodedata.is_normalized("NFC", text):
        text = _ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)
    return "\n".join(map(str.strip, text.split("\n")))


def encoding_of(data: bytes) -> str | None:
    """Returns the data's encoding, or None if it is not text."""
    # A crash can leave runs of zeros in a text.
    written = data.replace(bytes(4), b"") if b"\0" in data else data
    return chardet.detect(
        written, include_encodings=_ENCODINGS, max_bytes=len(written) + 1, compat_names=False
    )["encoding"]


def decode(file: IO[bytes]) -> Iterator[str]:
    """Yields the file's text, a block at a time.

    The encoding is detected again for each block, since the first non-ASCII letter may come at any
    point. UTF-16 is kept until the next byte-order mark, as a block may end inside a character.
    """
    encoding, lines_before = "", 0
    for piece in _pieces(file):
        if _MARK.match(piece) or not encoding.startswith("utf-16"):
            encoding = encoding_of(piece) or "cp1252"
            decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
        if encoding == "cp1252":
            _refuse_if_partly_utf8(piece, lines_before)
        text = decoder.decode(piece)
        lines_before += text.count("\n") or text.count("\r")
        yield text


def _refuse_if_partly_utf8(piece: bytes, lines_before: int) -> None:
    """Raises MixedEncodings if some lines are in UTF-8 and others in Windows-1252.

    Read as Windows-1252, the UTF-8 name José would become a second player, JosÃ©.
    """
    if piece.decode(errors="ignore").isascii():
        return
    lines = enumerate(piece.splitlines(), lines_before + 1)
    accented = [(number, line) for number, line in lines if not line.isascii()]
    utf8 = [
        (n, line.decode()) for n, line in accented if line.decode(errors="ignore").encode() == line
    ]
    in_utf8 = {number for number, _ in utf8}
    other = [(n, line.decode("cp1252", "replace")) for n, line in accented if n not in in_utf8]
    if utf8 and other:
        is_mostly_utf8 = len(utf8) >= len(other)
        number, text = (other if is_mostly_utf8 else utf8)[0]
        odd, usual = ("Windows-1252", "UTF-8") if is_mostly_utf8 else ("UTF-8", "Windows-1252")
        raise MixedEncodings(
            f"this line is saved in {odd} and others in {usual}, so names with accents would be "
            "misread. Delete the line or its special characters or, if files were joined, use "
            f"them apart. The line is: {text.strip():.80}",
            number,
        )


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

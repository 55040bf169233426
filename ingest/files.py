"""Find history files and stream their lines, in whatever encoding they were saved."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from analysis.errors import StandpatError

LONGEST_LINE = 10_000


class Source(NamedTuple):
    path: Path
    size: int
    # The user named this very file, and so expects hands in it.
    named: bool
    # Why it cannot be read, if that is known already.
    fault: str | None = None


def find_files(paths: Iterable[Path]) -> list[Source]:
    """The named files, and every file under the named folders that is not hidden."""
    found: list[Source] = []
    for path in paths:
        if path.is_dir():
            found += _walk(path)
        elif path.exists():
            found.append(_source(path, named=True))
        else:
            raise StandpatError(
                f"There is no file or folder {path}. Check the path, and put it in quotes "
                "if it has spaces. Nothing was imported."
            )
    return found


def _source(path: Path, *, named: bool) -> Source:
    try:
        return Source(path, path.stat().st_size, named)
    except OSError as error:
        return Source(path, 0, named, error.strerror)


def _walk(root: Path) -> list[Source]:
    found: list[Source] = []

    def unreadable(error: OSError) -> None:
        found.append(Source(Path(error.filename), 0, named=False, fault=error.strerror))

    for folder, subfolders, names in os.walk(root, onerror=unreadable):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        paths = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        found += [_source(path, named=False) for path in paths if os.path.isfile(path)]  # noqa: PTH113
    return found


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "latin-1"


def _utf8_or_cp1252(line: str) -> str:
    """Decided line by line, because a file may have been joined from both kinds."""
    raw = line.encode("latin-1")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def read_lines(file: BinaryIO) -> Iterator[str]:
    """Each line, stripped at both ends. Line ends may be LF, CRLF or a bare CR."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = _encoding(buffered.peek(512)[:512])
    text = io.TextIOWrapper(buffered, encoding=encoding, errors="replace")
    try:
        while line := text.readline(LONGEST_LINE):
            rest = line
            while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
                rest = text.readline(LONGEST_LINE)
            if not line.isascii():
                line = _utf8_or_cp1252(line) if encoding == "latin-1" else line
                line = line.replace("\ufeff", "").replace("\xa0", " ")
            yield line.strip(" \t\n\x00\x1a")
    finally:
        text.detach().detach()

"""Files that come from a browser: safe names for them, and a place on the disk to read them."""

import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath, PureWindowsPath
from typing import TypeAlias
from zlib import crc32

from analysis.errors import StandpatError
from ingest.files.finding import name_of
from ingest.store.database import Database

# A name, and the content.
Upload: TypeAlias = tuple[str, bytes]


def file_name(sent: str) -> str:
    """The browser chooses the name, which must not lead out of the folder."""
    return name_of(PureWindowsPath(sent).name.replace("\0", "")).strip(". ") or "hands.txt"


def named_apart(files: Iterable[Upload]) -> Iterator[Upload]:
    """Of two files of one name, the second would clear the first's rejects."""
    taken = set()
    for sent, content in files:
        name = PurePath(file_name(sent))
        while name in taken:
            name = name.with_stem(f"{name.stem} again")
        taken.add(name)
        yield str(name), content


def short_name(database: Database, file: str) -> str:
    """An uploaded file by the name that the user knows."""
    beside = re.escape(str(database.beside("")))
    return re.sub(rf"^{beside}uploads.\d+.|^.*\.inbox.[-\w]+.reading.", "", file)


@contextmanager
def uploaded(
    database: Database, files: Iterable[Upload], student: str | None
) -> Iterator[list[Path]]:
    """For the local dashboard: each as a file, which is deleted afterwards."""
    # Two students' files may well have one name, and a file's name says whose its hands are.
    folder, paths = database.beside("uploads") / str(crc32(repr(student).encode())), []
    try:
        for name, content in named_apart(files):
            path = folder / name
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            paths.append(path)
        yield paths
    except OSError as error:
        raise StandpatError(
            f"Cannot put the files in {folder}: {error.strerror}. Name their folder instead."
        ) from error
    finally:
        shutil.rmtree(folder.parent, ignore_errors=True)

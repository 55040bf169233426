"""Uploads to a server: each person's limits, and their inbox on the disk."""

import shutil
import time
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from analysis.errors import StandpatError
from analysis.plurals import counted
from ingest.files.limits import MEGABYTES_AN_HOUR, UPLOAD_MEGABYTES, UPLOADS_AN_HOUR
from ingest.files.writing import replacing
from ingest.pipeline.uploads import file_name
from ingest.store.database import Database

_MEGABYTE, _HOUR = 2**20, 3_600
# The bytes allowed for the multipart headers around an uploaded file.
_WRAPPING = 2_000
# In characters. A file name may have 255 bytes, and a character may take four.
_LONGEST_NAME = 55


class Inbox:
    """One owner's files on a server. Each stays on the disk until its hands are stored."""

    def __init__(self, database: Database, owner: str) -> None:
        self._folder = database.beside("inbox") / owner
        self._waiting, self._reading = self._folder / "waiting", self._folder / "reading"

    def accept(self, sent: str, content: bytes) -> None:
        """Saves an upload to the inbox. Once this returns, stopping the server does not lose it."""
        name = file_name(sent)
        if len(name.encode()) > 4 * _LONGEST_NAME:
            name = name[-_LONGEST_NAME:]
        try:
            self._waiting.mkdir(parents=True, exist_ok=True)
            with replacing(self._waiting / f"{time.time_ns()} {name}") as draft:
                draft.write_bytes(content)
        except OSError as error:
            raise StandpatError(
                f"The server could not keep {name}: {error.strerror}. Upload it again later, and "
                "tell whoever runs the server."
            ) from error

    def batches(self) -> Iterator[list[Path]]:
        """Yields the waiting files in batches, oldest first, and deletes each batch after its use.

        A file is read under its own name, so that a mended one clears its earlier rejects.
        """
        while True:
            for file in sorted(self._waiting.glob("[0-9]* *")):
                self._reading.mkdir(exist_ok=True)
                target = self._reading / file.name.partition(" ")[2]
                if not target.exists():
                    file.replace(target)
            if not (batch := sorted(self._reading.glob("*"))):
                return
            yield batch
            for file in batch:
                file.unlink(missing_ok=True)

    def delete(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def inbox_owners(database: Database) -> Sequence[str]:
    return [folder.name for folder in database.beside("inbox").glob("*")]


class UploadRefused(StandpatError):
    """An upload exceeds a limit."""


class UploadLimits(NamedTuple):
    megabytes: int = UPLOAD_MEGABYTES
    megabytes_an_hour: int = MEGABYTES_AN_HOUR
    files_an_hour: int = UPLOADS_AN_HOUR


class Allowance:
    """What one person has uploaded in the last hour."""

    def __init__(self, limits: UploadLimits) -> None:
        self._limits, self._lock = limits, Lock()
        # The time and the size of each upload.
        self._sent: deque[tuple[float, int]] = deque()
        # The latest refusal, until a page has shown it.
        self.refusal: str | None = None

    def spend(self, size: int, now: float) -> None:
        """Counts an upload before it is read, or raises UploadRefused. `now` is in seconds."""
        megabytes, megabytes_an_hour, files_an_hour = self._limits
        with self._lock:
            while self._sent and self._sent[0][0] <= now - _HOUR:
                self._sent.popleft()
            spent = sum(each for _, each in self._sent)
            if size > megabytes * _MEGABYTE + _WRAPPING:
                self.refusal = f"A file of over {megabytes} MB was refused. Zip it, or split it."
            elif spent + size > megabytes_an_hour * _MEGABYTE or len(self._sent) >= files_an_hour:
                wait = counted(int((self._sent[-1][0] + _HOUR - now) // 60) + 1, "minute")
                self.refusal = (
                    f"Some files were refused: the limit is {megabytes_an_hour} MB and "
                    f"{counted(files_an_hour, 'file')} an hour. Upload them again in {wait}. A zip "
                    "counts as one file, and is a tenth of the size."
                )
            else:
                self._sent.append((now, size))
                return
            raise UploadRefused(self.refusal)

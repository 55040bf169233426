"""An import, a review or the demo on a thread of its own, for the dashboard to watch."""

import logging
import re
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from zlib import crc32

from analysis.errors import StandpatError
from ingest.pipeline.importing import ImportSummary, import_paths
from ingest.pipeline.reviewing import review_due
from ingest.pipeline.workers import Progress
from ingest.store.coaching.roster import heroes
from ingest.store.database import Database
from ingest.store.reviews.saving import ReviewSummary

_UNEXPECTED = "It stopped unexpectedly, and the terminal says why. What was done is stored."


class Task:
    """It goes on if the page is left or closed."""

    def __init__(self, work: Callable[["Task"], None]) -> None:
        self.stage_name, self.share = "Starting", 0.0
        self.imported: ImportSummary | None = None
        # The database's hands by player after that import. With others, its summary is out of date.
        self.heroes: dict[str, int] = {}
        self.reviewed: ReviewSummary | None = None
        self.made_the_demo = False
        self.error: str | None = None
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def _run(self, work: Callable[["Task"], None]) -> None:
        try:
            work(self)
        except StandpatError as error:
            self.error = str(error)
        except Exception:
            logging.getLogger(__name__).exception("A task failed")
            self.error = _UNEXPECTED

    @contextmanager
    def stage(self, name: str) -> Iterator[Progress]:
        def progress(done: int, total: int) -> None:
            self.share = min(done / max(total, 1), 1.0)

        self.stage_name, self.share = name, 0.0
        yield progress


def review(database: Database, task: Task) -> None:
    with task.stage("Reviewing") as progress:
        task.reviewed = review_due(database, progress)


def _import(
    database: Database,
    paths: Sequence[Path],
    task: Task,
    student: str | None = None,
    *,
    everyday: bool = False,
) -> None:
    with task.stage("Importing") as progress:
        task.imported = import_paths(database, paths, progress, everyday=everyday, student=student)
    task.heroes = heroes(database)


def import_folders(
    database: Database, paths: Sequence[Path], student: str | None, task: Task
) -> None:
    _import(database, paths, task, student)
    review(database, task)


def import_what_is_new(database: Database, folders: Sequence[Path], task: Task) -> None:
    _import(database, folders, task, everyday=True)
    review(database, task)


def import_uploads(
    database: Database, files: Sequence[tuple[str, bytes]], student: str | None, task: Task
) -> None:
    """Each file is its name and its content. The copies go again, as the hands' text is stored."""
    # Two students' files may well have one name, and a file's name says whose its hands are.
    folder, paths = database.beside("uploads") / str(crc32(repr(student).encode())), []
    try:
        for name, content in files:
            # The browser's word for a name, which must not lead out of the folder.
            path = folder / (PureWindowsPath(name).name.strip(". ") or "hands.txt")
            while path in paths:
                path = path.with_stem(f"{path.stem} again")
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            paths.append(path)
        _import(database, paths, task, student)
    except OSError as error:
        raise StandpatError(
            f"Cannot put the files in {folder}: {error.strerror}. Name their folder instead."
        ) from error
    finally:
        shutil.rmtree(folder.parent, ignore_errors=True)
    review(database, task)


def short_name(database: Database, file: str) -> str:
    """An uploaded file by the name that the user knows."""
    return re.sub(rf"^{re.escape(str(database.beside('uploads')))}.\d+.", "", file)


def make_the_demo(task: Task) -> None:
    # It loads Numba, which would hold up the first page.
    from ingest.pipeline.demo import build_demo

    build_demo(task.stage)
    task.made_the_demo = True

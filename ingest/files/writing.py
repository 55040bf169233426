"""Writes files atomically, so that each is either complete or absent."""

import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from analysis.errors import StandpatError

# Each draft has a folder of its own, with a lock that is held for as long as it is written.
_DRAFTS, _DIGITS = ".standpat-draft-", 12


@contextmanager
def replacing(target: Path, *, private: bool = False) -> Iterator[Path]:
    """Yields a draft's path. If all goes well, the draft then becomes the target.

    A `private` file is for its owner alone. It keeps the owner of the one that it replaces, so that
    a command that root runs does not take the file from a server.
    """
    clear_abandoned_drafts(target.parent)
    folder = target.parent / f"{_DRAFTS}{secrets.token_hex(_DIGITS // 2)}"
    folder.mkdir()
    try:
        with FileLock(folder / "lock"):
            work = folder / "work"
            work.mkdir(0o700 if private else 0o777)
            draft = work / "draft"
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if private:
                make_private(draft)
                _copy_owner(target if target.exists() else target.parent, draft)
            draft.replace(target)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def make_private(file: Path) -> None:
    # Some file systems have no permissions, and the file may belong to another user.
    with suppress(PermissionError):
        file.chmod(0o600)


def _copy_owner(source: Path, target: Path) -> None:
    if sys.platform != "win32" and os.geteuid() == 0:
        with suppress(PermissionError):
            os.chown(target, source.stat().st_uid, source.stat().st_gid)


def clear_abandoned_drafts(parent: Path) -> None:
    """Deletes the drafts that killed commands left in this folder."""
    for work in [*parent.glob(f"{_DRAFTS}{'[0-9a-f]' * _DIGITS}/work")]:
        # A draft that is in use is skipped: its lock times out, which raises an OSError.
        with suppress(OSError):
            with FileLock(work.with_name("lock"), timeout=0):
                pass
            shutil.rmtree(work.parent)


def must_be_new(target: Path) -> None:
    if os.path.lexists(target):
        raise StandpatError(f"{target} exists already, and was left as it is. Choose another name.")


@contextmanager
def writing_to(out: Path) -> Iterator[None]:
    """Creates the parent folder of `out`, and turns an OSError into advice about --out."""
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise StandpatError(
            f"Cannot write {out}: {error.strerror or error}. Choose another place with --out."
        ) from error


def zipped(write: Callable[[Path], list[str]]) -> bytes:
    """Returns a zip of the folder that `write` fills. `write` returns notes on what it omitted."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "files")
        folder.mkdir()
        if left_out := write(folder):
            (folder / "left out.txt").write_text("\n".join(left_out), encoding="utf-8")
        return Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()


def write_own_page(out: Path, text: str, what: str) -> None:
    """Writes a page. An existing file is replaced only if it is empty or standpat wrote it."""
    with writing_to(out):
        if out.exists() and out.stat().st_size and b"written by standpat" not in out.read_bytes():
            raise StandpatError(f"{out} is not {what}, and was left as it is. Choose another name.")
        with replacing(out) as draft:
            draft.write_text(text, encoding="utf-8")

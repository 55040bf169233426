"""The files to read: those named, those under the named folders, and standard input."""

import glob
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path, PurePath
from typing import NamedTuple

from analysis.errors import StandpatError
from ingest.files.limits import DEEPEST_FOLDER

STANDARD_INPUT = "standard input"


class Source(NamedTuple):
    # None for standard input.
    path: Path | None
    name: str
    size: int = 0
    # The file's size and modification time. None for a stream, or if `stat` failed.
    state: str | None = None
    # Whether the user named this file itself, not its folder, and so expects hands in it.
    named: bool = False
    # Why it cannot be read, if that is known already.
    fault: str | None = None


def name_of(path: Path | str) -> str:
    """Returns a path as text that can be stored and printed, escaping any invalid Unicode."""
    return str(path).encode(errors="backslashreplace").decode()


def path_of(typed: str | Path) -> Path:
    """Expands a leading ~ or %NAME%, which PowerShell leaves unexpanded.

    A file's own name may also start like that, so a name that cannot be expanded is kept.
    """
    path = Path(typed)
    first, *rest = path.parts or [""]
    variable = re.fullmatch(r"%(\w+)%", first)
    if variable and not os.path.lexists(first):
        return Path(os.environ.get(variable[1]) or first, *rest)
    # Windows would take ~notes.txt for a user's home, without asking if there is such a user.
    if sys.platform == "win32" and first != "~":
        return path
    try:
        return path.expanduser()
    except RuntimeError:
        return path


def paths_matching(typed: str) -> list[Path]:
    """Expands * and ?, which Windows shells do not. A file with that exact name is preferred."""
    path = path_of(typed)
    if os.path.lexists(path):
        return [path]
    # Brackets are common in names, and are no wildcard on Windows.
    found = glob.glob(str(path).replace("[", "[[]"), recursive=True)  # noqa: PTH207
    return [Path(name) for name in sorted(found)] or [path]


def find_files(paths: Iterable[Path]) -> list[Source]:
    """Lists each file once, skipping hidden ones in folders. The path "-" is standard input."""
    found: dict[str, Source] = {}
    for path in paths:
        if str(path) == "-":
            sources = [Source(None, STANDARD_INPUT, named=True)]
        # Unlike Path's checks, those of os.path never raise.
        elif os.path.isdir(path):  # noqa: PTH112
            sources = list(_walk(path.resolve(), {path.resolve()}, 0))
        else:
            check_exists(path)
            sources = [_source(path, path.resolve(), named=True)]
        found |= {s.name: s for s in sources if s.named or s.name not in found}
    return list(found.values())


def check_exists(path: Path) -> None:
    if not os.path.exists(path):  # noqa: PTH110
        raise StandpatError(
            f"There is no file or folder {name_of(path)}. {_instead_of(path)} Nothing was imported."
        )


def missing_folders(remembered: Sequence[Path]) -> list[Path]:
    """Returns the folders that do not exist. Raises StandpatError if all are missing."""
    missing = [folder for folder in remembered if not os.path.exists(folder)]  # noqa: PTH110
    if missing and len(missing) == len(remembered):
        raise StandpatError(
            f"Cannot find {' or '.join(map(name_of, missing))}, so nothing was read. If it is on "
            "another drive, connect that. If it has moved, import it from its new place."
        )
    return missing


def _instead_of(missing: Path) -> str:
    with suppress(OSError):
        there = [entry.name for entry in missing.parent.iterdir()]
        # A path with spaces and no quotes arrives as its first word.
        longer = [name for name in there if name.startswith(f"{missing.name} ")]
        for name in longer or get_close_matches(missing.name, there, 1, cutoff=0.8):
            return f'Did you mean "{name_of(missing.with_name(name))}"?'
    return "Check the path, and put it in quotes if it has spaces."


def _source(path: Path, resolved: Path, *, named: bool) -> Source:
    try:
        status = path.stat()
    except OSError as error:
        return Source(path, name_of(resolved), named=named, fault=cannot_read(error))
    state = f"{status.st_size}:{status.st_mtime_ns}" if stat.S_ISREG(status.st_mode) else None
    return Source(path, name_of(resolved), status.st_size, state, named)


def cannot_read(error: OSError) -> str:
    return f"cannot be read ({error.strerror or type(error).__name__}). Fix that, and import again"


def _walk(folder: Path, entered: set[Path], depth: int) -> Iterator[Source]:
    """Yields the files under a folder. It follows links, but enters no folder twice."""
    if depth > DEEPEST_FOLDER:
        fault = f"is more than the limit of {DEEPEST_FOLDER} folders deep. Import it by its name"
        yield Source(folder, name_of(folder), fault=fault)
        return
    try:
        with os.scandir(folder) as entries:
            listed = sorted((e.name, e) for e in entries if not e.name.startswith("."))
    except OSError as error:
        yield Source(folder, name_of(folder), fault=cannot_read(error))
        return
    for name, entry in listed:
        path = folder / name
        if os.path.isdir(entry):  # noqa: PTH112
            if (resolved := path.resolve()) not in entered:
                entered.add(resolved)
                yield from _walk(resolved, entered, depth + 1)
        elif os.path.isfile(entry):  # noqa: PTH113
            yield _source(path, path.resolve() if entry.is_symlink() else path, named=False)


def summary_folder(histories: PurePath) -> Path | None:
    """Returns the folder of tournament summaries for a PokerStars history folder, or None."""
    for at, name in [*enumerate(histories.parts)][-2:]:
        if name.lower() == "handhistory":
            return Path(*histories.parts[:at], "TournSummary", *histories.parts[at + 1 :])
    return None


def usual_folders() -> list[Path]:
    """Finds PokerStars' history folders on Windows and macOS. Each country's client has one."""
    home = Path.home()
    roots = [home / "AppData" / "Local", home / "Library" / "Application Support"]
    roots += [Path(local) for local in [os.environ.get("LOCALAPPDATA")] if local]
    found = (folder for root in roots for folder in root.glob("PokerStars*/HandHistory"))
    return sorted({folder.resolve() for folder in found if folder.is_dir()})
